"""The desktop's clipboard, in the program's encoding, with line feeds on any system."""

import ctypes

from blitzrt.encoding import decode, encode
from blitzrt.window.library import sdl

# PySDL2's own binding loses the address, which is ours to free.
get_text = ctypes.cast(sdl.SDL_GetClipboardText, ctypes.CFUNCTYPE(ctypes.c_void_p))


def read() -> bytes:
    if not (address := get_text()):
        return b""
    text = ctypes.string_at(address).decode(errors="replace")
    sdl.SDL_free(address)
    return encode(text.replace("\r\n", "\n"))


def write(text: bytes) -> None:
    sdl.SDL_SetClipboardText(decode(text).replace("\0", "").encode())
