"""The host's end of include/blitz/font.h."""

from blitzrt.encoding import LONGEST_CHARACTER, character_length, decode
from blitzrt.fonts.font import Font, Style
from blitzrt.host import Host
from blitzrt.native import CData, ffi, lib, resolve_path


def open_font(host: Host, handle: int, name: bytes, request: CData, size: CData) -> None:
    style = Style(request.height, request.bold, request.italic, request.underline)
    is_file = b"." in name
    font = Font.from_file(resolve_path(name), style) if is_file else Font.named(decode(name), style)
    host.fonts[handle] = font
    size.width, size.height = font.width, font.height


def close_font(host: Host, handle: int) -> None:
    del host.fonts[handle]


def draw_glyph(host: Host, handle: int, character: int) -> CData:
    cell = host.fonts[handle].draw(decode(character.to_bytes(LONGEST_CHARACTER, "little"))[0])
    glyph = lib.bb_glyph_new(*cell.size)
    ink = cell.tobytes()
    ffi.memmove(glyph.ink, ink, len(ink))
    return glyph


def measure_characters(_host: Host, lengths: CData) -> None:
    lengths[0:256] = [character_length(first_byte) for first_byte in range(256)]
