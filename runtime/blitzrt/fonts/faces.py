"""Chooses an installed face for a name."""

from typing import NamedTuple

from blitznative import BUNDLED_FONTS
from blitzrt.platform import system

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
# Windows has these as bitmaps. What other systems offer under the same names is nothing like them.
BITMAP_FACES = "courier", "blitz", "fixedsys", "terminal"
IDEOGRAPH = "日"


class Face(NamedTuple):
    file: str | bytes
    """Its path, or its content."""
    number: int = 0
    """Which of the file's faces."""


def bundled_face(families: tuple[str, ...], style: str) -> Face | None:
    """Return a face that came in the program's bundle, unless the machine has a closer one."""
    files = {path.name: path for path in BUNDLED_FONTS.glob("*")}
    for index, family in enumerate(families):
        if path := files.get(f"{family.replace(' ', '')}-{style}.ttf"):
            has_closer = any(map(system.has_family, families[:index]))
            return None if has_closer else Face(str(path))
    return None


def find_face(name: str, bold: bool, italic: bool) -> Face | None:
    key = name.lower()
    itself = () if key in BITMAP_FACES or not name else (name,)
    families = (*itself, *LOOK_ALIKES.get(key, SANS_SERIF))
    bold = bold or key in HEAVY_FACES
    if bundled := bundled_face(families, "Bold" * bold + "Italic" * italic or "Regular"):
        return bundled
    found = system.best_face(families, bold=bold, italic=italic)
    return Face(*found) if found else None


def goes_with_ideographs(character: str) -> bool:
    """Kana and punctuation. Faces for Mongolian have some too, but narrow and at another height."""
    return "\u3000" <= character <= "\u30ff" or "\uff00" <= character <= "\uffef"


def find_face_with(character: str) -> Face | None:
    found = system.face_with(character, SANS_SERIF)
    return Face(*found) if found else None
