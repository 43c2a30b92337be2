"""The IR functions that stand for commands."""

from blitzc.commands import Command
from blitzc.datatypes import VOID
from blitzc.lowering.layout import ir_type
from blitzc.lowering.module import Module

# A command neither calls Blitz code nor sees its variables.
ATTRIBUTES = "nounwind nocallback nosync"


def command_symbol(module: Module, command: Command, *, inline: bool) -> str:
    """Return the function to call, which borrows strings and returns an owned one."""
    symbol = f"@bb_{command.name}"
    if symbol not in module.private:
        if command.kind == "PYTHON":
            define_python_call(module, command, symbol)
        else:
            kinds = ", ".join(ir_type(parameter.type) for parameter in command.parameters)
            result = ir_type(command.result)
            module.private[symbol] = f"declare {result} {symbol}({kinds}) {ATTRIBUTES}"
    inlined = f"@inline.{command.name}"
    return inlined if inline and inlined in module.private else symbol


def define_python_call(module: Module, command: Command, symbol: str) -> None:
    result, cache = ir_type(command.result), f"@python.{command.name}"
    listed = ", ".join(f"{ir_type(p.type)} %{index}" for index, p in enumerate(command.parameters))
    group, name = module.c_string(f"commands.{command.group}"), module.c_string(command.name)
    call = f"call {result} %function({listed}) {ATTRIBUTES}"
    ending = f"{call}\n  ret void" if command.result is VOID else f"%r = {call}\n  ret {result} %r"
    module.variable(cache, "ptr", "null")
    module.private[symbol] = f"""define internal {result} {symbol}({listed}) noinline nounwind {{
entry:
  %function = call ptr @host.function(ptr {cache}, ptr {group}, ptr {name})
  {ending}
}}"""
