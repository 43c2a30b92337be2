"""Keys by their place, and what they type in the user's layout."""

import ctypes
from string import ascii_lowercase
from typing import Any

from blitzrt.encoding import encode
from blitzrt.native import lib
from blitzrt.window.library import sdl
from blitzrt.window.scan_codes import SCAN_CODES


def control_code(key: Any) -> int:
    """Return what a key types with Ctrl: 1 to 26 for a letter, and otherwise 0."""
    if sdl.SDLK_a <= key.sym <= sdl.SDLK_z:
        return int(key.sym - sdl.SDLK_a + 1)
    # The keys of other alphabets also bear the Latin letters of a US keyboard.
    if key.sym > sdl.SDLK_DELETE and sdl.SDL_SCANCODE_A <= key.scancode <= sdl.SDL_SCANCODE_Z:
        return int(key.scancode - sdl.SDL_SCANCODE_A + 1)
    return 0


def letter_places() -> dict[str, int]:
    """Return the scan code of each Latin capital that the user's layout has."""
    places = {letter: sdl.SDL_GetScancodeFromKey(ord(letter)) for letter in ascii_lowercase}
    return {letter.upper(): SCAN_CODES[at] for letter, at in places.items() if at in SCAN_CODES}


def place_choices(corner: tuple[int, int], far_corner: tuple[int, int]) -> None:
    """Have an input method show its choices beside this part of the window."""
    (left, top), (right, bottom) = corner, far_corner
    sdl.SDL_SetTextInputRect(sdl.SDL_Rect(left, top, right - left, bottom - top))


class Keyboard:
    def __init__(self, types_shortcuts: bool = True) -> None:
        self._types_shortcuts = types_shortcuts
        self._is_shortcut = False

    def on_key(self, event: Any) -> None:
        key, down = event.keysym, event.state == sdl.SDL_PRESSED
        # A key without a scan code is reported as 0, since it may still type.
        lib.bb_report_key(SCAN_CODES.get(key.scancode, 0), down, bool(event.repeat))
        # The right Alt key is AltGr, which types.
        self._is_shortcut = down and bool(key.mod & (sdl.KMOD_CTRL | sdl.KMOD_LALT))
        if self._is_shortcut and not key.mod & sdl.KMOD_ALT and (code := control_code(key)):
            lib.bb_report_typing(code)

    def on_text(self, event: Any) -> None:
        self._compose(b"")  # not every input method says that it has finished
        if not (self._is_shortcut and self._types_shortcuts):
            # One by one, since a full queue drops all that it is given.
            for character in map(encode, event.text.decode(errors="ignore")):
                lib.bb_report_text(character, len(character))

    def on_composition(self, event: Any) -> None:
        if event.type == sdl.SDL_TEXTEDITING:
            self._compose(event.edit.text)
        else:  # a longer one, which is ours to free
            self._compose(event.editExt.text)
            offset = sdl.SDL_TextEditingExtEvent.text.offset
            sdl.SDL_free(ctypes.c_void_p.from_buffer(event.editExt, offset))

    def _compose(self, utf8: bytes) -> None:
        text = encode(utf8.decode(errors="ignore"))
        lib.bb_report_composition(text, len(text))
