"""Programs and kernels built for Windows, under Wine, against the same ones on Linux.

Wine runs the same instructions on the same processor, so this shows what the Windows build itself
costs: its compiler for the runtime, its calling convention, and its C library. A program's time is
the least CPU time of several runs, less that of an empty program. A kernel's is its fewest cycles.
"""

import math
from collections.abc import Callable
from pathlib import Path

from bench.framework import Session, build_blitz, build_c, execute
from bench.language import PROGRAMS, TITLES
from blitznative import INCLUDE, LIB
from tools import wine

AT_MOST = 1.15
KERNEL_TIMES = PROGRAMS / "kernel_times.c"

Times = dict[str, float]


def run(session: Session) -> None:
    if not wine.is_installed():
        print("\nThe comparison with Windows needs Wine: ./dev bench windows")
        return
    with wine.started() as windows:
        programs(session, windows)
        kernels(session, windows)


def programs(session: Session, windows: wine.Wine) -> None:
    scale = "1" if session.quick else "8"

    def both_times(name: str, source: str) -> tuple[float, float]:
        native = build_blitz(session.folder, name, source)
        foreign = session.folder / f"{name}_windows"
        if windows.build([native.with_suffix(".bb")], foreign):
            raise RuntimeError(f"{name} does not build for Windows")
        checksums = set()

        def measure(executable: Path) -> Times:
            finished = execute(executable, scale)
            checksums.add(finished.stdout)
            return {name: finished.cpu_seconds}

        ours, theirs = best_of(measure, [foreign, native], 2 if session.quick else 7)
        if len(checksums) != 1:
            raise RuntimeError(f"the checksums of {name} differ: {checksums}")
        return ours[name], theirs[name]

    table = session.table("Compiled programs under Wine")
    our_start, their_start = both_times("empty", "End")
    for name, title in TITLES.items():
        ours, theirs = both_times(name, (PROGRAMS / f"{name}.bb").read_text())
        ours, theirs = ours - our_start, theirs - their_start
        figures = {"ms": 1000 * ours}
        table.cost(title, ours, theirs, against="Linux", at_most=AT_MOST, figures=figures)


def kernels(session: Session, windows: wine.Wine) -> None:
    linking = [f"-I{INCLUDE}", f"-L{LIB}", f"-Wl,-rpath,{LIB}", "-lblitzkernels"]
    native = build_c(session.folder, "kernels", KERNEL_TIMES.read_text(), *linking)
    foreign = session.folder / "kernels_windows"
    windows.build_c(KERNEL_TIMES, foreign, [wine.kernels()])

    def measure(executable: Path) -> Times:
        rows = (line.split("\t") for line in execute(executable).stdout.splitlines())
        return {name: float(cycles) for name, cycles in rows}

    table = session.table("Kernels under Wine, 512 x 512")
    ours, theirs = best_of(measure, [foreign, native], 1 if session.quick else 9)
    for name, cycles in ours.items():
        figures = {"Cycles a pixel": cycles}
        table.cost(name, cycles, theirs[name], against="Linux", at_most=AT_MOST, figures=figures)


def best_of(measure: Callable[[Path], Times], executables: list[Path], rounds: int) -> list[Times]:
    """They take turns, so that a busy spell of the machine falls on all alike."""
    best: list[Times] = [{} for _ in executables]
    for _ in range(rounds):
        for executable, times in zip(executables, best, strict=True):
            for name, time in measure(executable).items():
                times[name] = min(time, times.get(name, math.inf))
    return best
