"""One font at one size, drawn unsmoothed into cells as Blitz3D has Windows draw it."""

from __future__ import annotations

import os
from functools import cache
from io import BytesIO
from pathlib import Path
from typing import NamedTuple

from PIL import Image, ImageChops, ImageDraw, ImageFont

from blitzrt.fonts.faces import IDEOGRAPH, Face, find_face, find_face_with, goes_with_ideographs
from blitzrt.fonts.placing import correction
from blitzrt.formats import FormatError
from blitzrt.pillow_internals import text_mask

DEFAULT_HEIGHT = 16
MEASURING_SIZE = 1000
SLANT = 0.2
INK = 255
WIDE_CHARACTERS = "@MW%\N{EM DASH}"
COLOR_PICTURES_TABLE, TABLE_DIRECTORY_SIZE = b"CBDT", 1024
NO_CHARACTER = "\uffff"


class Style(NamedTuple):
    height: int
    """Of a line; if negative, of an em."""
    bold: bool = False
    italic: bool = False
    underline: bool = False


class Metrics(NamedTuple):
    em: float
    height: int
    baseline: int
    width: int | None = None
    """Of every character, where that is fixed."""


# Bitmap fonts come in fixed sizes, for which programs lay out their text, so they have these cells
# whatever face stands in. Courier's first is Blitz3D's default font.
BITMAP_SIZES = {
    "courier": [Metrics(13, 13, 10, 8), Metrics(15, 16, 12, 9), Metrics(20, 20, 15, 12)],
    "blitz": [Metrics(13, 13, 10, 8)],
    "fixedsys": [Metrics(13, 15, 12, 8)],
}

# The ascent and descent of faces whose stand-ins have lower lines, and so would be drawn too large.
LINES = {"verdana": (1005, 210), "tahoma": (1000, 207)}  # at MEASURING_SIZE


def open_outlines(face: Face | None, em: float) -> ImageFont.FreeTypeFont:
    """Open a face, or the one that Pillow carries. Raises OSError."""
    if face is None:
        built_in = ImageFont.load_default(em)
        assert isinstance(built_in, ImageFont.FreeTypeFont)
        return built_in
    source = BytesIO(face.file) if isinstance(face.file, bytes) else face.file
    return ImageFont.truetype(source, em, face.number, layout_engine=ImageFont.Layout.BASIC)


def is_scalable(face: Face) -> bool:
    """A face for emoji may have only pictures, which serve smooth text alone."""
    try:
        open_outlines(face, MEASURING_SIZE)
    except OSError:
        return False
    return True


def built_in_face() -> Face:
    return Face(open_outlines(None, DEFAULT_HEIGHT).font_bytes)


