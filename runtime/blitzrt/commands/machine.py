"""The commands of include/blitz/commands/machine.h."""

from blitzrt.memory_gauge import ADDRESS_SPACE, MemoryGauge
from blitzrt.platform import system


def total_phys(memory_gauge: MemoryGauge) -> int:
    return memory_gauge.read().total


def avail_phys(memory_gauge: MemoryGauge) -> int:
    return memory_gauge.read().available


def curr_phys(memory_gauge: MemoryGauge) -> int:
    return memory_gauge.read().occupied


def total_virtual() -> int:
    return ADDRESS_SPACE


def avail_virtual(memory_gauge: MemoryGauge) -> int:
    return memory_gauge.read().free_addresses


def memory_load(memory_gauge: MemoryGauge) -> int:
    figures = memory_gauge.read()
    return 100 * (figures.total - figures.available) // figures.total


def update_memory_stats(memory_gauge: MemoryGauge) -> None:
    memory_gauge.take_snapshot()


def get_user_language() -> bytes:
    return system.user_language().encode()


def get_locale_info() -> bytes:
    return system.short_language_name().encode()


def running_on_wine() -> int:
    return system.is_wine()
