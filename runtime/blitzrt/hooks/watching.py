"""The host's end of include/blitz/watching.h."""

from blitzrt.native import CData
from blitzrt.watching.watcher import Watcher


def apply_changes(watcher: Watcher, frame: CData) -> None:
    watcher.apply_changes(frame)
