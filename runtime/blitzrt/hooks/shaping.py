"""The host's end of include/blitz/shaping.h."""

from blitznative.constants import BB_GLYPH_PHASES

from blitzrt.fonts.font import Font
from blitzrt.fonts.smooth import SmoothFont
from blitzrt.native import CData, ffi, lib, text_of

DIRECTIONS = {False: lib.BB_DIRECTION_LEFT_TO_RIGHT, True: lib.BB_DIRECTION_RIGHT_TO_LEFT}
IS_RIGHT_TO_LEFT = {direction: key for key, direction in DIRECTIONS.items()}


def shape_line(
    fonts: dict[int, Font],
    smooth_fonts: dict[int, SmoothFont],
    handle: int,
    characters: CData,
    count: int,
    direction: int,
) -> CData:
    if handle not in smooth_fonts:
        smooth_fonts[handle] = SmoothFont(fonts[handle])
    text = text_of(characters, count)
    right_to_left, glyphs = smooth_fonts[handle].shape(text, IS_RIGHT_TO_LEFT.get(direction))
    line = lib.bb_shaped_line_new(len(glyphs))
    line.direction = DIRECTIONS[right_to_left]
    line.glyphs[0 : len(glyphs)] = glyphs
    return line


def draw_smooth_glyph(
    smooth_fonts: dict[int, SmoothFont], handle: int, glyph_id: int, zoom: float, phase: int
) -> CData:
    picture = smooth_fonts[handle].draw(glyph_id, zoom, phase / BB_GLYPH_PHASES)
    image = lib.bb_glyph_image_new(*picture.image.size, picture.image.mode == "RGBA")
    image.left, image.top = picture.left, picture.top
    pixels = picture.image.tobytes()
    ffi.memmove(image.pixels, pixels, len(pixels))
    return image
