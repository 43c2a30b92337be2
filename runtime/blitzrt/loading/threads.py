"""Threads that keep out of the way of the program's own."""

import os
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

NICENESS = 10
"""More makes frames steadier, but lets other processes starve a load that the program awaits."""
SWITCH_SECONDS = 0.0001
"""How long the program waits for a thread that is running Python. By default it is 5 ms."""


def give_way() -> None:
    with suppress(OSError):  # a sandbox may forbid it
        os.sched_setscheduler(0, os.SCHED_BATCH, os.sched_param(0))  # so that waking never preempts
        thread = threading.get_native_id()
        os.setpriority(os.PRIO_PROCESS, thread, os.getpriority(os.PRIO_PROCESS, thread) + NICENESS)


def start_threads(name: str) -> ThreadPoolExecutor:
    """Return a pool with a thread for each core."""
    sys.setswitchinterval(SWITCH_SECONDS)
    return ThreadPoolExecutor(len(os.sched_getaffinity(0)), name, initializer=give_way)
