"""Divides a module into units of IR, which are compiled side by side and cached one by one."""

import zlib
from typing import NamedTuple

from blitzc.lowering.module import CODE_SECTION, FIRST_FLAG_NUMBER, Effort, Module, Piece
from blitzc.platform import Target

# Sizes are in characters of IR. Up to here a program is one unit, which LLVM optimises as a whole.
WHOLE_PROGRAM_SIZE = 250_000
UNIT_SIZE = 100_000
# Functions up to this size are copied into the units that call them, so that they can be inlined.
INLINE_SIZE = 1_500

PIE_FLAGS = ['!{i32 8, !"PIC Level", i32 2}', '!{i32 7, !"PIE Level", i32 2}']
DEBUG_FLAGS = ['!{i32 2, !"Debug Info Version", i32 3}', '!{i32 7, !"Dwarf Version", i32 4}']


class Unit(NamedTuple):
    target: Target
    ir: str
    effort: Effort
    start: str = ""  # the symbol at which its Blitz functions begin, if it has any


def whole_program(module: Module, *, optimise: bool) -> Unit:
    effort = Effort.FULL if optimise else Effort.NONE
    return assemble(module, list(module.shared), "internal", effort)


def divide(module: Module, *, optimise: bool) -> list[Unit]:
    functions = {name: item for name, item in module.shared.items() if item.is_function}
    is_small = sum(item.size for item in functions.values()) <= WHOLE_PROGRAM_SIZE
    if is_small and not any(item.is_unwieldy for item in functions.values()):
        return [whole_program(module, optimise=optimise)]

    groups: list[tuple[Effort, list[str]]] = []
    unfinished: dict[Effort, list[str]] = {}
    for name, item in functions.items():
        effort = item.effort if optimise else Effort.NONE
        unfinished.setdefault(effort, []).append(name)
        # Whether a unit ends here depends on this function alone, so an edit moves no other end.
        if zlib.crc32(name.encode()) % UNIT_SIZE < item.size:
            groups.append((effort, unfinished.pop(effort)))
    variables = [name for name in module.shared if name not in functions]
    return [
        assemble(module, names, "hidden", effort)
        for effort, names in [(Effort.NONE, variables), *groups, *unfinished.items()]
    ]


def assemble(module: Module, names: list[str], linkage: str, effort: Effort) -> Unit:
    """Return IR that defines the named symbols, with all that they refer to."""
    start = next((f"{name}.start" for name in names if module.shared[name].is_function), "")
    pieces = [start_marker(module, start)] if start else []
    included = {start, *names}
    for name in names:
        pieces.append(module.shared[name].definition("" if name in module.exported else linkage))
    for piece in pieces:  # which grows meanwhile
        for name in sorted(set(piece.references) - included):
            included.add(name)
            shared = module.shared.get(name)
            if shared is None:
                pieces.append(module.private[name])
            elif effort > Effort.GLUE and shared.is_function and shared.size <= INLINE_SIZE:
                pieces.append(shared.definition("available_externally hidden"))
            else:
                pieces.append(Piece(shared.declaration))

    lines = [piece.text for piece in pieces]
    flags = PIE_FLAGS[:] if module.target.is_pie else []
    if compile_units := [unit for unit in module.compile_units if unit in included]:
        lines.append(f"!llvm.dbg.cu = !{{{', '.join(compile_units)}}}")
        flags += DEBUG_FLAGS
    numbered = {f"!{number}": flag for number, flag in enumerate(flags, FIRST_FLAG_NUMBER)}
    lines += (f"{number} = {flag}" for number, flag in numbered.items())
    lines.append(f"!llvm.module.flags = !{{{', '.join(numbered)}}}\n")
    return Unit(module.target, "\n".join(lines), effort, start)


def start_marker(module: Module, symbol: str) -> Piece:
    """Return an empty function. LLVM keeps functions in their order, so it comes first."""
    head = f'define hidden void {symbol}() nounwind section "{CODE_SECTION}"'
    if not (scope := module.start_scope):
        return Piece(f"{head} {{ ret void }}")
    body = f"{{ ret void, !dbg !DILocation(line: 1, scope: {scope}) }}"
    return Piece(f"{head} !dbg {scope} {body}", [scope])
