"""The host's end of include/blitz/font.h."""

from blitzrt.encoding import decode
from blitzrt.fonts.font import Font, Style
from blitzrt.formats import FormatError
from blitzrt.native import CData, ffi, lib, note, resolve_path


def open_font(
    fonts: dict[int, Font], handle: int, name: bytes, request: CData, size: CData
) -> None:
    lib.bb_encoding_require()
    style = Style(request.height, request.bold, request.italic, request.underline)
    font = open_file(name, style) if b"." in name else Font.named(decode(name), style)
    fonts[handle] = font
    size.width, size.height, size.baseline = font.width, font.height, font.metrics.baseline
    size.underline_top, size.underline_height = font.underline.start, len(font.underline)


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
