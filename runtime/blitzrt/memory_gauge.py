"""How much memory the machine has, and how much of it is in use."""

import time
from typing import NamedTuple

import psutil

MIB = 1 << 20
ADDRESS_SPACE = (1 << 47) // MIB
FRESH_SECONDS = 0.1  # games show these figures in every frame


class Figures(NamedTuple):
    """In MiB."""

    total: int
    available: int
    occupied: int
    """By this program."""
    free_addresses: int


def measure() -> Figures:
    machine, program = psutil.virtual_memory(), psutil.Process().memory_info()
    sizes = machine.total // MIB, machine.available // MIB, program.rss // MIB
    return Figures(*sizes, ADDRESS_SPACE - program.vms // MIB)


class MemoryGauge:
    def __init__(self) -> None:
        self._figures, self._fresh_until = measure(), time.monotonic() + FRESH_SECONDS

    def read(self) -> Figures:
        if time.monotonic() > self._fresh_until:
            self._figures, self._fresh_until = measure(), time.monotonic() + FRESH_SECONDS
        return self._figures

    def take_snapshot(self) -> None:
        """It lasts until the next."""
        self._figures, self._fresh_until = measure(), float("inf")
