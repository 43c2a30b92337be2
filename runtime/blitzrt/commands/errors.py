"""The rest of include/blitz/commands/errors.h is in the core."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from blitzrt.crash_lines import CrashLines
from blitzrt.errors import BlitzError
from blitzrt.native import ffi, lib

if TYPE_CHECKING:
    from blitzrt.memory_gauge import MemoryGauge


def init_error_msgs(
    crash_lines: CrashLines,
    get_memory_gauge: Callable[[], "MemoryGauge"],
    number: int,
    has_macros: int,
) -> None:
    macros: dict[str, Callable[[], object]] = {
        "_CaughtError_": lambda: ffi.string(lib.bb_latest_slip()).decode(errors="replace"),
        "_AvailPhys_": lambda: get_memory_gauge().read().available,
        "_AvailVirtual_": lambda: get_memory_gauge().read().free_addresses,
    }
    crash_lines.room, crash_lines.lines = number, {}
    crash_lines.macros = macros if has_macros else {}


def set_error_msg(crash_lines: CrashLines, index: int, message: bytes) -> None:
    if 0 <= index < crash_lines.room:
        crash_lines.lines[index] = message


def memory_access_violation(crash_lines: CrashLines) -> None:
    raise BlitzError(crash_lines.take() or "the program has stopped itself")
