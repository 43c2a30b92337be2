"""IR to machine code. No other module calls llvmlite.

LLVM's options are no stable interface, and neither is the order of what it writes. So llvmlite is
pinned to one release, and tests/compiler/test_backend.py has a test for each thing that we assume.
"""

from functools import cache
from typing import Any

import llvmlite.binding as llvm

from blitzc.code_map import CodeMap, map_code
from blitzc.dwarf import LineTable, read_line_table
from blitzc.lowering.module import CODE_SECTION, Effort
from blitzc.platform import Target
from blitzc.units import Unit

# Carrying a loaded value from one pass of a loop to the next costs more in shuffles, once the loop
# is vectorised, than loading it again.
OPTIONS = ["-enable-load-in-loop-pre=false"]
# An instruction that has lost its line is not to pass for part of the line before.
OPTIONS += ["-use-unknown-locations=Enable"]
# The Skylake family decodes a loop anew on each pass if one of its jumps touches such a boundary.
# Avoiding that takes time with the square of a function's length, so glue goes without.
BRANCH_ALIGNMENT = "-x86-branches-within-32B-boundaries"
WHOLE_NAMES = "-non-global-value-max-name-size=-1"  # LLVM would refuse a very long one
LEVELS = {Effort.NONE: 0, Effort.CALLS: 0, Effort.GLUE: 1, Effort.STRAIGHT_CODE: 1, Effort.FULL: 2}
# The baseline, so that executables run anywhere. Without this name, LLVM tunes for the Pentium.
PROCESSORS = {"x86_64": "x86-64"}


@cache
def target_machine(target: Target, level: int) -> Any:
    llvm.initialize_all_targets()
    llvm.initialize_all_asmprinters()
    for option in [*OPTIONS, WHOLE_NAMES]:
        llvm.set_option("blitzc", option)
    return llvm.Target.from_triple(target.triple).create_target_machine(
        PROCESSORS.get(target.architecture, ""),
        opt=level,
        reloc="pic" if target.is_pie else "default",
        codemodel=target.code_model,
    )


def load(unit: Unit) -> Any:
    machine = target_machine(unit.target, LEVELS[unit.effort])
    header = f'target triple = "{machine.triple}"\ntarget datalayout = "{machine.target_data}"\n'
    module = llvm.parse_assembly(header + unit.ir, llvm.create_context())
    module.name = "blitz"
    module.verify()
    if unit.effort:
        options = llvm.create_pipeline_tuning_options(speed_level=max(LEVELS[unit.effort], 1))
        options.slp_vectorization = unit.effort is Effort.FULL
        builder = llvm.create_pass_builder(machine, options)
        passes = passes_for_glue() if unit.effort <= Effort.GLUE else builder.getModulePassManager()
        passes.run(module, builder)
    return module


def passes_for_glue() -> Any:
    passes = llvm.create_new_module_pass_manager()
    passes.add_sroa_pass()
    passes.add_always_inliner_pass()
    passes.add_global_dead_code_eliminate_pass()
    passes.add_simplify_cfg_pass()
    return passes


def final_ir(unit: Unit) -> str:
    return str(load(unit))


def object_code(unit: Unit) -> tuple[bytes, CodeMap]:
    machine = target_machine(unit.target, LEVELS[unit.effort])
    llvm.set_option("blitzc", f"{BRANCH_ALIGNMENT}={str(unit.effort > Effort.GLUE).lower()}")
    code = bytes(machine.emit_object(load(unit)))
    size, table = 0, LineTable([], [])
    for section in llvm.ObjectFileRef.from_data(code).sections():
        if section.name() == CODE_SECTION.encode():
            size = section.size()
        elif section.name() == b".debug_line" and unit.effort:
            table = read_line_table(section.data())
    return code, map_code(size, table)
