"""Puts an unsmoothed glyph where its font wants it.

Pillow rounds a text's box outwards and the unsmoothed ink to the nearest pixel, then lays the ink
in the box's top left corner. So a letter on its own may land a pixel too high or too far left.
Within one text the glyphs keep their places, which lets a neighbour show the error."""

from typing import NamedTuple

from PIL.ImageFont import FreeTypeFont

from blitzrt.pillow_internals import text_mask

# The first that has ink serves. The underscore is best: nothing below the baseline is misplaced.
NEIGHBOURS = "_.H0"
GAP = "  "


class Ink(NamedTuple):
    """Where Pillow puts a text, seen from the start of its baseline."""

    first_top: int
    """Of its first column."""
    last_top: int
    right: int
    may_be_high: bool
    may_be_left: bool


def ink_of(text: str, outlines: FreeTypeFont) -> Ink | None:
    mask, (x, y) = text_mask(outlines, text)
    if not (box := mask.getbbox()):
        return None
    left, _, right, bottom = box
    columns = (mask.crop((at, 0, at + 1, bottom)) for at in (left, right - 1))
    first, last = ((column.getbbox() or box)[1] for column in columns)
    return Ink(y + first, y + last, x + right, may_be_high=bottom < mask.height, may_be_left=x < 0)


def error_leftwards(character: str, alone: Ink, outlines: FreeTypeFont) -> int:
    indented = ink_of(GAP + character, outlines) or alone
    return indented.right - round(outlines.getlength(GAP, "1")) - alone.right


def error_upwards(character: str, alone: Ink, outlines: FreeTypeFont) -> int:
    for neighbour in NEIGHBOURS:
        guide = ink_of(neighbour, outlines)
        if guide and (pair := ink_of(character + GAP + neighbour, outlines)):
            return (pair.first_top - alone.first_top) - (pair.last_top - guide.last_top)
    return 0


def correction(character: str, outlines: FreeTypeFont) -> tuple[int, int]:
    """Return how far right and down to move a character that is drawn on its own."""
    if not (alone := ink_of(character, outlines)):
        return 0, 0
    # Any other error than a pixel means that the glyphs overlapped.
    return (
        int(alone.may_be_left and error_leftwards(character, alone, outlines) == 1),
        int(alone.may_be_high and error_upwards(character, alone, outlines) == 1),
    )
