"""Turn C headers into a cffi module, so that nothing parses C when a program starts.

Usage: generate_ffi.py COMPILER INCLUDE_FOLDER OUTPUT HEADER...

The headers see BB_CFFI defined, and hide from cffi what it cannot read: system headers,
attributes and inline functions.
"""

import subprocess
import sys
from pathlib import Path

from cffi import FFI


def generate(compiler: str, include_folder: str, output: str, *headers: str) -> None:
    declarations = subprocess.run(
        [compiler, "-E", "-P", "-nostdinc", "-DBB_CFFI", "-I", include_folder, "-"],
        input="".join(f'#include "{header}"\n' for header in headers),
        stdout=subprocess.PIPE,
        text=True,
        check=True,
    ).stdout
    ffi = FFI()
    ffi.cdef(declarations)
    ffi.set_source(Path(output).stem, None)
    ffi.emit_python_code(output)
    # cffi leaves an unchanged file alone, which make would take for a step still to be done.
    Path(output).touch()


if __name__ == "__main__":
    generate(*sys.argv[1:])
