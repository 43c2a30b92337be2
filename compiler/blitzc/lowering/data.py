"""The program's static data: globals, arrays, Types, Data, and what the runtime is told."""

import struct
from collections.abc import Iterable

from blitzc import typed
from blitzc.datatypes import Struct, Vector
from blitzc.lowering import layout
from blitzc.lowering.emitter import Context
from blitzc.lowering.module import Module


def array_of(kind: str, items: Iterable[str]) -> tuple[str, str]:
    """Return the type and the value of an array constant."""
    listed = [f"{kind} {item}" for item in items]
    return f"[{len(listed)} x {kind}]", f"[{', '.join(listed)}]" if listed else "zeroinitializer"


def define_data(context: Context, installation: Iterable[str]) -> None:
    program, module, sources = context.program, context.module, context.sources
    for variable in program.globals:
        define_global(context, variable)
    for array in program.arrays:
        define_array(context, array)
    for each in program.structs:
        define_type(context, each)
    if context.debug_info:
        context.debug_info.finish_globals()
    for function in (program.main, *program.functions):
        line = sources.program_line(function.position)
        module.variable(layout.line_symbol(function), "i32", str(line), "constant")

    items = (data_item(module, item) for item in program.data)
    module.export("@bb_data", *array_of("{i32, i32, ptr}", items))
    module.export("@bb_data_count", "i32", str(len(program.data)))
    files = [
        f"{{ptr {module.c_string(layout.path_text(file.path))}, i32 {file.lines_before}}}"
        for file in sources.files
    ]
    module.export("@bb_source_files", *array_of("{ptr, i32}", [*files, "zeroinitializer"]))
    module.export("@bb_debug", "i8", "1" if context.debug_info else "0")
    module.export("@bb_encoding", "ptr", module.c_string(sources.encoding))
    paths = (module.c_string(layout.path_text(path)) for path in installation)
    module.export("@bb_installation", *array_of("ptr", paths))


def define_global(context: Context, variable: typed.Variable) -> None:
    symbol, kind = layout.global_symbol(variable), variable.type
    debug = context.debug_info.global_(variable) if context.debug_info else ""
    if isinstance(kind, Vector):
        storage = f"[{layout.padded_length(kind)} x {layout.ir_type(kind.element)}]"
        context.module.variable(f"{symbol}.items", storage, "zeroinitializer")
        first = f"getelementptr (i8, ptr {symbol}.items, i64 {layout.slack_size(kind)})"
        context.module.variable(symbol, "ptr", first + debug, "constant")
    else:
        context.module.variable(symbol, layout.ir_type(kind), "zeroinitializer" + debug)


def define_array(context: Context, array: typed.Array) -> None:
    module = context.module
    debug = context.debug_info.global_(array) if context.debug_info else ""
    module.variable(layout.elements_symbol(array), "ptr", layout.ARRAY_UNSET + debug)
    module.variable(layout.block_symbol(array), "{ptr, i64}", "zeroinitializer")
    for dimension in range(len(array.lengths)):
        module.variable(layout.length_symbol(array, dimension), "i64", "0")


def define_type(context: Context, each: Struct) -> None:
    symbol, fields = layout.type_symbol(each), context.fields[each]
    items = []
    for (_, kind), offset in fields.offsets.items():
        element, length = kind, 0
        if isinstance(kind, Vector):
            element, length = kind.element, layout.padded_length(kind)
        items.append(f"{{i32 {layout.value_kind(element)}, i32 {length}, i64 {offset}}}")
    context.module.variable(f"{symbol}.fields", *array_of("{i32, i32, i64}", items), "constant")
    context.module.variable(
        symbol,
        "{[4 x ptr], ptr, i64, i32}",
        f"{{[4 x ptr] zeroinitializer, ptr {symbol}.fields, i64 {fields.size}, i32 {len(items)}}}",
    )


def data_item(module: Module, item: typed.Constant) -> str:
    value, bits, string = item.value, 0, "null"
    if isinstance(value, str):
        string = module.string(value)
    else:
        (bits,) = struct.unpack("i", struct.pack("f" if isinstance(value, float) else "i", value))
    return f"{{i32 {layout.value_kind(item.type)}, i32 {bits}, ptr {string}}}"
