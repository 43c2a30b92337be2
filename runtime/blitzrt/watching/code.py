"""Applies the compiler's patches, and sees to it that they take effect."""

import time
from collections.abc import Iterator
from functools import cached_property
from typing import TYPE_CHECKING

from blitzrt.native import CData, ffi
from blitzrt.watching.mailbox import Mailbox, Patch, tell

if TYPE_CHECKING:
    from blitzrt.watching.linker import Linker

# A function that is still in its old body after this holds a loop, such as the game's main one.
SECONDS_TO_RETURN = 1.0


def calls(frame: CData) -> Iterator[tuple[str, int]]:
    """Yield each running function's name in lower case, and its line."""
    while frame.caller:
        yield ffi.string(frame.function).decode().lower(), frame.line
        frame = frame.caller


class Patcher:
    def __init__(self, mailbox: Mailbox) -> None:
        self.mailbox = mailbox
        self.unsettled: list[tuple[Patch, float]] = []  # each with its time

    @cached_property
    def linker(self) -> "Linker":
        from blitzrt.watching.linker import Linker

        return Linker()

    def apply_new(self) -> None:
        for patch in self.mailbox.new_patches():
            try:
                self.linker.apply(patch)
            except RuntimeError as error:
                self.mailbox.ask_for_restart(f"the new code could not be loaded: {error}")
                continue
            self.unsettled.append((patch, time.monotonic()))
            if patch.functions:
                tell(f"updated {', '.join(patch.functions)}")

    def check_old_bodies(self, frame: CData) -> None:
        for patch, applied in self.unsettled[:]:
            old = {name for name, line in calls(frame) if line <= patch.lines_before}
            stuck = [name for name in patch.functions if name.lower() in old]
            is_late = time.monotonic() - applied > SECONDS_TO_RETURN
            if stuck and is_late:
                self.mailbox.ask_for_restart(f"{stuck[0]} is running, and does not return")
            if is_late or not stuck:
                self.unsettled.remove((patch, applied))
