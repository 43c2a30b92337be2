"""The C behind the model readers: include/kernels/mesh.h and xfile.h. Calls release the GIL."""

from typing import Any

import numpy as np
from blitznative.kernels_ffi import ffi
from numpy.typing import NDArray

from blitzrt.platform import system

__all__ = ["dtype_of", "ffi", "lib", "pointer"]

lib = ffi.dlopen(system.KERNELS_LIBRARY)
ANY_POINTER = ffi.typeof("void *")


def dtype_of(ctype: Any) -> np.dtype[Any]:
    """Describe a C type to numpy, given it or its name."""
    ctype = ffi.typeof(ctype) if isinstance(ctype, str) else ctype
    if ctype.kind == "array":
        item = dtype_of(ctype.item)
        return np.dtype((item.base, (ctype.length, *item.shape)))
    if ctype.kind == "struct":
        return np.dtype([(name, dtype_of(field.type)) for name, field in ctype.fields], align=True)
    return np.dtype("float32" if ctype.cname == "float" else ctype.cname.removesuffix("_t"))


def pointer(array: NDArray[Any] | None) -> Any:
    """The array is contiguous, and the caller keeps it alive."""
    return ffi.NULL if array is None else ffi.cast(ANY_POINTER, ffi.from_buffer(array))
