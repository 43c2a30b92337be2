"""The host's end of include/blitz/font.h."""

from blitzrt.encoding import decode
from blitzrt.fonts.font import Font, Style
from blitzrt.formats import FormatError
from blitzrt.native import CData, ffi, lib, note, resolve_path


def open_font(
    fonts: dict[int, Font], handle: int, name: bytes, request: CData, size: CData
) -> None:
    lib.bb_encoding_require()
    as_tss = lib.bb_is_tss and handle  # which sizes a font by its em
    height = -abs(request.height) if as_tss else request.height
    style = Style(height, request.bold, request.italic, request.underline)
    font = open_file(name, style) if b"." in name else Font.named(decode(name), style)
    fonts[handle] = font
    size.width, size.height, size.baseline = font.width, font.height, font.metrics.baseline
    size.underline_top, size.underline_height = font.underline.start, len(font.underline)
    size.text_top, size.text_height, size.string_height = 0, font.height, font.height
    if as_tss:
        measure_by_capitals(font, size)


def measure_by_capitals(font: Font, size: CData) -> None:
    """TSS aligns text by the letter T, and pads the height of a string by fixed fractions."""
    _, top, _, bottom = font.draw("T").getbbox() or (0, 0, 0, font.metrics.baseline)
    bottom = min(bottom, font.metrics.baseline)  # above an underline
    size.text_top, size.text_height = top, bottom - top
    size.string_height = int(font.metrics.em) * 10 // 14 + size.text_height * 3 // 10


def open_file(name: bytes, style: Style) -> Font:
    """A file that cannot be read stands for the face of the same name."""
    path = resolve_path(name)
    try:
        return Font.from_file(path, style)
    except FormatError as error:
        if lib.bb_debug:
            note(f'cannot load the font "{path}": {error}; the face "{path.stem}" stands in')
        return Font.named(path.stem, style)


def add_fallback_face(
    fonts: dict[int, Font], smooth_fonts: dict[int, object], handle: int, fallback: int
) -> None:
    font, other = fonts[handle], fonts[fallback]
    font.fallbacks = list(
        dict.fromkeys(filter(None, (*font.fallbacks, other.face, *other.fallbacks)))
    )
    smooth_fonts.pop(handle, None)


def close_font(fonts: dict[int, Font], smooth_fonts: dict[int, object], handle: int) -> None:
    del fonts[handle]
    smooth_fonts.pop(handle, None)


def draw_glyph(fonts: dict[int, Font], handle: int, character: int) -> CData:
    cell = fonts[handle].draw(chr(character))
    glyph = lib.bb_glyph_new(*cell.size)
    ink = cell.tobytes()
    ffi.memmove(glyph.ink, ink, len(ink))
    return glyph
