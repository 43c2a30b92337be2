"""Tells a player, who has no terminal, why the program has stopped."""

import os
import threading
from pathlib import Path

from blitzrt.crash_lines import CrashLines
from blitzrt.encoding import decode
from blitzrt.error_log import write_log
from blitzrt.native import CData, ffi, lib
from blitzrt.window.dialog import has_a_player, show_error
from blitzrt.window.preferences import window_title


def legible(report: CData) -> str:
    """A report is UTF-8, except where it quotes the program's strings."""
    lines = ffi.string(report).splitlines(keepends=True)
    return "".join(
        line.decode() if lib.bb_is_utf8(line, len(line)) else decode(line) for line in lines
    )


def tell_player_of_error(crash_lines: CrashLines) -> None:
    program = Path(os.fsdecode(ffi.string(lib.bb_program_file())))
    error = legible(lib.bb_reported_error())
    if own_words := crash_lines.take():
        error += f"\n{own_words}\n"
    facts = {"Program": str(program), "Title": window_title()}
    log = write_log(program.stem, error, legible(lib.bb_reported_notes()), facts)
    # While another thread waited in a dialog, the program would play on.
    if has_a_player() and threading.current_thread() is threading.main_thread():
        lib.bb_linger()
        show_error(window_title(), f"{error}\nThis is also written in {log}" if log else error)
