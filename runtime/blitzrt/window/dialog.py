"""A message box."""

import textwrap

from blitzrt.window.platform import show_message_box

# SDL breaks no lines itself, and a dialog must fit a small screen.
COLUMNS = 90
LINES = 30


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
