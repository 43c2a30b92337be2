"""Windows' multimedia timer."""

from blitzrt.native import lib
from blitzrt.platform import system
from blitzrt.stand_ins import exported

TIMERR_NOCANDO = 97


@exported("timeGetTime")
def time_get_time() -> int:
    """Gives the time in milliseconds, as `MilliSecs` does."""
    return lib.bb_MilliSecs()


@exported("timeBeginPeriod")
def time_begin_period(millisecs: int) -> int:
    """Accepts any period from 1 up, since `Delay` and timers are that exact already."""
    return system.call_windows("winmm", "timeBeginPeriod", millisecs) or check_period(millisecs)


@exported("timeEndPeriod")
def time_end_period(millisecs: int) -> int:
    """Takes that back."""
    return system.call_windows("winmm", "timeEndPeriod", millisecs) or check_period(millisecs)


def check_period(millisecs: int) -> int:
    return 0 if millisecs > 0 else TIMERR_NOCANDO
