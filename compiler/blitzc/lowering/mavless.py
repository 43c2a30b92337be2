"""MavLess, a fork of Blitz3D, skips a 3D command with a bad handle. Its games count on that."""

from blitzc.commands import Command
from blitzc.datatypes import STRING, VOID
from blitzc.lowering import ir, runtime
from blitzc.lowering.builder import LIKELY, Builder
from blitzc.lowering.layout import ir_type, parameters_of
from blitzc.lowering.module import Module
from blitznative import constants

KINDS = {
    "BBBrushHandle": constants.BB_KIND_BRUSH,
    "BBEntityHandle": constants.BB_KIND_ENTITY,
    "BBSurfaceHandle": constants.BB_KIND_SURFACE,
    "BBTextureHandle": constants.BB_KIND_TEXTURE,
}


def needed_handles(command: Command) -> list[tuple[int, int]]:
    """Return the index and kind of what the command works on, and of others of that kind."""
    if command.is_extension or not command.c_types or command.c_types[0] not in KINDS:
        return []
    pairs = enumerate(zip(command.c_types, command.parameters, strict=True))
    return [
        (index, KINDS[c_type])
        for index, (c_type, parameter) in pairs
        if c_type == command.c_types[0] and parameter.default is None and parameter.name != "parent"
    ]


def forgiving(module: Module, command: Command, symbol: str) -> str:
    """Return a function that calls `symbol` if the handles are live, and else gives 0 or ""."""
    wrapper = f"@forgiving.{command.name}"
    if wrapper in module.signatures:
        return wrapper
    if not (handles := needed_handles(command)):
        return symbol
    builder, parameters = Builder(module), parameters_of(command)
    name, result = module.c_string(command.name), ir_type(command.result)
    for index, kind in handles:
        is_live = builder.call("@bb_handle_expect", parameters[index], ir.integer(kind), name)
        builder.branch(
            builder.compare("icmp ne", is_live, ir.integer(0)), f"live{index}", "skip", LIKELY
        )
        builder.start(f"live{index}")
    builder.return_(builder.call(symbol, *parameters))
    builder.start("skip")
    if command.result is STRING:
        builder.return_(builder.call("@bb_userlib_string", ir.NULL))
    else:
        builder.return_(ir.VOID if command.result is VOID else ir.zero(result))
    builder.define_private(wrapper, result, parameters, f"noinline {runtime.WRAPPER}")
    return wrapper
