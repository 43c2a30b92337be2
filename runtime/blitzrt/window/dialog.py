"""A message box."""

import textwrap

from blitzrt.window.platform import show_message_box

# SDL breaks no lines itself, and a dialog must fit a small screen.
COLUMNS = 90
LINES = 30


def show_error(title: str, text: str) -> None:
    lines = [part for line in text.splitlines() for part in textwrap.wrap(line, COLUMNS) or [""]]
    if len(lines) > LINES:
        lines[LINES // 2 : -LINES // 2] = ["..."]
    show_message_box(title, "\n".join(lines))
