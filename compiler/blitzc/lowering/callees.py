"""The IR functions that stand for commands."""

from blitzc.commands import Binding, Command
from blitzc.datatypes import STRING, VOID
from blitzc.lowering.layout import ir_type, path_text
from blitzc.lowering.module import Module

# A command neither calls Blitz code nor sees its variables.
ATTRIBUTES = "nounwind nocallback nosync"


def command_symbol(module: Module, command: Command, *, inline: bool) -> str:
    """Return the function to call, which borrows strings and returns an owned one."""
    if command.binding:
        return userlib_symbol(module, command, command.binding)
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


def userlib_symbol(module: Module, command: Command, binding: Binding) -> str:
    """Return a function that finds the library's on first use, and converts strings for it."""
    symbol, cache = f"@userlib.call.{command.name}", f"@userlib.found.{command.name}"
    if symbol in module.private:
        return symbol
    texts = (command.name, binding.library, binding.symbol, path_text(binding.decls_folder))
    where = ", ".join(f"ptr {module.c_string(text)}" for text in texts)
    code = [f"%function = call ptr @userlib.function(ptr {cache}, {where})"]
    parameters, arguments, clean_up = [], [], []
    for index, parameter in enumerate(command.parameters):
        parameters.append(f"{ir_type(parameter.type)} %{index}")
        arguments.append(f"ptr %text{index}" if parameter.type is STRING else parameters[-1])
        if parameter.type is STRING:
            code.append(f"%text{index} = call ptr @bb_userlib_text(ptr %{index})")
            clean_up.append(f"call void @bb_free(ptr %text{index})")

    result = ir_type(command.result)
    call = f"call {result} %function({', '.join(arguments)}) nounwind"
    if command.result is STRING:
        code += [f"%text = {call}", "%r = call ptr @bb_userlib_string(ptr %text)"]
    else:
        code.append(call if command.result is VOID else f"%r = {call}")
    code += [*clean_up, "ret void" if command.result is VOID else f"ret {result} %r"]
    module.variable(cache, "ptr", "null")
    head = f"define internal {result} {symbol}({', '.join(parameters)}) nounwind {{\nentry:"
    module.private[symbol] = "\n  ".join([head, *code]) + "\n}"
    return symbol
