"""The host's end of include/blitz/key_script.h."""

import os
from functools import cache

from blitzrt.key_script import KeyScript
from blitzrt.native import ffi, lib


@cache
def script() -> KeyScript:
    return KeyScript(os.fsdecode(ffi.string(lib.bb_settings.keys)))


def begin_scripted_frame(frame: int) -> None:
    script().begin(frame)


def end_scripted_frame(frame: int) -> None:
    script().end(frame)
