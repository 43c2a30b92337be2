"""IR to machine code. No other module calls llvmlite.

LLVM's options are no stable interface, and neither is the order of what it writes. So llvmlite is
pinned to one release, and tests/compiler/test_backend.py has a test for each thing that we assume.
"""

from functools import cache
from typing import Any

import llvmlite.binding as llvm

from blitzc.code_map import CodeMap, map_code
from blitzc.dwarf import LineTable, read_line_table
from blitzc.lowering.module import CODE_SECTION
from blitzc.platform import Target
from blitzc.units import FULL, Unit

# Carrying a loaded value from one pass of a loop to the next costs more in shuffles, once the loop
# is vectorised, than loading it again.
OPTIONS = ["-enable-load-in-loop-pre=false"]
# An instruction that has lost its line is not to pass for part of the line before.
OPTIONS += ["-use-unknown-locations=Enable"]
# The Skylake family decodes a loop anew on each pass if one of its jumps touches such a boundary.
ARCHITECTURE_OPTIONS = {"x86_64": ["-x86-branches-within-32B-boundaries"]}
# The baseline, so that executables run anywhere. Without this name, LLVM tunes for the Pentium.
PROCESSORS = {"x86_64": "x86-64"}


@cache
def target_machine(target: Target, level: int) -> Any:
    llvm.initialize_all_targets()
    llvm.initialize_all_asmprinters()
    for option in OPTIONS + ARCHITECTURE_OPTIONS.get(target.architecture, []):
        llvm.set_option("blitzc", option)
    return llvm.Target.from_triple(target.triple).create_target_machine(
        PROCESSORS.get(target.architecture, ""),
        opt=level,
        reloc="pic" if target.is_pie else "default",
        codemodel="small",
    )


def load(unit: Unit) -> Any:
    machine = target_machine(unit.target, unit.level)
    header = f'target triple = "{machine.triple}"\ntarget datalayout = "{machine.target_data}"\n'
    module = llvm.parse_assembly(header + unit.ir, llvm.create_context())
    module.name = "blitz"
    module.verify()
    if unit.level:
        options = llvm.create_pipeline_tuning_options(speed_level=unit.level)
        options.slp_vectorization = unit.level == FULL
        builder = llvm.create_pass_builder(machine, options)
        builder.getModulePassManager().run(module, builder)
    return module


def final_ir(unit: Unit) -> str:
    return str(load(unit))


def object_code(unit: Unit) -> tuple[bytes, CodeMap]:
    code = bytes(target_machine(unit.target, unit.level).emit_object(load(unit)))
    size, table = 0, LineTable([], [])
    for section in llvm.ObjectFileRef.from_data(code).sections():
        if section.name() == CODE_SECTION.encode():
            size = section.size()
        elif section.name() == b".debug_line" and unit.level:
            table = read_line_table(section.data())
    return code, map_code(size, table)
