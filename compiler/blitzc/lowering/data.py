"""The program's static data: globals, arrays, Types, Data, and what the runtime is told."""

import struct
from collections.abc import Mapping

from blitznative.constants import BB_ARRAY_UNSET_BIT

from blitzc import typed
from blitzc.datatypes import INT, LONG, Struct, Vector, promoted
from blitzc.lowering import abi, ir, layout, watching
from blitzc.lowering.context import Context
from blitzc.lowering.ir import Value
from blitzc.lowering.module import Module
from blitzc.pragmas import ENTITY_OVERRIDES
from blitzc.source import Sources
from blitzc.userlibs import stand_in_of

ARRAY_UNSET = Value("ptr", f"inttoptr (i64 {1 << BB_ARRAY_UNSET_BIT} to ptr)")


def define_data(context: Context, installation: Mapping[str, str]) -> None:
    program, module, sources = context.program, context.module, context.sources
    for variable in program.globals:
        define_global(context, variable)
    for array in program.arrays:
        define_array(context, array)
    for each in program.structs:
        define_type(context, each)
    if context.debug_info:
        places = ir.array("ptr", [*map(ir.named, layout.places_for_debugger(program))])
        described = context.debug_info.global_(typed.Variable(INT, layout.PLACES, 0))
        module.exported.add(
            module.variable(f"@{layout.PLACES}", places, "constant", described).text
        )
        context.debug_info.finish_globals()
    if not context.keeps_frames:
        for function in (program.main, *program.functions):
            line = ir.integer(context.line_of(function.position))
            module.variable(layout.line_symbol(function), line, "constant")
    for function in program.functions if context.watch else ():
        watching.define_body_variable(module, function)

    items = [data_item(module, item) for item in program.data]
    module.export("@bb_data", abi.array("BBData", items))
    module.export("@bb_data_count", ir.integer(len(items), abi.type_of("bb_data_count")))
    files = [
        abi.struct(
            "BBSourceFile",
            name=module.c_string(layout.path_text(file.path)),
            lines_before=file.lines_before,
        )
        for file in sources.files
    ]
    module.export("@bb_source_files", abi.array("BBSourceFile", files, ends_with_zero=True))
    for name, flag in {"bb_debug": context.debug, **flags_of(program, sources)}.items():
        module.export(f"@{name}", ir.integer(int(flag), abi.type_of(name)))
    module.export("@bb_encoding", module.c_string(sources.encoding))
    paths = {key: module.c_string(layout.path_text(path)) for key, path in installation.items()}
    module.export("@bb_installation", abi.struct("BBInstallation", **paths))


def flags_of(program: typed.Program, sources: Sources) -> dict[str, bool]:
    """Return the constants of include/blitz/program.h that follow from the source."""
    return {
        "bb_is_tss": sources.is_tss,
        "bb_is_for_blitz3d": sources.is_tss or any(map(stand_in_of, program.commands.values())),
        "bb_entities_override": ENTITY_OVERRIDES in program.pragmas,
        "bb_is_graphical": program.is_graphical,
        "bb_holds_undeclared_utf8": sources.first_undeclared_utf8() is not None,
    }


def define_global(context: Context, variable: typed.Variable) -> None:
    module, symbol, kind = context.module, layout.global_symbol(variable), variable.type
    debug = context.debug_info.global_(variable) if context.debug_info else None
    if isinstance(kind, Vector):
        storage = f"[{layout.padded_length(kind)} x {layout.ir_type(kind.element)}]"
        items = module.variable(f"{symbol}.items", ir.zero(storage))
        first = f"getelementptr (i8, {items}, i64 {layout.slack_size(kind)})"
        module.variable(symbol, Value("ptr", first, items.references), "constant", debug)
    else:
        module.variable(symbol, ir.zero(layout.ir_type(kind)), debug=debug)


def define_array(context: Context, array: typed.Array) -> None:
    module = context.module
    debug = context.debug_info.global_(array) if context.debug_info else None
    module.variable(layout.elements_symbol(array), ARRAY_UNSET, debug=debug)
    module.variable(layout.block_symbol(array), abi.struct("BBArrayBlock"))
    for dimension in range(len(array.lengths)):
        module.variable(layout.length_symbol(array, dimension), ir.zero("i64"))


def define_type(context: Context, each: Struct) -> None:
    module, symbol, fields = context.module, layout.type_symbol(each), context.fields[each]
    items = []
    for (_, kind), offset in fields.offsets.items():
        element, length = kind, 0
        if isinstance(kind, Vector):
            element, length = kind.element, layout.padded_length(kind)
        value_kind = layout.value_kind(element)
        items.append(abi.struct("BBField", kind=value_kind, vector_length=length, offset=offset))
    table = module.variable(f"{symbol}.fields", abi.array("BBField", items), "constant")
    described = abi.struct("BBType", fields=table, fields_size=fields.size, field_count=len(items))
    module.variable(symbol, described)


def data_item(module: Module, item: typed.Constant) -> Value:
    """The items of an array must all have one type, so a number is given by its bits."""
    value, kind = item.value, layout.value_kind(promoted(item.type))
    if isinstance(value, str):
        return abi.struct("BBData", kind=kind, as_string=module.string(value))
    is_wide = layout.size_of(item.type) == layout.size_of(LONG)
    if isinstance(value, float):
        real, integer = ("<d", "<q") if is_wide else ("<f", "<i")
        (value,) = struct.unpack(integer, struct.pack(real, value))
    assert value is not None
    if is_wide:
        return abi.struct(
            "BBData", kind=kind, as_string=Value("ptr", f"inttoptr (i64 {value} to ptr)")
        )
    return abi.struct("BBData", kind=kind, as_int=int(value))
