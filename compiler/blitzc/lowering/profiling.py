"""What a --profile build adds to a function. include/blitz/profile.h is the other half."""

from collections.abc import Iterator
from contextlib import contextmanager

from blitzc import typed
from blitzc.commands import Command
from blitzc.lowering.emitter import Emitter
from blitzc.lowering.module import Module

FUNCTIONS_LAYER, ENGINE_LAYER = 0, 1
DECLARATIONS = {
    "@bb_profile_zone": "@bb_profile_zone = external global ptr",
    "@bb_profile_start": "declare void @bb_profile_start(ptr) nounwind",
    "@bb_profile_end_frame": "declare void @bb_profile_end_frame() nounwind",
}


def zone(module: Module, owner: typed.Function | Command) -> str:
    if isinstance(owner, Command):
        symbol, name, layer = f"@zone.command.{owner.name}", owner.name, ENGINE_LAYER
    else:
        symbol, layer = f"@zone.function.{owner.name}", FUNCTIONS_LAYER
        name = f"function {owner.name}" if owner.name else "the main program"
    module.variable(
        symbol,
        "{ptr, i32, i8, i64, i64}",
        f"{{ptr {module.c_string(name)}, i32 {layer}, i8 0, i64 0, i64 0}}",
    )
    return symbol


def start(main: Emitter) -> None:
    main.module.private.update(DECLARATIONS)
    main.emit(f"call void @bb_profile_start(ptr {zone(main.module, main.function)})")


@contextmanager
def timing(caller: Emitter, callee: typed.Function | Command) -> Iterator[None]:
    """Count the call that the block emits as the callee's time."""
    caller.emit(f"store volatile ptr {zone(caller.module, callee)}, ptr @bb_profile_zone")
    yield
    if isinstance(callee, Command) and callee.name == "Flip":
        caller.emit("call void @bb_profile_end_frame()")
    caller.emit(f"store volatile ptr {zone(caller.module, caller.function)}, ptr @bb_profile_zone")
