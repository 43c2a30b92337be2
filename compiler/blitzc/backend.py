"""IR to machine code, through llvmlite."""

from functools import cache
from typing import Any

import llvmlite.binding as llvm

from blitzc.code_map import CodeMap, map_code
from blitzc.dwarf import LineTable, read_line_table
from blitzc.units import FULL, Unit

# Carrying a loaded value from one pass of a loop to the next costs more in shuffles, once the loop
# is vectorised, than loading it again.
OPTIONS = ["-enable-load-in-loop-pre=false"]
# An instruction that has lost its line is not to pass for part of the line before.
OPTIONS += ["-use-unknown-locations=Enable"]
# The Skylake family decodes a loop anew on each pass if one of its jumps touches such a boundary.
X86_OPTIONS = ["-x86-branches-within-32B-boundaries"]


@cache
def target_machine(level: int) -> Any:
    """The processor is the architecture's baseline, so that executables run anywhere."""
    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    target = llvm.Target.from_default_triple()
    is_x86 = target.name == "x86-64"
    for option in OPTIONS + X86_OPTIONS if is_x86 else OPTIONS:
        llvm.set_option("blitzc", option)
    processor = "x86-64" if is_x86 else ""  # without that name, LLVM tunes for the first Pentium
    return target.create_target_machine(processor, opt=level, reloc="pic", codemodel="small")


def load(unit: Unit) -> Any:
    machine = target_machine(unit.level)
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
    code = bytes(target_machine(unit.level).emit_object(load(unit)))
    size, table = 0, LineTable([], [])
    for section in llvm.ObjectFileRef.from_data(code).sections():
        if section.name() == b"bbcode":
            size = section.size()
        elif section.name() == b".debug_line" and unit.level:
            table = read_line_table(section.data())
    return code, map_code(size, table)
