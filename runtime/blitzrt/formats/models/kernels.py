"""The C behind the model readers: include/kernels/mesh.h and xfile.h. Calls release the GIL."""

from typing import Any

from blitznative.kernels_ffi import ffi
from numpy.typing import NDArray

from blitzrt.platform import system

__all__ = ["ffi", "lib", "pointer"]

lib = ffi.dlopen(system.KERNELS_LIBRARY)
ANY_POINTER = ffi.typeof("void *")


def pointer(array: NDArray[Any] | None) -> Any:
    """The array is contiguous, and the caller keeps it alive."""
    return ffi.NULL if array is None else ffi.cast(ANY_POINTER, ffi.from_buffer(array))
