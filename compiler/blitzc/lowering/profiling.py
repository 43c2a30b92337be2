"""What a --profile build adds to a function. include/blitz/profile.h is the other half."""

from collections.abc import Iterator
from contextlib import contextmanager

from blitznative.constants import BB_PROFILE_ENGINE, BB_PROFILE_FUNCTIONS

from blitzc import typed
from blitzc.commands import Command
from blitzc.lowering import abi
from blitzc.lowering.builder import Builder
from blitzc.lowering.ir import Value
from blitzc.lowering.module import Module

CURRENT_ZONE = "@bb_profile_zone"


def zone(module: Module, owner: typed.Function | Command) -> Value:
    if isinstance(owner, Command):
        symbol, name, layer = f"@zone.command.{owner.name}", owner.name, BB_PROFILE_ENGINE
    else:
        symbol, layer = f"@zone.function.{owner.name}", BB_PROFILE_FUNCTIONS
        name = f"function {owner.name}" if owner.name else "the main program"
    described = abi.struct("BBProfileZone", name=module.c_string(name), layer=layer)
    return module.variable(symbol, described)


def start(builder: Builder, main: typed.Function) -> None:
    builder.call("@bb_profile_start", zone(builder.module, main))


def enter_zone(builder: Builder, owner: typed.Function | Command) -> None:
    entered = zone(builder.module, owner)
    builder.emit(f"store volatile {entered}, ptr {CURRENT_ZONE}", [entered.text, CURRENT_ZONE])


@contextmanager
def timing(
    builder: Builder, caller: typed.Function, callee: typed.Function | Command
) -> Iterator[None]:
    """Count the call that the block emits as the callee's time."""
    enter_zone(builder, callee)
    yield
    if isinstance(callee, Command) and callee.name == "Flip":
        builder.call("@bb_profile_end_frame")
    enter_zone(builder, caller)
