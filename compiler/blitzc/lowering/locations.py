"""The source locations of a release build, from which blitzc.code_map makes its table.

They are DWARF in form only. The "file" is a function's symbol, and the "line" counts the lines of
that function which have code. So a function's IR stays the same when the function moves.
"""

import zlib

from blitzc.lowering.module import FIRST_DEBUG_NUMBER, FIRST_SCOPE_NUMBER, Module

COMPILE_UNIT = f"!{FIRST_DEBUG_NUMBER}"
# Stands for the scope until it is known which IR function an instruction ends up in.
SCOPE = "<scope>"


def location(line: int) -> str:
    return f", !dbg !DILocation(line: {line}, scope: {SCOPE})"


def begin(module: Module) -> None:
    module.compile_units.append(COMPILE_UNIT)
    module.private[COMPILE_UNIT] = (
        f"{COMPILE_UNIT} = distinct !DICompileUnit(language: DW_LANG_C99, isOptimized: true, "
        'file: !DIFile(filename: "blitz", directory: ""), emissionKind: DebugDirectivesOnly)'
    )


def scope(module: Module, symbol: str, file: str) -> str:
    """Describe an IR function, under a number that does not depend on the other functions."""
    number = FIRST_SCOPE_NUMBER + zlib.crc32(symbol.encode()) % FIRST_SCOPE_NUMBER
    while f"!{number}" in module.private:
        number += 1
    module.private[f"!{number}"] = (
        f'!{number} = distinct !DISubprogram(file: !DIFile(filename: "{file}", directory: ""), '
        "line: 1, scopeLine: 1, type: !DISubroutineType(types: !{}), "
        f"spFlags: DISPFlagDefinition, unit: {COMPILE_UNIT})"
    )
    return f"!{number}"
