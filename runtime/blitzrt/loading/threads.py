"""Threads that keep out of the way of the program's own."""

import sys
from concurrent.futures import ThreadPoolExecutor

from blitzrt.platform import system

SWITCH_SECONDS = 0.0001
"""How long the program waits for a thread that is running Python. By default it is 5 ms."""


def start_threads(name: str) -> ThreadPoolExecutor:
    """Return a pool with a thread for each core."""
    sys.setswitchinterval(SWITCH_SECONDS)
    return ThreadPoolExecutor(system.core_count(), name, initializer=system.lower_thread_priority)
