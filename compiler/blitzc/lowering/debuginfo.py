"""DWARF, as LLVM metadata. It claims to be C, whose expressions every debugger knows."""

from itertools import count

from blitzc import typed
from blitzc.datatypes import FLOAT, INT, STRING, VOID, Struct, Type, Vector
from blitzc.lowering import layout
from blitzc.lowering.module import FIRST_DEBUG_NUMBER, Module, escape
from blitzc.source import Sources


class DebugInfo:
    def __init__(
        self, module: Module, sources: Sources, fields: dict[Struct, layout.Fields]
    ) -> None:
        self.module = module
        self.sources = sources
        self.fields = fields
        self.numbers = count(FIRST_DEBUG_NUMBER)
        self.known: dict[str, str] = {}
        self.structs: dict[Struct, str] = {}
        self.subprograms: dict[typed.Function, str] = {}
        self.globals: list[str] = []
        self.code_unit = self.compile_unit("")

    def add(self, text: str, name: str = "") -> str:
        if text not in self.known:
            self.known[text] = name = name or f"!{next(self.numbers)}"
            self.module.private[name] = f"{name} = {text}"
        return self.known[text]

    def compile_unit(self, extra: str) -> str:
        unit = self.add(
            f"distinct !DICompileUnit(language: DW_LANG_C99, file: {self.file(0)}, "
            f'producer: "blitzc", emissionKind: FullDebug{extra})'
        )
        self.module.compile_units.append(unit)
        return unit

    def file(self, position: int) -> str:
        path = self.sources.locate(position)[0].path.absolute()
        name, folder = (escape(layout.path_text(part)) for part in (path.name, path.parent))
        return self.add(f'!DIFile(filename: "{name}", directory: "{folder}")')

    def place(self, position: int) -> str:
        return f"file: {self.file(position)}, line: {self.sources.locate(position)[1]}"

    def subprogram(self, function: typed.Function) -> str:
        if function not in self.subprograms:
            kinds = [function.result, *(parameter.type for parameter in function.parameters)]
            listed = ", ".join(self.variable_type(kind) for kind in kinds)
            self.subprograms[function] = self.add(
                f'distinct !DISubprogram(name: "{function.name or "bb_main"}", '
                f"{self.place(function.position)}, type: !DISubroutineType(types: !{{{listed}}}), "
                f"scopeLine: {self.sources.locate(function.position)[1]}, flags: DIFlagPrototyped, "
                f"spFlags: DISPFlagDefinition, unit: {self.code_unit})"
            )
        return self.subprograms[function]

    def location(self, function: typed.Function, position: int) -> str:
        scope = self.subprogram(function)
        file, line = self.sources.locate(position)
        if not file.start <= function.position < file.start + len(file.text):
            included = f"scope: {scope}, file: {self.file(position)}, discriminator: 0"
            scope = self.add(f"!DILexicalBlockFile({included})")
        return self.add(f"!DILocation(line: {line}, scope: {scope})")

    def local(self, function: typed.Function, variable: typed.Variable, slot: str) -> str:
        """Return the line of IR that tells where a local is."""
        number = function.parameters.index(variable) + 1 if variable.is_parameter else 0
        described = self.add(
            f'!DILocalVariable(name: "{variable.name}", arg: {number}, '
            f"scope: {self.subprogram(function)}, type: {self.variable_type(variable.type)})"
        )
        location = self.location(function, function.position)
        return f"    #dbg_declare(ptr {slot}, {described}, !DIExpression(), {location})"

    def global_(self, entity: typed.Variable | typed.Array) -> str:
        """Return what ends the definition of a global."""
        if isinstance(entity, typed.Array):
            kind = self.pointer(self.type(entity.element))
        else:
            kind = self.variable_type(entity.type)
        described = (
            f'distinct !DIGlobalVariable(name: "{entity.name}", {self.place(entity.position)}, '
            f"type: {kind}, isLocal: false, isDefinition: true)"
        )
        self.globals.append(
            self.add(
                f"!DIGlobalVariableExpression(var: {self.add(described)}, expr: !DIExpression())"
            )
        )
        return f", !dbg {self.globals[-1]}"

    def finish_globals(self) -> None:
        """Globals have a compile unit of their own, which goes wherever they are defined."""
        if self.globals:
            unit = self.compile_unit(f", globals: !{{{', '.join(self.globals)}}}")
            self.module.private[self.globals[0]] += f" ; in {unit}"

    def variable_type(self, kind: Type) -> str:
        """The slot of a `[]` array holds its address, which a debugger is to look through."""
        if isinstance(kind, Vector):
            return self.pointer(self.type(kind), "reference")
        return self.type(kind)

    def type(self, kind: Type) -> str:
        if isinstance(kind, Struct):
            return self.pointer(self.struct(kind))
        if isinstance(kind, Vector):
            return self.array(self.type(kind.element), kind.length, layout.size_of(kind.element))
        if kind is STRING:
            character = self.add(
                '!DIBasicType(name: "char", size: 8, encoding: DW_ATE_signed_char)'
            )
            members = [("length", self.type(INT), 4), ("text", self.array(character, 0, 1), 12)]
            return self.pointer(self.composite("String", members, 12))
        if kind is VOID:
            return "null"
        name, encoding = ("float", "float") if kind is FLOAT else ("int", "signed")
        return self.add(f'!DIBasicType(name: "{name}", size: 32, encoding: DW_ATE_{encoding})')

    def struct(self, struct: Struct) -> str:
        if struct not in self.structs:
            self.structs[struct] = f"!{next(self.numbers)}"  # first, since fields may refer to it
            fields, header = self.fields[struct], layout.OBJECT_HEADER_SIZE
            members = [
                (name, self.type(kind), header + offset + layout.slack_size(kind))
                for (name, kind), offset in fields.offsets.items()
            ]
            self.composite(struct.name, members, header + fields.size, self.structs[struct])
        return self.structs[struct]

    def composite(
        self, name: str, members: list[tuple[str, str, int]], size: int, number: str = ""
    ) -> str:
        listed = ", ".join(
            f'!DIDerivedType(tag: DW_TAG_member, name: "{member}", baseType: {kind}, '
            f"offset: {offset * 8})"
            for member, kind, offset in members
        )
        return self.add(
            f'!DICompositeType(tag: DW_TAG_structure_type, name: "{name}", size: {size * 8}, '
            f"elements: !{{{listed}}})",
            number,
        )

    def array(self, element: str, length: int, element_size: int) -> str:
        return self.add(
            f"!DICompositeType(tag: DW_TAG_array_type, baseType: {element}, "
            f"size: {length * element_size * 8}, elements: !{{!DISubrange(count: {length})}})"
        )

    def pointer(self, target: str, tag: str = "pointer") -> str:
        return self.add(f"!DIDerivedType(tag: DW_TAG_{tag}_type, baseType: {target}, size: 64)")
