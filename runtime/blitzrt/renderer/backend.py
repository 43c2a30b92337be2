"""Imports wgpu's native backend, with its C declarations already parsed.

Left to itself, wgpu has cffi parse its header in Python at every start, and then parse all of the
header's type names again for each type that it first uses: over a second in all, some of it in
the middle of play. Our build has done that parsing once.
"""

import importlib
import zlib
from pathlib import Path
from types import ModuleType
from typing import Any

import cffi
import wgpu

from blitznative import wgpu_ffi

HEADER = Path(wgpu.__file__).with_name("resources") / "combined_header.h"


class ParsedFFI:
    """Stands in for the cffi.FFI that wgpu would feed its header to."""

    def cdef(self, header: str) -> None:
        pass

    def set_source(self, name: str, source: None) -> None:
        pass

    def __getattr__(self, name: str) -> Any:
        value = getattr(wgpu_ffi.ffi, name)
        setattr(self, name, value)
        return value


def import_extras() -> ModuleType:
    parsing_ffi = cffi.FFI
    # Another release of wgpu than the one that blitzc was built with must parse for itself.
    if zlib.crc32(HEADER.read_bytes()) == wgpu_ffi.HEADER_CHECKSUM:
        vars(cffi)["FFI"] = ParsedFFI
    try:
        return importlib.import_module("wgpu.backends.wgpu_native.extras")
    finally:
        vars(cffi)["FFI"] = parsing_ffi


extras = import_extras()


def native_function(name: str) -> Any:
    return getattr(importlib.import_module("wgpu.backends.wgpu_native._ffi").lib, name)
