"""Message boxes."""

import textwrap
from collections.abc import Sequence
from ctypes import c_int

from blitzrt.window.library import sdl
from blitzrt.window.platform import show_message_box, utf8_locale

# SDL breaks no lines itself, and a dialog must fit a small screen.
COLUMNS = 90
LINES = 30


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
    show_message_box(title, fitted(text), is_error=True)


def show_message(title: str, text: str) -> bool:
    """Return whether it could be shown."""
    return show_message_box(title, fitted(text), is_error=False)


def fitted(text: str) -> str:
    lines = [part for line in text.splitlines() for part in textwrap.wrap(line, COLUMNS) or [""]]
    if len(lines) > LINES:
        lines[LINES // 2 : -LINES // 2] = ["..."]
    return "\n".join(lines)


def ask(title: str, text: str, icon: str, labels: Sequence[str], default: str) -> str | None:
    """Return the label of the button that the user chose, if any."""
    buttons = (sdl.SDL_MessageBoxButtonData * len(labels))()
    for number, (button, label) in enumerate(zip(buttons, labels, strict=True)):
        button.buttonid, button.text = number, label.encode()
        if label == default:
            button.flags |= sdl.SDL_MESSAGEBOX_BUTTON_RETURNKEY_DEFAULT
        if label == "Cancel" or len(labels) == 1:
            button.flags |= sdl.SDL_MESSAGEBOX_BUTTON_ESCAPEKEY_DEFAULT
    flags, chosen = ICONS[icon] | sdl.SDL_MESSAGEBOX_BUTTONS_LEFT_TO_RIGHT, c_int(-1)
    words = title.encode(), fitted(text).encode()
    with utf8_locale():
        sdl.SDL_ShowMessageBox(
            sdl.SDL_MessageBoxData(flags, None, *words, len(labels), buttons), chosen
        )
    return dict(enumerate(labels)).get(chosen.value)
