"""Looks for changes, whenever the program waits."""

import time

from blitzrt.native import CData, lib
from blitzrt.watching.code import Patcher
from blitzrt.watching.mailbox import Mailbox

SECONDS_BETWEEN_LOOKS = 0.015


class Watcher:
    def __init__(self) -> None:
        self.mailbox = Mailbox()
        self.patcher = Patcher(self.mailbox)
        self.next_look = 0.0

    def apply_changes(self, frame: CData) -> None:
        self.patcher.check_old_bodies(frame)
        if time.monotonic() < self.next_look:
            return
        if self.mailbox.is_told_to_stop():
            lib.bb_interrupts_close_window()
        self.patcher.apply_new()
        self.next_look = time.monotonic() + SECONDS_BETWEEN_LOOKS
