"""The type stub of a cffi module. blitznative/cdata.pyi has the types that it builds on."""

from collections.abc import Iterator
from keyword import iskeyword

from bindings.cffi_module import is_untyped
from bindings.declarations import (
    VOID,
    Array,
    Declarations,
    Function,
    Pointer,
    Scalar,
    Struct,
    Type,
)

HEAD = """\
from typing import Any, Final, Literal, NoReturn, overload

from blitznative.cdata import Aggregate, BaseFFI, Bytes, CData, Function, Initializer, Pointer
"""
SCALARS = {
    "void": "None",
    "bool": "bool",
    "char": "Bytes",
    "signed": "int",
    "unsigned": "int",
    "float": "float",
}


class Stub:
    def __init__(self, declarations: Declarations) -> None:
        self.declarations = declarations
        self.classes = {struct: name for name, struct in declarations.structs.items()}

    def text(self) -> str:
        lines = [HEAD, *self.library(), *self.ffi()]
        structs = list(self.classes)
        for struct in structs:  # which grows by those without a name
            lines.append(f"class {self.classes[struct]}(Pointer[{self.classes[struct]}]):")
            fields = [self.member(n, f.type) for n, f in struct.fields.items() if not iskeyword(n)]
            lines += fields or ["    ..."]
            structs += list(self.classes)[len(structs) :]
        return "\n".join([*lines, ""])

    def library(self) -> Iterator[str]:
        yield "class Library:"
        for name in self.declarations.constants:
            yield f"    {name}: Final[int]"
        for name, kind in self.declarations.variables.items():
            yield self.attribute(name, kind)
        for name, function in self.declarations.functions.items():
            listed = [f"{n}_: {self.argument(kind)}" for n, kind in function.parameters.items()]
            rest = ["*rest: CData"] if function.is_variadic else []
            result = self.value(function.result) if function.returns else "NoReturn"
            yield f"    def {name}({', '.join(['self', *listed, '/', *rest])}) -> {result}: ..."

    def ffi(self) -> Iterator[str]:
        pointers = {f"Literal['{name} *']": name for name in self.declarations.structs}
        arrays = {f"Literal['{name}[]']": f"Pointer[{name}]" for name in self.declarations.structs}
        yield "class FFI(BaseFFI):"
        yield "    def dlopen(self, path: str | None, /) -> Library: ..."
        for method, results in {
            "new(self, ctype: {}, contents: object = ..., /)": pointers | arrays,
            "cast(self, ctype: {}, source: object, /)": pointers,
        }.items():
            for ctype, result in (results | {"object": "Any"}).items():
                yield f"    @overload\n    def {method.format(ctype)} -> {result}: ..."
        for ctype, result in (pointers | {"object": "Pointer[Any]"}).items():
            parameters = f"self, ctype: {ctype}, source: object, /, *, require_writable: bool = ..."
            yield f"    @overload\n    def from_buffer({parameters}) -> {result}: ..."
        yield "    @overload\n    def from_buffer(self, source: object, /) -> Pointer[Bytes]: ..."
        yield "ffi: FFI"

    def member(self, name: str, kind: Type) -> str:
        return self.attribute(name, Pointer(VOID) if is_untyped(kind) else kind)

    def attribute(self, name: str, kind: Type) -> str:
        value = self.value(kind)
        if isinstance(kind, Struct | Array):
            return f"    {name}: Aggregate[{value}]"
        return f"    {name}: {value}"

    def value(self, kind: Type) -> str:
        """Return the type that cffi gives Python."""
        match kind:
            case Scalar():
                return SCALARS[kind.kind]
            case Struct():
                return self.classes.setdefault(kind, f"_Struct{len(self.classes)}")
            case Array():
                return f"Pointer[{self.value(kind.element)}]"
            case Pointer(target=Struct()):
                return self.value(kind.target)
            case Pointer(target=Function() as function):
                parameters = ", ".join(map(self.argument, function.parameters.values()))
                return f"Function[[{parameters}], {self.value(function.result)}]"
            case Pointer() if kind.target != VOID:
                return f"Pointer[{self.value(kind.target)}]"
        return "CData"

    def argument(self, kind: Type) -> str:
        """Return the types that cffi takes from Python."""
        match kind:
            case Struct():
                return f"{self.value(kind)} | Initializer"
            case Pointer(target=Scalar(size=0 | 1)):
                return f"{self.value(kind)} | Bytes"
            case Pointer() if not isinstance(kind.target, Function):
                return f"Pointer[{self.value(kind.target)}] | Initializer"
        return self.value(kind)
