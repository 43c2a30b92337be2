"""One face at one size, shaped and drawn smoothly by HarfBuzz."""

from functools import cache, lru_cache
from io import BytesIO
from math import ceil, floor
from pathlib import Path
from typing import Any, NamedTuple

import uharfbuzz as hb
from blitznative.constants import BB_SUBPIXELS
from PIL import Image, ImageOps

from blitzrt.fonts.faces import Face
from blitzrt.fonts.font import SLANT, Style

THICKENING = 0.02  # of an em, for a face without a bold style
LEAST_BOLD_WEIGHT = 600
FARTHEST_INK = 4  # in ems from a glyph's place; a damaged face may claim anything
CONTEXT = 5  # characters
SHARED_SCRIPT = "Zyyy"
UNDETERMINED_LANGUAGE = "und"  # or HarfBuzz would follow the player's locale
NEIGHBOURLY_FEATURES = "kern", "liga", "clig", "calt"


class Placed(NamedTuple):
    """Lengths are in subpixels, and y points down."""

    glyph: int
    character: int
    advance: int
    x_offset: int
    y_offset: int


class Picture(NamedTuple):
    image: Image.Image
    """Of mode L or RGBA."""
    left: int = 0
    top: int = 0


@lru_cache(maxsize=16)
def read_face(face: Face) -> Any:
    """Return it without glyphs if it is gone, or of a kind that HarfBuzz cannot read."""
    try:
        data = face.file if isinstance(face.file, bytes) else Path(face.file).read_bytes()
    except OSError:
        data = b""
    return hb.Face(hb.Blob(data), face.number)


def is_readable(face: Face) -> bool:
    return bool(read_face(face).glyph_count)


@cache
def script_of(character: str) -> str | None:
    """Return None for one that all scripts share, such as a space or an accent."""
    buffer = hb.Buffer()
    buffer.add_codepoints([ord(character)])
    buffer.guess_segment_properties()
    script: str | None = buffer.script
    return script


class Typeface:
    def __init__(self, face: Face, em: float, style: Style) -> None:
        self._em = em
        self._face = read_face(face)
        self._font = font = hb.Font(self._face)
        font.scale = (round(em * BB_SUBPIXELS),) * 2
        if style.bold and font.get_style_value(hb.StyleTag.WEIGHT) < LEAST_BOLD_WEIGHT:
            font.synthetic_bold = THICKENING
        slopes = hb.StyleTag.ITALIC, hb.StyleTag.SLANT_ANGLE
        if style.italic and not any(map(font.get_style_value, slopes)):
            font.synthetic_slant = SLANT

    @property
    def has_colors(self) -> bool:
        face = self._face
        return bool(face.has_color_png or face.has_color_layers or face.has_color_paint)

    def has(self, characters: str) -> bool:
        return all(self._font.get_nominal_glyph(ord(character)) for character in characters)

    def plain_glyph(self, character: str) -> tuple[int, int]:
        """Return its number and its advance."""
        glyph = self._font.get_nominal_glyph(ord(character)) or 0
        return glyph, self._font.get_glyph_h_advance(glyph)

    def stretch_to(self, width: int) -> None:
        """Make the characters of a monospaced face that many pixels wide."""
        if advance := self.plain_glyph("0")[1]:
            x, y = self._font.scale
            self._font.scale = round(x * width * BB_SUBPIXELS / advance), y

    def shape(
        self,
        text: str,
        part: range,
        script: str | None,
        right_to_left: bool,
        numbers: list[tuple[int, int]],
    ) -> list[Placed]:
        """Shape part of a line, from left to right. The digits from each start to each end in
        `numbers` are not kerned or joined, so any digit can stand in for any other."""
        buffer = hb.Buffer()
        # Letters join across runs, so it sees a few neighbours too.
        first = max(part.start - CONTEXT, 0)
        buffer.add_codepoints(
            list(map(ord, text[first : part.stop + CONTEXT])), part.start - first, len(part)
        )
        buffer.direction = "rtl" if right_to_left else "ltr"
        buffer.script = script or SHARED_SCRIPT
        buffer.language = UNDETERMINED_LANGUAGE
        turned_off = [(start - first, end - first, False) for start, end in numbers]
        hb.shape(
            self._font, buffer, dict.fromkeys(NEIGHBOURLY_FEATURES if numbers else (), turned_off)
        )
        return [
            Placed(
                info.codepoint,
                first + info.cluster,
                place.x_advance,
                place.x_offset,
                -place.y_offset,
            )
            for info, place in zip(buffer.glyph_infos, buffer.glyph_positions, strict=True)
        ]

    def draw(self, glyph: int, zoom: float, shift: float) -> Picture:
        """Return a glyph that is magnified, then moved right, with an empty pixel all round."""
        ink = self._font.get_glyph_extents(glyph)
        if not (ink and ink.width and ink.height):
            return Picture(Image.new("L", (0, 0)))
        scale, reach = zoom / BB_SUBPIXELS, FARTHEST_INK * self._em * zoom
        xs = ink.x_bearing, ink.x_bearing + ink.width
        ys = ink.y_bearing, ink.y_bearing + ink.height
        (left, right), (bottom, top) = (
            sorted(min(max(edge * scale, -reach), reach) for edge in edges) for edges in (xs, ys)
        )
        left, bottom = floor(left + shift), floor(bottom)
        size = max(ceil(right + shift) - left, 1), max(ceil(top) - bottom, 1)
        extents, transform = (
            hb.RasterExtents(left, bottom, *size, 0),
            (scale, 0, 0, scale, shift, 0),
        )
        image = self._from_bitmap(glyph, size) or self._from_outlines(glyph, extents, transform)
        return Picture(ImageOps.expand(image, 1), left - 1, -bottom - size[1] - 1)

    def _from_bitmap(self, glyph: int, size: tuple[int, int]) -> Image.Image | None:
        if not (self._face.has_color_png and (png := self._font.get_glyph_color_png(glyph).data)):
            return None
        try:
            with Image.open(BytesIO(png), formats=["PNG"]) as image:
                return image.convert("RGBA").resize(size, Image.Resampling.LANCZOS)
        except OSError:
            return None

    def _from_outlines(self, glyph: int, extents: Any, transform: tuple[float, ...]) -> Image.Image:
        face = self._face
        has_colors = face.glyph_has_color_paint(glyph) or face.get_glyph_color_layers(glyph)
        raster = hb.RasterPaint() if has_colors else hb.RasterDraw()
        raster.transform, raster.extents = transform, extents
        (raster.paint_glyph if has_colors else raster.draw_glyph)(self._font, glyph)
        if not (drawn := raster.render()):
            return Image.new("L", (0, 0))
        mode, layout = ("RGBA", "BGRa") if has_colors else ("L", "L")
        size, stride = (drawn.extents.width, drawn.extents.height), drawn.extents.stride
        return Image.frombytes(mode, size, drawn.buffer, "raw", layout, stride, -1)
