"""The typed tree to LLVM IR."""

from collections.abc import Iterable

from blitzc import typed
from blitzc.diagnostics import InternalError
from blitzc.lowering import layout, locations
from blitzc.lowering.data import define_data
from blitzc.lowering.emitter import Context
from blitzc.lowering.functions import FunctionLowering
from blitzc.lowering.module import Module
from blitzc.platform import Target
from blitzc.source import Sources


def lower(
    program: typed.Program,
    sources: Sources,
    target: Target,
    installation: Iterable[str],
    *,
    debug: bool,
    profile: bool,
) -> Module:
    """`installation` is the paths of a BBInstallation."""
    context = Context(program, sources, Module(target, debug=debug), debug=debug, profile=profile)
    if not debug:
        locations.begin(context.module)
        context.module.start_scope = locations.scope(context.module, "start", "blitz")
    define_data(context, installation)
    for function in (program.main, *program.functions):
        lowering = FunctionLowering(context, function)
        try:
            lowering.define()
        except (AssertionError, LookupError, TypeError, AttributeError) as error:
            raise InternalError(sources.place(lowering.position)) from error
    context.module.exported.add(layout.function_symbol(program.main))
    return context.module
