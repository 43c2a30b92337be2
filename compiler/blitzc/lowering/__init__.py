"""The typed tree to LLVM IR.

ir, module, builder, splitting              IR itself
abi, runtime, layout                        the runtime's side, as include/blitz declares it
callees, userlibs, mavless                  the functions that stand for commands
functions, statements, expressions, places  Blitz code, from the whole to its parts
arithmetic, intrinsics, order               operations, and the order of their operands
out_parameters                              Out and InOut
data, debuginfo, locations, profiling       all else that a program holds
reuse, watching                             what follows an edit
context                                     what all of these share
"""

from collections.abc import Mapping

from blitzc import typed
from blitzc.diagnostics import InternalError
from blitzc.lowering import layout, locations, reuse
from blitzc.lowering.context import Context, Mode
from blitzc.lowering.data import define_data
from blitzc.lowering.functions import FunctionLowering, signature_of
from blitzc.lowering.module import Module
from blitzc.lowering.runtime import add_runtime
from blitzc.platform import Target
from blitzc.source import Sources


def lower(
    program: typed.Program,
    sources: Sources,
    target: Target,
    installation: Mapping[str, str],
    mode: Mode,
    remembered: dict[str, reuse.Lowered] | None = None,
) -> Module:
    """`installation` has the fields of a BBInstallation.

    `remembered` has functions by their fingerprints, and is left with those of this program."""
    context = begin(program, sources, target, installation, mode)
    module = context.module
    if remembered is None:
        for function in (program.main, *program.functions):
            define(context, function)
        return module

    given = {*module.shared, *map(layout.function_symbol, program.functions)}
    for fingerprint in remembered.keys() - {each.fingerprint for each in program.functions}:
        del remembered[fingerprint]
    for lowered in remembered.values():  # first, so that new metadata keeps clear of their numbers
        module.private |= lowered.private
    define(context, program.main)
    for function in program.functions:
        if function.fingerprint in remembered:
            reuse.restore(context, function, remembered[function.fingerprint])
        else:
            own = define(context, function)
            remembered[function.fingerprint] = reuse.extract(context, function, own, given)
    return module


def begin(
    program: typed.Program,
    sources: Sources,
    target: Target,
    installation: Mapping[str, str],
    mode: Mode,
) -> Context:
    """Lower all but the code."""
    module = Module(target, has_host=bool(installation["libpython"]), is_patchable=mode.watch)
    add_runtime(module)
    context = Context(program, sources, module, mode)
    if not context.keeps_frames:
        locations.begin_release_build(module)
    define_data(context, installation)
    functions = (program.main, *program.functions)
    module.signatures |= {layout.function_symbol(each): signature_of(each) for each in functions}
    module.exported.add(layout.function_symbol(program.main))
    return context


def define(context: Context, function: typed.Function) -> list[str]:
    """Return the symbols of the IR functions that it has become."""
    lowering = FunctionLowering(context, function)
    try:
        lowering.define()
    except (AssertionError, LookupError, TypeError, AttributeError) as error:
        raise InternalError(context.sources.place(lowering.locator.position)) from error
    return lowering.published
