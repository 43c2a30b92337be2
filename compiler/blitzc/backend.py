"""IR to machine code, through llvmlite."""

from functools import cache
from typing import Any

import llvmlite.binding as llvm


@cache
def target_machine(*, optimise: bool) -> Any:
    """The processor is the architecture's baseline, so that executables run anywhere."""
    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    target = llvm.Target.from_default_triple()
    return target.create_target_machine(opt=2 if optimise else 0, reloc="pic", codemodel="small")


def load(ir: str, *, optimise: bool) -> Any:
    machine = target_machine(optimise=optimise)
    header = f'target triple = "{machine.triple}"\ntarget datalayout = "{machine.target_data}"\n'
    module = llvm.parse_assembly(header + ir, llvm.create_context())
    module.name = "blitz"
    module.verify()
    if optimise:
        options = llvm.create_pipeline_tuning_options(speed_level=2)
        options.slp_vectorization = True
        builder = llvm.create_pass_builder(machine, options)
        builder.getModulePassManager().run(module, builder)
    return module


def final_ir(ir: str, *, optimise: bool) -> str:
    return str(load(ir, optimise=optimise))


def object_code(ir: str, optimise: bool) -> bytes:
    return bytes(target_machine(optimise=optimise).emit_object(load(ir, optimise=optimise)))
