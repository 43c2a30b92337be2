"""Chooses an installed face for a name, through fontconfig."""

import os
import re
import subprocess
from functools import cache
from typing import NamedTuple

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
def match(families: tuple[str, ...], properties: str) -> Face | None:
    """Return the best face there is; None on a system without fonts or fontconfig."""
    escaped = (re.sub(r"([\\:,-])", r"\\\1", family.replace("\0", "")) for family in families)
    pattern = f"{','.join(escaped)}:outline=true:{properties}"
    try:
        answer = subprocess.run(
            ["fc-match", "--format=%{index} %{file}", "--", pattern],
            capture_output=True,
            check=True,
        ).stdout
    except (OSError, subprocess.CalledProcessError):
        return None
    number, _, file = answer.partition(b" ")
    return Face(os.fsdecode(file), int(number)) if file else None


def find_face(name: str, bold: bool, italic: bool) -> Face | None:
    key = name.lower()
    itself = () if key in BITMAP_FACES or not name else (name,)
    weight = "bold" if bold or key in HEAVY_FACES else "regular"
    return match(
        (*itself, *LOOK_ALIKES.get(key, SANS_SERIF)), f"{weight}:{'italic' if italic else 'roman'}"
    )


def find_face_with(character: str) -> Face | None:
    return match(SANS_SERIF, f"charset={ord(character):x}")
