"""Checks that the commands of several groups make of their arguments."""

import math


def within(value: float, low: float, high: float) -> float:
    """NaN becomes `low`."""
    return low if math.isnan(value) else min(max(value, low), high)
