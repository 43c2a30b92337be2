"""Tells a player, who has no terminal, why the program has stopped."""

import os
import textwrap

from blitzrt.window.library import sdl

# SDL breaks no lines itself, and a dialog must fit a small screen.
COLUMNS = 90
LINES = 30


def show_error(title: str, text: str) -> None:
    lines = [part for line in text.splitlines() for part in textwrap.wrap(line, COLUMNS) or [""]]
    if len(lines) > LINES:
        lines[LINES // 2 : -LINES // 2] = ["..."]
    message = "\n".join(lines).encode()
    # Under X11, any other locale would end each line at its first letter beyond ASCII.
    os.environ["LC_ALL"] = "C.UTF-8"
    sdl.SDL_ShowSimpleMessageBox(sdl.SDL_MESSAGEBOX_ERROR, title.encode(), message, None)
