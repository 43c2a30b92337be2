"""Tells the profiler of a --profile build when a command is in the host or waits for the GPU."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager

from blitzrt.native import lib


@contextmanager
def detour(layer: int) -> Iterator[None]:
    outer, lib.bb_profile_detour = lib.bb_profile_detour, layer
    try:
        yield
    finally:
        lib.bb_profile_detour = outer


def waiting_for_gpu() -> AbstractContextManager[None]:
    """Surrounds each call in which wgpu aborts if the device is lost: see runtime/core/faults.c."""
    return detour(lib.BB_PROFILE_CARD)
