"""Chooses an installed face for a name, through fontconfig."""

import os
import re
import subprocess
from functools import cache
from typing import NamedTuple

from blitznative import BUNDLED_FONTS

MONOSPACED = "Liberation Mono", "DejaVu Sans Mono", "monospace"
SERIF = "Liberation Serif", "serif"
# As on Windows, an unknown name gives the likes of Arial.
SANS_SERIF = "Arial", "Liberation Sans", "sans-serif"

LOOK_ALIKES = {
    name: families
    for names, families in {
        "courier, courier new, blitz, fixedsys, terminal": MONOSPACED,
        "consolas, lucida console, ocr a extended": ("DejaVu Sans Mono", *MONOSPACED),
        "times, times new roman, times roman, roman, ms serif, garamond": SERIF,
        "book antiqua, palatino linotype, bookman old style, cambria": SERIF,
        "georgia": ("Gelasio", "DejaVu Serif", *SERIF),
        "verdana, lucida sans, lucida sans unicode": ("DejaVu Sans", *SANS_SERIF),
        "tahoma, trebuchet ms": ("DejaVu Sans Condensed", *SANS_SERIF),
        "arial narrow, impact, haettenschweiler": ("Liberation Sans Narrow", *SANS_SERIF),
        "comic sans, comic sans ms": ("Comic Neue", "Comic Relief", *SANS_SERIF),
    }.items()
    for name in names.split(", ")
}
HEAVY_FACES = "arial black", "impact", "haettenschweiler", "fixedsys", "system"
# Windows has these as bitmaps. What fontconfig offers under the same names is nothing like them.
BITMAP_FACES = "courier", "blitz", "fixedsys", "terminal"


class Face(NamedTuple):
    file: str
    number: int = 0
    """Which of the file's faces."""


@cache
def ask_fontconfig(tool: str, families: tuple[str, ...], properties: str) -> Face | None:
    """Return the first face that the tool names; None on a system without fonts or fontconfig."""
    escaped = (re.sub(r"([\\:,-])", r"\\\1", family.replace("\0", "")) for family in families)
    pattern = f"{','.join(escaped)}:outline=true:{properties}"
    try:
        answer = subprocess.run(
            [tool, "--format=%{index} %{file}\n", "--", pattern], capture_output=True, check=True
        ).stdout
    except (OSError, subprocess.CalledProcessError):
        return None
    number, _, file = answer.partition(b"\n")[0].partition(b" ")
    return Face(os.fsdecode(file), int(number)) if file else None


def match(families: tuple[str, ...], properties: str) -> Face | None:
    """Return the best face there is."""
    return ask_fontconfig("fc-match", families, properties)


def bundled_face(families: tuple[str, ...], style: str) -> Face | None:
    """Return a face that came in the program's bundle, unless the machine has a closer one."""
    files = {path.name: path for path in BUNDLED_FONTS.glob("*")}
    for index, family in enumerate(families):
        if path := files.get(f"{family.replace(' ', '')}-{style}.ttf"):
            has_closer = any(ask_fontconfig("fc-list", (name,), "") for name in families[:index])
            return None if has_closer else Face(str(path))
    return None


def find_face(name: str, bold: bool, italic: bool) -> Face | None:
    key = name.lower()
    itself = () if key in BITMAP_FACES or not name else (name,)
    families = (*itself, *LOOK_ALIKES.get(key, SANS_SERIF))
    bold = bold or key in HEAVY_FACES
    return bundled_face(families, "Bold" * bold + "Italic" * italic or "Regular") or match(
        families, f"{'bold' if bold else 'regular'}:{'italic' if italic else 'roman'}"
    )


def find_face_with(character: str) -> Face | None:
    return match(SANS_SERIF, f"charset={ord(character):x}")
