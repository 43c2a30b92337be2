"""What benchmarks share. `tools.media` writes their pictures, models and levels."""

from bench.framework.measure import best_times, peak_growth
from bench.framework.programs import Finished, build_blitz, build_c, declare_clock, execute
from bench.framework.report import Session, Table

__all__ = [
    "Finished",
    "Session",
    "Table",
    "best_times",
    "build_blitz",
    "build_c",
    "declare_clock",
    "execute",
    "peak_growth",
]
