"""The IR functions that stand for commands."""

from blitzc.commands import Command
from blitzc.datatypes import DOUBLE, FLOAT, INT, LONG, UBYTE, UINT, ULONG, USHORT, VOID
from blitzc.lowering import ir, runtime
from blitzc.lowering.builder import LIKELY, Builder
from blitzc.lowering.layout import ir_type, parameters_of, size_of
from blitzc.lowering.module import Module, Signature
from blitzc.lowering.userlibs import define_userlib_call

ATTRIBUTES = f"{runtime.MAY_FAIL} {runtime.ALWAYS}"
# The type in which each Peek and Poke keeps its value in the bank.
CELLS = {"Byte": UBYTE, "Short": USHORT}
CELLS |= {kind.name: kind for kind in (INT, UINT, LONG, ULONG, FLOAT, DOUBLE)}
BANK_CELLS = {verb + noun: cell for verb in ("Peek", "Poke") for noun, cell in CELLS.items()}


def command_symbol(module: Module, command: Command, *, inline: bool) -> str:
    """Return the function to call, which borrows strings and returns an owned one."""
    symbol = f"@userlib.call.{command.name}" if command.binding else f"@bb_{command.name}"
    inlined = f"@inline.{command.name}"
    if symbol not in module.signatures:
        if command.binding:
            define_userlib_call(module, command, command.binding, symbol)
        elif command.kind == "PYTHON":
            define_python_call(module, command, symbol)
        else:
            kinds = [parameter.type for parameter in parameters_of(command)]
            module.declare(symbol, Signature(ir_type(command.result), kinds), ATTRIBUTES)
            if command.name in BANK_CELLS:
                define_bank_access(module, command, symbol, inlined)
    return inlined if inline and not command.binding and inlined in module.signatures else symbol


def is_slow(command: Command, symbol: str) -> bool:
    """Whether a call takes longer than the code around it commonly does."""
    return command.group != "maths" and not symbol.startswith("@inline.")


def define_python_call(module: Module, command: Command, symbol: str) -> None:
    builder, result, parameters = Builder(module), ir_type(command.result), parameters_of(command)
    cache = module.variable(f"@python.{command.name}", ir.NULL)
    group, name = module.c_string(f"commands.{command.group}"), module.c_string(command.name)
    function = builder.call("@host.function", cache, group, name)
    builder.return_(builder.call_address(result, function, parameters, f" {ATTRIBUTES}"))
    builder.define_private(symbol, result, parameters, f"noinline {runtime.WRAPPER}")


def define_bank_access(module: Module, command: Command, symbol: str, inlined: str) -> None:
    """An access within the bank is done in place, and any other by the command."""
    builder, result, parameters = Builder(module), ir_type(command.result), parameters_of(command)
    handle, offset = parameters[:2]
    cell, size = ir_type(BANK_CELLS[command.name]), size_of(BANK_CELLS[command.name])
    alias_class, unaligned = module.alias_class("bank bytes"), ", align 1"
    bank = builder.call("@bank.find", handle)
    address = builder.call("@bank.address", bank, offset)
    is_inside = builder.call("@bank.holds", bank, offset, ir.integer(size, "i64"))
    builder.branch(is_inside, "inside", "outside", LIKELY)

    builder.start("inside")
    if command.result is VOID:
        value = builder.convert("trunc", parameters[-1], cell)
        builder.store(value, address, alias_class, unaligned)
        builder.return_(ir.VOID)
    else:
        value = builder.load(cell, address, alias_class, unaligned)
        builder.return_(builder.convert("zext", value, result))

    builder.start("outside")
    # The command does not return from an error, but then nothing that follows matters.
    suffix = f" willreturn, !tbaa {alias_class.text}"
    builder.return_(builder.call(symbol, *parameters, suffix=suffix))
    builder.define_private(inlined, result, parameters, "alwaysinline")
