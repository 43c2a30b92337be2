"""Windows' multimedia timer."""

from blitzrt.native import lib
from blitzrt.stand_ins import exported


@exported("timeGetTime")
def time_get_time() -> int:
    """Gives the time in milliseconds, as `MilliSecs` does."""
    return lib.bb_MilliSecs()
