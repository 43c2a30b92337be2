"""Time and memory of work inside this process."""

import ctypes
import math
import time
from collections.abc import Callable, Mapping
from pathlib import Path


def best_times(
    contenders: Mapping[str, Callable[[], object]],
    *,
    seconds: float,
    rounds: int = 3,
    in_a_row: int = 1,
    clock: Callable[[], float] = time.perf_counter,
) -> dict[str, float]:
    """Return the shortest time of each, over at least so many seconds and rounds in all.

    They take turns, so that a busy spell of the machine falls on all alike. Work on one thread
    may go by `time.thread_time`, which leaves out the turns of other processes. With
    `in_a_row`, each also gets caches that it has warmed itself, and not only its forerunner.
    """
    best = dict.fromkeys(contenders, math.inf)
    deadline = time.perf_counter() + seconds
    while rounds > 0 or time.perf_counter() < deadline:
        rounds -= 1
        for name, work in contenders.items():
            for _ in range(in_a_row):
                start = clock()
                work()
                best[name] = min(best[name], clock() - start)
    return best


def peak_growth(work: Callable[[], object]) -> int:
    """Return by how many bytes the resident memory rose, at most, while the work ran."""
    ctypes.CDLL(None).malloc_trim(0)  # or the work would reuse freed pages unseen
    Path("/proc/self/clear_refs").write_text("5")  # resets the peak to the present size
    before = _peak_resident_bytes()
    work()
    return max(0, _peak_resident_bytes() - before)


def _peak_resident_bytes() -> int:
    status = Path("/proc/self/status").read_text()
    return 1024 * int(status.partition("VmHWM:")[2].split()[0])
