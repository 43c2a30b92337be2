"""Parse wgpu's C header ahead of time, for blitzrt.gpu.wgpu_internals.

Usage: generate_wgpu_ffi.py OUTPUT
"""

import sys
import zlib
from importlib.resources import files
from pathlib import Path

from cffi import FFI


def generate(output: Path) -> None:
    header = files("wgpu.resources").joinpath("combined_header.h").read_bytes()
    ffi = FFI()
    ffi.cdef(header.decode())
    ffi.set_source(output.stem, None)
    ffi.emit_python_code(str(output))
    with output.open("a") as module:
        module.write(f"HEADER_CHECKSUM = {zlib.crc32(header)}\n")


if __name__ == "__main__":
    generate(Path(sys.argv[1]))
