"""IR to machine code, through llvmlite."""

from functools import cache
from typing import Any

import llvmlite.binding as llvm

from blitzc.units import FULL, Unit


@cache
def target_machine(level: int) -> Any:
    """The processor is the architecture's baseline, so that executables run anywhere."""
    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    target = llvm.Target.from_default_triple()
    return target.create_target_machine(opt=level, reloc="pic", codemodel="small")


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


def object_code(unit: Unit) -> bytes:
    return bytes(target_machine(unit.level).emit_object(load(unit)))
