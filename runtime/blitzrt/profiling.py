"""Tells the profiler of a --profile build when a command is in the host or waits for the GPU."""

from contextlib import ContextDecorator
from functools import cache

from blitzrt.native import CData, ffi, lib


@cache
def override() -> CData:
    """Quicker to reach than through `lib`. Only a running program has it."""
    return ffi.addressof(lib, "bb_profile_override")


class CountedAs(ContextDecorator):
    def __init__(self, layer: int) -> None:
        self._layer = layer
        self._outer: list[int] = []

    def __enter__(self) -> None:
        self._outer.append(override()[0])
        override()[0] = self._layer

    def __exit__(self, *_: object) -> None:
        override()[0] = self._outer.pop()


def waiting_for_gpu() -> CountedAs:
    """Surrounds each call in which wgpu aborts if the device is lost: see runtime/core/faults.c."""
    return CountedAs(lib.BB_PROFILE_GPU)
