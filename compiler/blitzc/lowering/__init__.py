"""The typed tree to LLVM IR.

ir, module, builder                         IR itself
abi, runtime, layout, callees, userlibs     the runtime's side, as include/blitz declares it
functions, statements, expressions, places  Blitz code, from the whole to its parts
data, debuginfo, locations, profiling       all else that a program holds
"""

from collections.abc import Mapping

from blitzc import typed
from blitzc.diagnostics import InternalError
from blitzc.lowering import layout, locations
from blitzc.lowering.context import Context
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
    *,
    debug: bool,
    profile: bool,
) -> Module:
    """`installation` has the fields of a BBInstallation."""
    module = Module(target, has_host=bool(installation["libpython"]))
    add_runtime(module)
    context = Context(program, sources, module, debug=debug, profile=profile)
    if not debug:
        locations.begin_release_build(module)
    define_data(context, installation)
    functions = (program.main, *program.functions)
    module.signatures |= {layout.function_symbol(each): signature_of(each) for each in functions}
    for function in functions:
        lowering = FunctionLowering(context, function)
        try:
            lowering.define()
        except (AssertionError, LookupError, TypeError, AttributeError) as error:
            raise InternalError(sources.place(lowering.locator.position)) from error
    module.exported.add(layout.function_symbol(program.main))
    return module