def fit(face: Face | None, height: int, name: str = "") -> Metrics:
    """Return the largest whole em whose line is as high as asked, as Windows does."""
    above, below = LINES.get(name.lower()) or open_outlines(face, MEASURING_SIZE).getmetrics()
    line = max(above + below, MEASURING_SIZE // 2)
    if height < 0:
        em, height = -height, max(round(-height * line / MEASURING_SIZE), 1)
    else:
        height = height or DEFAULT_HEIGHT
        em = max(int((height + 0.5) * MEASURING_SIZE / line), 1)
    return Metrics(em, height, round(height * above / line))


def shorten(sheet: Image.Image, height: int, baseline: int) -> Image.Image:
    """Return the lowest `height` rows. An accent above them is brought down by leaving out rows of
    the letter that only repeat the one before."""
    top = sheet.height - height
    excess = top - (sheet.getbbox() or (0, top))[1]
    if excess <= 0:
        return sheet.crop((0, top, sheet.width, sheet.height))
    ink = sheet.tobytes()
    rows = [ink[start : start + sheet.width] for start in range(0, len(ink), sheet.width)]
    repeats = [y for y in range(top + baseline - 1, top, -1) if rows[y] == rows[y - 1]]
    for y in repeats[:excess]:
        del rows[y]
    return Image.frombytes("L", (sheet.width, height), b"".join(rows[-height:]))


def has_character(outlines: ImageFont.FreeTypeFont, character: str) -> bool:
    ink, missing = (text_mask(outlines, text)[0].tobytes() for text in (character, NO_CHARACTER))
    return ink != missing


class Font:
    def __init__(self, face: Face | None, metrics: Metrics, style: Style) -> None:
        self.face, self.metrics, self.style = face, metrics, style
        self.fallbacks: list[Face] = []
        self._outlines = open_outlines(face, metrics.em)
        self._open_other = cache(
            lambda other: open_outlines(other if is_scalable(other) else face, metrics.em)
        )
        face_style = (self._outlines.getname()[1] or "").lower()
        self._thicken = style.bold and "bold" not in face_style
        self._slant = style.italic and "italic" not in face_style and "oblique" not in face_style
        self.height = metrics.height
        widest = max(self._advance(self._outlines, character) for character in WIDE_CHARACTERS)
        self.width = metrics.width or widest

    @classmethod
    def named(cls, name: str, style: Style) -> Font:
        """Return an installed font, or its look-alike."""
        face = find_face(name, style.bold, style.italic)
        if face and not is_scalable(face):
            return cls._of_pictures(face, style)
        sizes = BITMAP_SIZES.get(name.lower())
        if sizes and abs(style.height) < 2 * sizes[0].height:  # from there on, Windows magnifies
            fitting = [size for size in sizes if size.height <= abs(style.height)]
            return cls(face, (fitting or sizes[:1])[-1], style)
        return cls(face, fit(face, style.height, name), style)

    @classmethod
    def from_file(cls, path: Path, style: Style) -> Font:
        """Raises FormatError."""
        if not os.path.isfile(path):  # noqa: PTH113 (takes any failure for a no)
            raise FormatError("there is no such file")
        try:
            face = Face(data := path.read_bytes())
            if COLOR_PICTURES_TABLE in data[:TABLE_DIRECTORY_SIZE] and not is_scalable(face):
                return cls._of_pictures(face, style)
            return cls(face, fit(face, style.height), style)
        except OSError as error:
            raise FormatError(error.strerror or "it is no TrueType or OpenType font") from error

    @classmethod
    def _of_pictures(cls, face: Face, style: Style) -> Font:
        """Return the usual font, with that face to fall back on."""
        usual = find_face("", style.bold, style.italic)
        usual = usual if usual and is_scalable(usual) else None
        font = cls(usual, fit(usual, style.height), style)
        font.fallbacks.append(face)
        return font

    def _advance(self, outlines: ImageFont.FreeTypeFont, character: str) -> int:
        return round(outlines.getlength(character, "1")) + self._thicken

    @property
    def underline(self) -> range:
        """Its rows."""
        if not self.style.underline:
            return range(0)
        thickness = max(round(self.metrics.em / 14), 1)
        top = min(self.metrics.baseline + thickness, self.height - thickness)
        return range(top, top + thickness)

    def _outlines_with(self, character: str) -> ImageFont.FreeTypeFont:
        if character == " " or (character.isascii() and not self.fallbacks):
            return self._outlines
        for outlines in (self._outlines, *map(self._open_other, self.fallbacks)):
            if has_character(outlines, character):
                return outlines
        if goes_with_ideographs(character):
            outlines = self._stand_in_with(IDEOGRAPH)
            if has_character(outlines, character):
                return outlines
        return self._stand_in_with(character)

    def _stand_in_with(self, character: str) -> ImageFont.FreeTypeFont:
        face = find_face_with(character)
        return self._open_other(face) if face else self._outlines

    def draw(self, character: str) -> Image.Image:
        """Return a character's cell, with INK for ink. Ink that overhangs makes the cell wider."""
        if character == "\N{IDEOGRAPHIC SPACE}":
            return self.draw(" ").resize(
                (round(self.metrics.em), self.height), Image.Resampling.NEAREST
            )
        character = character if character.isprintable() else " "
        outlines = self._outlines_with(character)
        advance = self._advance(outlines, character)
        margin = self.height
        sheet = Image.new("L", (margin + advance + margin, margin + self.height))
        pen = ImageDraw.Draw(sheet)
        pen.fontmode = "1"
        right, down = correction(character, outlines)
        origin = margin + right, margin + self.metrics.baseline + down
        pen.text(origin, character, INK, outlines, anchor="ls")
        sheet = self._apply_missing_styles(shorten(sheet, self.height, self.metrics.baseline))

        if self.metrics.width and outlines is self._outlines:
            left = margin + (advance - self.metrics.width) // 2
            right = left + self.metrics.width
        else:
            ink_left, _, ink_right, _ = sheet.getbbox() or (margin, 0, margin, 0)
            left, right = min(margin, ink_left), max(margin + advance, ink_right)
        cell = sheet.crop((left, 0, right, self.height))
        if rows := self.underline:
            cell.paste(INK, (0, rows.start, cell.width, rows.stop))
        return cell

    def _apply_missing_styles(self, sheet: Image.Image) -> Image.Image:
        if self._thicken:
            sheet = ImageChops.lighter(sheet, ImageChops.offset(sheet, 1, 0))
        if self._slant:
            shear = 1, SLANT, -SLANT * self.metrics.baseline, 0, 1, 0
            sheet = sheet.transform(sheet.size, Image.Transform.AFFINE, shear)
        return sheet
