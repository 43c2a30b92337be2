"""Translate C headers for Python, the compiler and the shaders, so that none parses or repeats C.

Usage: generate_ffi.py COMPILER INCLUDE_FOLDER OUTPUT... -- HEADER...

An output's name says what it gets. The headers see BB_CFFI defined, and hide what cannot be read
here: system headers, attributes and inline functions.
"""

import subprocess
import sys
from pathlib import Path

from bindings import cffi_module, stubs, tables, wgsl
from bindings.declarations import Declarations


def generate(compiler: str, include_folder: str, *files: str) -> None:
    outputs, headers = files[: files.index("--")], files[files.index("--") + 1 :]
    includes = "".join(f'#include "{header}"\n' for header in headers)
    text = subprocess.run(
        [compiler, "-E", "-nostdinc", "-DBB_CFFI", "-I", include_folder, "-"],
        input=includes,
        stdout=subprocess.PIPE,
        text=True,
        check=True,
    ).stdout
    declarations = Declarations(text)
    for output in map(Path, outputs):
        match output.name.rpartition("_")[2]:
            case "ffi.py":
                cffi_module.write_module(declarations, output)
            case "ffi.pyi":
                output.write_text(stubs.Stub(declarations).text())
            case "checks.c":
                output.write_text(tables.layout_checks(declarations, includes))
            case "constants.py":
                output.write_text(tables.constants_module(declarations))
            case "abi.py":
                output.write_text(tables.abi_module(declarations))
            case "shared.wgsl":
                output.write_text(wgsl.shader_declarations(declarations))
            case _:
                raise ValueError(f"nothing is known to make {output}")


if __name__ == "__main__":
    generate(*sys.argv[1:])
