"""The host's end of include/blitz/font.h."""

from blitzrt.encoding import decode
from blitzrt.fonts.font import Font, Style
from blitzrt.formats import FormatError
from blitzrt.host import Host
from blitzrt.native import CData, ffi, lib, note, resolve_path


def open_font(host: Host, handle: int, name: bytes, request: CData, size: CData) -> None:
    lib.bb_encoding_require()
    style = Style(request.height, request.bold, request.italic, request.underline)
    font = open_file(name, style) if b"." in name else Font.named(decode(name), style)
    host.fonts[handle] = font
    size.width, size.height = font.width, font.height


def open_file(name: bytes, style: Style) -> Font:
    """A file that cannot be read stands for the face of the same name."""
    path = resolve_path(name)
    try:
        return Font.from_file(path, style)
    except FormatError as error:
        if lib.bb_debug:
            note(f'cannot load the font "{path}": {error}; the face "{path.stem}" stands in')
        return Font.named(path.stem, style)


def close_font(host: Host, handle: int) -> None:
    del host.fonts[handle]


def draw_glyph(host: Host, handle: int, character: int) -> CData:
    cell = host.fonts[handle].draw(chr(character))
    glyph = lib.bb_glyph_new(*cell.size)
    ink = cell.tobytes()
    ffi.memmove(glyph.ink, ink, len(ink))
    return glyph
