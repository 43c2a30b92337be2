"""The compressed copies of pictures, for --compress-textures."""

import json
import re
import subprocess
import sys
from pathlib import Path

from blitzc.bundle.layout import TEXTURES, Files
from blitzc.bundle.missing import mentions_in
from blitzc.diagnostics import BuildError
from blitzc.encoding import DEFAULT
from blitzc.kits import progress
from blitzc.source import Sources

LOADS_NO_TEXTURE = re.compile(r"load(anim)?image|loadbuffer|loadterrain|appicon")
COMPRESSOR = "blitzrt.formats.pictures.compressing"


def names_of_images(sources: Sources) -> set[str]:
    """Return the files that the source names only to commands that make no texture of them."""
    images: set[str] = set()
    others: set[str] = set()
    for mention in mentions_in(sources):
        name = mention.written.encode("latin-1").decode(sources.encoding or DEFAULT, "replace")
        is_image = mention.is_whole and LOADS_NO_TEXTURE.fullmatch(mention.word)
        (images if is_image else others).add(name.replace("\\", "/").lower())
    return images - others


def write_compressed_copies(files: Files, sources: Sources, bundle: Path, older: Path) -> None:
    """The host has the readers of pictures, and runs apart from the compiler."""
    images = names_of_images(sources)
    wanted = [
        str(path)
        for place, path in files.items()
        if path.is_file() and place.as_posix().lower() not in images
    ]
    if not (older / TEXTURES).is_dir():
        progress.note("compressing textures, which later bundles in this folder will reuse")
    process = subprocess.run(
        [sys.executable, "-P", "-m", COMPRESSOR, bundle / TEXTURES, older / TEXTURES],
        input=json.dumps(wanted).encode(),
        capture_output=True,
    )
    if process.returncode:
        cause = process.stderr.decode(errors="replace").strip().rpartition("\n")[2]
        raise BuildError(f"cannot compress the textures: {cause or 'the compressor was stopped'}")
