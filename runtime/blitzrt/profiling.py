"""Tells the profiler of a --profile build when a command is in the host or waits for the GPU."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager

from blitzrt.native import lib


@contextmanager
def counted_as(layer: int) -> Iterator[None]:
    outer, lib.bb_profile_override = lib.bb_profile_override, layer
    try:
        yield
    finally:
        lib.bb_profile_override = outer


def waiting_for_gpu() -> AbstractContextManager[None]:
    """Surrounds each call in which wgpu aborts if the device is lost: see runtime/core/faults.c."""
    return counted_as(lib.BB_PROFILE_GPU)
