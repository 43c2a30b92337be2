"""The IR functions that stand for commands."""

from blitzc.commands import Binding, Command
from blitzc.datatypes import STRING, VOID
from blitzc.lowering.layout import ir_type, path_text
from blitzc.lowering.module import Module

# A command neither calls Blitz code nor sees its variables. Two calls stay two, since the address
# of one that fails tells its line.
ATTRIBUTES = "nomerge nounwind nocallback nosync"
# How each Peek and Poke keeps its value in the bank: the type there, and its size.
BANK_CELLS = {"Byte": ("i8", 1), "Short": ("i16", 2), "Int": ("i32", 4), "Float": ("float", 4)}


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
        if command.name[:4] in ("Peek", "Poke") and command.name[4:] in BANK_CELLS:
            define_bank_access(module, command)
    inlined = f"@inline.{command.name}"
    return inlined if inline and inlined in module.private else symbol


def define_python_call(module: Module, command: Command, symbol: str) -> None:
    result, cache = ir_type(command.result), f"@python.{command.name}"
    listed = ", ".join(f"{ir_type(p.type)} %{index}" for index, p in enumerate(command.parameters))
    group, name = module.c_string(f"commands.{command.group}"), module.c_string(command.name)
    call = f"call {result} %function({listed}) {ATTRIBUTES}"
    ending = f"{call}\n  ret void" if command.result is VOID else f"%r = {call}\n  ret {result} %r"
    module.variable(cache, "ptr", "null")
    module.private[
        symbol
    ] = f"""define internal {result} {symbol}({listed}) noinline nomerge uwtable nounwind {{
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
    call = f"call {result} %function({', '.join(arguments)}) nomerge nounwind"
    if command.result is STRING:
        code += [f"%text = {call}", "%r = call ptr @bb_userlib_string(ptr %text)"]
    else:
        code.append(call if command.result is VOID else f"%r = {call}")
    code += [*clean_up, "ret void" if command.result is VOID else f"ret {result} %r"]
    module.variable(cache, "ptr", "null")
    listed = ", ".join(parameters)
    head = f"define internal {result} {symbol}({listed}) nomerge uwtable nounwind {{\nentry:"
    module.private[symbol] = "\n  ".join([head, *code]) + "\n}"
    return symbol


def define_bank_access(module: Module, command: Command) -> None:
    """An access within the bank is done in place, and any other by the command."""
    name, result = command.name, ir_type(command.result)
    cell, size = BANK_CELLS[name[4:]]
    memory, listed = "ptr %address, align 1, !tbaa !7", "i32 %handle, i32 %offset"
    if command.result is VOID:
        kind = ir_type(command.parameters[-1].type)
        listed += f", {kind} %value"
        cast = "bitcast" if cell == kind else "trunc"
        inside = f"%cell = {cast} {kind} %value to {cell}\n  store {cell} %cell, {memory}"
    else:
        cast = "bitcast" if cell == result else "zext"
        inside = f"%cell = load {cell}, {memory}\n  %in = {cast} {cell} %cell to {result}"
    # The command does not return from an error, but then nothing that follows matters.
    outside = f"call {result} @bb_{name}({listed}) willreturn, !tbaa !7"
    if command.result is VOID:
        inside, outside = f"{inside}\n  ret void", f"{outside}\n  ret void"
    else:
        inside, outside = f"{inside}\n  ret {result} %in", f"%out = {outside}\n  ret {result} %out"
    symbol = f"@inline.{name}"
    module.private[symbol] = f"""define internal {result} {symbol}({listed}) alwaysinline {{
  %bank = call ptr @bank.find(i32 %handle)
  %address = call ptr @bank.address(ptr %bank, i32 %offset)
  %is_inside = call i1 @bank.holds(ptr %bank, i32 %offset, i64 {size})
  br i1 %is_inside, label %inside, label %outside, !prof !10
inside:
  {inside}
outside:
  {outside}
}}"""
