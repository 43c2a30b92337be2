"""DWARF, as LLVM metadata. It claims to be C, whose expressions every debugger knows."""

from itertools import count

from blitznative.abi import POINTER_SIZE

from blitzc import typed
from blitzc.datatypes import FLOAT, INT, STRING, Number, Struct, Type, Vector
from blitzc.lowering import abi, ir, layout
from blitzc.lowering.builder import Code
from blitzc.lowering.ir import Value, metadata, metadata_list, quoted
from blitzc.lowering.module import FIRST_DEBUG_NUMBER, Module, Piece
from blitzc.source import Sources


class DebugInfo:
    def __init__(
        self, module: Module, sources: Sources, fields: dict[Struct, layout.Fields]
    ) -> None:
        self.module = module
        self.sources = sources
        self.fields = fields
        self.numbers = count(FIRST_DEBUG_NUMBER)
        self.known: dict[str, Value] = {}
        self.types: dict[Type, Value] = {}
        self.subprograms: dict[typed.Function, Value] = {}
        self.locations: dict[tuple[Value, int], Value] = {}  # by scope and line
        self.globals: list[Value] = []
        self.code_unit = self.compile_unit()

    def add(self, node: Value) -> Value:
        """Give a node a number, which equal ones share."""
        if node.text not in self.known:
            self.known[node.text] = self.module.metadata(f"!{next(self.numbers)}", node)
        return self.known[node.text]

    def compile_unit(self, **contents: Value) -> Value:
        unit = metadata(
            "distinct !DICompileUnit",
            language="DW_LANG_C99",
            file=self.file(0),
            producer=quoted("blitzc"),
            emissionKind="FullDebug",
            **contents,
        )
        unit = self.add(unit)
        self.module.compile_units.append(unit.text)
        return unit

    def file(self, position: int) -> Value:
        path = self.sources.locate(position)[0].path.absolute()
        name, folder = (quoted(layout.path_text(part)) for part in (path.name, path.parent))
        return self.add(metadata("!DIFile", filename=name, directory=folder))

    def line(self, position: int) -> int:
        return self.sources.locate(position)[1]

    def subprogram(self, function: typed.Function) -> Value:
        if function not in self.subprograms:
            kinds = [function.result, *(parameter.type for parameter in function.parameters)]
            types = metadata_list([self.variable_type(kind) for kind in kinds])
            subprogram = metadata(
                "distinct !DISubprogram",
                name=quoted(function.name or "bb_main"),
                file=self.file(function.position),
                line=self.line(function.position),
                type=metadata("!DISubroutineType", types=types),
                scopeLine=self.line(function.position),
                flags="DIFlagPrototyped",
                spFlags="DISPFlagDefinition",
                unit=self.code_unit,
            )
            self.subprograms[function] = self.add(subprogram)
        return self.subprograms[function]

    def location(self, function: typed.Function, position: int) -> Value:
        scope = self.subprogram(function)
        file, line = self.sources.locate(position)
        if not file.start <= function.position < file.end:
            included = self.file(position)
            scope = self.add(
                metadata("!DILexicalBlockFile", scope=scope, file=included, discriminator=0)
            )
        if (scope, line) not in self.locations:
            self.locations[scope, line] = self.add(metadata("!DILocation", line=line, scope=scope))
        return self.locations[scope, line]

    def local(self, function: typed.Function, variable: typed.Variable, slot: Value) -> Code:
        """Return the line of IR that tells where a local is."""
        described = metadata(
            "!DILocalVariable",
            name=quoted(layout.name_for_debugger(variable.name)),
            arg=function.parameters.index(variable) + 1 if variable.is_parameter else 0,
            scope=self.subprogram(function),
            type=self.variable_type(variable.type),
        )
        described, location = self.add(described), self.location(function, function.position)
        line = f"    #dbg_declare({slot}, {described.text}, !DIExpression(), {location.text})"
        return Code([line], references=[*ir.references_of([slot, described, location])])

    def global_(self, entity: typed.Variable | typed.Array) -> Value:
        if isinstance(entity, typed.Array):
            kind = self.pointer(self.type(entity.element))
        else:
            kind = self.variable_type(entity.type)
        described = metadata(
            "distinct !DIGlobalVariable",
            name=quoted(layout.name_for_debugger(entity.name)),
            file=self.file(entity.position),
            line=self.line(entity.position),
            type=kind,
            isLocal="false",
            isDefinition="true",
        )
        expression = metadata(
            "!DIGlobalVariableExpression", var=self.add(described), expr="!DIExpression()"
        )
        self.globals.append(self.add(expression))
        return self.globals[-1]

    def finish_globals(self) -> None:
        """Globals have a compile unit of their own, which goes wherever they are defined."""
        if self.globals:
            unit, first = self.compile_unit(globals=metadata_list(self.globals)), self.globals[0]
            text, references = self.module.private[first.text]
            self.module.private[first.text] = Piece(text, [*references, unit.text])

    def variable_type(self, kind: Type) -> Value:
        """The slot of a `[]` array holds its address, which a debugger is to look through."""
        if isinstance(kind, Vector):
            return self.pointer(self.type(kind), "reference")
        return self.type(kind)

    def type(self, kind: Type) -> Value:
        if kind not in self.types:
            self.types[kind] = self.describe(kind)
        return self.types[kind]

    def describe(self, kind: Type) -> Value:
        if isinstance(kind, Struct):
            return self.object(kind)
        if isinstance(kind, Vector):
            return self.array(self.type(kind.element), kind.length, layout.size_of(kind.element))
        if kind is STRING:
            return self.string()
        if not isinstance(kind, Number):
            return Value("metadata", "null")
        name = kind.name.lower() if kind in (INT, FLOAT) else kind.name
        encoding = "float" if kind.is_real else "signed" if kind.is_signed else "unsigned"
        return self.basic(name, layout.size_of(kind), encoding)

    def string(self) -> Value:
        text = self.array(self.basic("char", 1, "signed_char"), 0, 1)
        members = [
            ("length", self.type(INT), abi.offset_of("BBString", "length")),
            ("text", text, abi.offset_of("BBString", "bytes")),
        ]
        return self.pointer(self.add(composite("String", members, abi.size_of("BBString"))))

    def object(self, struct: Struct) -> Value:
        number = f"!{next(self.numbers)}"
        # This comes first, since fields may refer to their own type.
        self.types[struct] = self.pointer(ir.named(number, "metadata"))
        fields, header = self.fields[struct], abi.size_of("BBObject")
        members = [
            (name, self.type(kind), header + offset + layout.slack_size(kind))
            for (name, kind), offset in fields.offsets.items()
        ]
        self.module.metadata(number, composite(struct.name, members, header + fields.size))
        return self.types[struct]

    def basic(self, name: str, size: int, encoding: str) -> Value:
        encoding = f"DW_ATE_{encoding}"
        return self.add(
            metadata("!DIBasicType", name=quoted(name), size=8 * size, encoding=encoding)
        )

    def array(self, element: Value, length: int, element_size: int) -> Value:
        described = metadata(
            "!DICompositeType",
            tag="DW_TAG_array_type",
            baseType=element,
            size=8 * length * element_size,
            elements=metadata_list([metadata("!DISubrange", count=length)]),
        )
        return self.add(described)

    def pointer(self, target: Value, tag: str = "pointer") -> Value:
        tag = f"DW_TAG_{tag}_type"
        return self.add(metadata("!DIDerivedType", tag=tag, baseType=target, size=8 * POINTER_SIZE))


def composite(name: str, members: list[tuple[str, Value, int]], size: int) -> Value:
    """A member is a name, a type and an offset."""
    elements = [
        metadata("!DIDerivedType", tag="DW_TAG_member", name=quoted(n), baseType=t, offset=8 * at)
        for n, t, at in members
    ]
    return metadata(
        "!DICompositeType",
        tag="DW_TAG_structure_type",
        name=quoted(name),
        size=8 * size,
        elements=metadata_list(elements),
    )
