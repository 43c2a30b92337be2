"""Message boxes."""

import os
import textwrap
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from ctypes import c_int
from unicodedata import east_asian_width

from blitzrt.window.library import sdl
from blitzrt.window.platform import window_system

# SDL breaks no lines itself, and a dialog must fit a small screen.
COLUMNS = 90
LINES = 30
LAST_LATIN = "\xff"

ICONS = {
    "error": sdl.SDL_MESSAGEBOX_ERROR,
    "warning": sdl.SDL_MESSAGEBOX_WARNING,
    "information": sdl.SDL_MESSAGEBOX_INFORMATION,
}


def has_a_player() -> bool:
    from blitzrt.native import lib

    settings = lib.bb_settings
    return not (settings.frames or settings.keys or lib.bb_interrupted or lib.bb_display_lost)


def show_error(title: str, text: str) -> None:
    ask(title, text, "error")


def show_message(title: str, text: str) -> bool:
    """Return whether it could be shown."""
    return ask(title, text, "information") is not None


def wrapped(line: str) -> list[str]:
    has_wide_letters = any(east_asian_width(character) in "WF" for character in line)
    return textwrap.wrap(line, COLUMNS * 3 // 5 if has_wide_letters else COLUMNS)


def fitted(text: str) -> str:
    lines = [part for line in text.splitlines() for part in wrapped(line) or [""]]
    if len(lines) > LINES:
        lines[LINES // 2 : -LINES // 2] = ["..."]
    return "\n".join(lines)


def ask(
    title: str, text: str, icon: str, labels: Sequence[str] = ("OK",), default: str = "OK"
) -> str | None:
    """Return the label of the chosen button, "" if it was closed, or None if it cannot be shown."""
    escape = labels[0] if len(labels) == 1 else "Cancel"
    text = fitted(text)
    is_latin = max(title + text, default="") <= LAST_LATIN
    if not is_latin and (system := window_system()) and system.has_only_latin_dialogs:
        from blitzrt.window.drawn_dialog import DrawnDialog

        return DrawnDialog(system, text, labels, default, escape).show(title)
    buttons = (sdl.SDL_MessageBoxButtonData * len(labels))()
    for number, (button, label) in enumerate(zip(buttons, labels, strict=True)):
        button.buttonid, button.text = number, label.encode()
        if label == default:
            button.flags |= sdl.SDL_MESSAGEBOX_BUTTON_RETURNKEY_DEFAULT
        if label == escape:
            button.flags |= sdl.SDL_MESSAGEBOX_BUTTON_ESCAPEKEY_DEFAULT
    flags, chosen = ICONS[icon] | sdl.SDL_MESSAGEBOX_BUTTONS_LEFT_TO_RIGHT, c_int(-1)
    words = title.encode(), text.encode()
    with utf8_locale():
        box = sdl.SDL_MessageBoxData(flags, None, *words, len(labels), buttons)
        if sdl.SDL_ShowMessageBox(box, chosen):
            return None
    return dict(enumerate(labels)).get(chosen.value, "")


@contextmanager
def utf8_locale() -> Iterator[None]:
    """Under X11, any other would end each line of a dialog at its first letter beyond ASCII."""
    former, os.environ["LC_ALL"] = os.environ.get("LC_ALL"), "C.UTF-8"
    try:
        yield
    finally:
        if former is None:
            del os.environ["LC_ALL"]
        else:
            os.environ["LC_ALL"] = former
