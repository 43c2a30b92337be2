"""Writes the compressed copies of pictures. The bundler runs this as a program.

The arguments are the folder for the copies, and one from which to take those made earlier. The
input is a JSON list of files, of which those that are no fit pictures are passed over.
"""

import json
import shutil
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

from blitzrt.formats import FormatError
from blitzrt.formats.limits import MAX_FILE_BYTES
from blitzrt.formats.pictures import Picture, open_picture
from blitzrt.formats.pictures.base import full_level_count
from blitzrt.formats.pictures.compressed_copies import name_of_copy
from blitzrt.formats.pictures.dds import BlockPicture
from blitzrt.formats.pictures.dds_writing import encode_dds
from blitzrt.formats.span import span_of
from blitzrt.platform import system

FEWEST_PIXELS = 64 * 64
"""A smaller picture loads no faster as a copy, and its every texel shows."""


def is_fit(picture: Picture) -> bool:
    width, height = picture.width, picture.height
    has_whole_blocks = width % 4 == 0 and height % 4 == 0
    is_compressed = isinstance(picture, BlockPicture)
    return has_whole_blocks and width * height >= FEWEST_PIXELS and not is_compressed


def write_copy(folder: Path, earlier: Path, file: Path) -> None:
    if file.stat().st_size > MAX_FILE_BYTES:
        return
    data = file.read_bytes()
    try:
        if not is_fit(picture := open_picture(data, file.name)):
            return
        name = name_of_copy(span_of(data))
        if (earlier / name).is_file():
            shutil.copyfile(earlier / name, folder / name)
            return
        pixels = picture.decode().pixels
    except FormatError:
        return
    level_count = full_level_count(picture.width, picture.height)
    (folder / name).write_bytes(encode_dds(pixels, "bc7", level_count, srgb=False, thorough=True))


def main() -> None:
    folder, earlier = map(Path, sys.argv[1:])
    files = map(Path, json.load(sys.stdin))
    folder.mkdir(parents=True, exist_ok=True)
    threads = ThreadPoolExecutor(system.core_count())
    try:
        list(threads.map(partial(write_copy, folder, earlier), files))
    except OSError as error:
        sys.exit(str(error))
    finally:
        threads.shutdown(cancel_futures=True)


if __name__ == "__main__":
    main()
