"""The IR functions that stand for those of .decls files. Each finds its function on first use."""

from collections.abc import Callable
from pathlib import Path

from blitzc.commands import Binding, Command
from blitzc.datatypes import ADDRESS, HALF, STRING, Number, Type, promoted
from blitzc.lowering import arithmetic, ir, runtime
from blitzc.lowering.builder import LIKELY, Builder
from blitzc.lowering.ir import Value
from blitzc.lowering.layout import ir_type, parameters_of, path_text
from blitzc.lowering.module import Module, digest
from blitzc.userlibs import stand_in_of

CALL_ATTRIBUTES = f" {runtime.MAY_FAIL} nounwind"
C_HALF = "half"  # C's _Float16


def bank_or_object(builder: Builder, value: Value) -> Value:
    """Its bytes are looked up last, since a later argument may resize or free it."""
    kind, index = ir_type(ADDRESS), int(value.type == "ptr")
    return builder.compute(kind, f"insertvalue {kind} zeroinitializer, {value}, {index}")


def define_userlib_call(module: Module, command: Command, binding: Binding, symbol: str) -> None:
    builder = Builder(module)
    if module.has_host and (stand_in := stand_in_of(command)):
        texts = map(module.c_string, (binding.library, path_text(binding.decls_folder)))
        answer = module.variable(symbol_for("supplied", command), ir.integer(-1))
        builder.branch(builder.call("@userlib.is_supplied", answer, *texts), "library", "stand_in")
        builder.start("stand_in")
        call_python(builder, command, stand_in.dll, stand_in.function)
        builder.start("library")
    if binding.is_python:
        call_python(builder, command, binding.library, binding.symbol, binding.decls_folder)
    else:
        call_library(builder, command, binding)
    builder.define_private(symbol, ir_type(command.result), parameters_of(command), runtime.WRAPPER)


def call_library(builder: Builder, command: Command, binding: Binding) -> None:
    texts = (command.name, binding.library, binding.symbol, path_text(binding.decls_folder))
    function = remembered(
        builder,
        symbol_for("found", command),
        lambda: builder.call("@bb_userlib_function", *map(builder.module.c_string, texts)),
    )
    arguments, copies = [], []
    for value, parameter in zip(parameters_of(command), command.parameters, strict=True):
        if parameter.type is STRING:
            copies.append(builder.call("@bb_userlib_text", value))
            arguments.append(copies[-1])
        elif parameter.type is ADDRESS:
            arguments.append(builder.call("@bb_userlib_bytes", *members_of(builder, value)))
        elif parameter.type is HALF:
            arguments.append(builder.convert("bitcast", value, C_HALF))
        else:
            arguments.append(recast(builder, value, parameter.type, promoted(parameter.type)))
    result = C_HALF if command.result is HALF else ir_type(command.result)
    returned = builder.call_address(result, function, arguments, CALL_ATTRIBUTES)
    returned = builder.convert("bitcast", returned, ir_type(command.result))
    if command.result is STRING:
        returned = builder.call("@bb_userlib_string", returned)
    for copy in copies:
        builder.call("@bb_free", copy)
    builder.return_(returned)


def call_python(
    builder: Builder, command: Command, module: str, name: str, folder: Path | str = ""
) -> None:
    """See bb_find_userlib_function for the calling convention."""
    kinds = [command.result, *(parameter.type for parameter in command.parameters)]
    assert command.binding
    tagged = zip(kinds, command.binding.object_tags, strict=True)
    sigils = ",".join(f".{tag}" if tag else promoted(kind).sigil for kind, tag in tagged)
    texts = (command.name, module, name, sigils, path_text(folder))
    function = remembered(
        builder,
        symbol_for("python", command),
        lambda: builder.call("@bb_userlib_python_function", *map(builder.module.c_string, texts)),
    )
    arguments = []
    for value, parameter in zip(parameters_of(command), command.parameters, strict=True):
        if parameter.type is ADDRESS:
            members = members_of(builder, value)
            arguments.append(builder.call("@bb_userlib_bytes", *members))
            arguments.append(builder.call("@bb_userlib_size", *members))
        else:
            arguments.append(recast(builder, value, parameter.type, promoted(parameter.type)))
    result = promoted(command.result)
    returned = builder.call_address(ir_type(result), function, arguments, CALL_ATTRIBUTES)
    builder.return_(recast(builder, returned, result, command.result))


def recast(builder: Builder, value: Value, source: Type, kind: Type) -> Value:
    if isinstance(source, Number) and isinstance(kind, Number):
        return arithmetic.convert(builder, value, source, kind)
    return value


def members_of(builder: Builder, value: Value) -> list[Value]:
    members = enumerate(("i32", "ptr"))
    return [builder.compute(kind, f"extractvalue {value}, {index}") for index, kind in members]


def symbol_for(purpose: str, command: Command) -> str:
    """Each declaration has its own variables, since a --watch patch may bring a changed one."""
    declaration = ascii((command.signature(), command.binding))
    return f"@userlib.{purpose}.{command.name}.{digest(declaration)}"


def remembered(builder: Builder, symbol: str, find: Callable[[], Value]) -> Value:
    """Return the address that `find` gave when this code first ran."""
    variable = builder.module.variable(symbol, ir.NULL)
    first, known = builder.new_label(), builder.new_label()
    is_known = builder.compare("icmp ne", builder.load("ptr", variable), ir.NULL)
    builder.branch(is_known, known, first, LIKELY)
    builder.start(first)
    builder.store(find(), variable)
    builder.enter(known)
    return builder.load("ptr", variable)
