"""Reads preprocessed C into types, functions, variables and constants.

Only types that have one size on all 64-bit systems are accepted, so what is read holds for every
target. `long` is not among them: it has 32 bits on Windows.
"""

import operator
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, NamedTuple, TypeAlias

from pycparser import CParser, c_ast

POINTER_SIZE = 8
OPERATORS: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": lambda left, right: int(left / right),
    "<<": operator.lshift,
    ">>": operator.rshift,
    "|": operator.or_,
    "&": operator.and_,
}


class Scalar(NamedTuple):
    kind: str  # "void", "bool", "char", "signed", "unsigned" or "float"
    size: int


@dataclass(frozen=True)
class Pointer:
    target: "Type"


@dataclass(frozen=True)
class Array:
    element: "Type"
    length: int  # 0 if it is left open


class Field(NamedTuple):
    type: "Type"
    offset: int


@dataclass(eq=False)
class Struct:
    """Or a union. The members of an anonymous one count as those of the struct around it."""

    name: str  # empty if it has no tag
    fields: dict[str, Field] = field(default_factory=dict)
    size: int = 0  # 0 if it is only declared
    alignment: int = 1


@dataclass
class Function:
    result: "Type"
    parameters: dict[str, "Type"]
    is_variadic: bool
    returns: bool = True


Type: TypeAlias = Scalar | Pointer | Array | Struct | Function

VOID, INT = Scalar("void", 0), Scalar("signed", 4)
KEYWORD_TYPES = {
    "void": VOID,
    "char": Scalar("char", 1),
    "int": INT,
    "unsigned": Scalar("unsigned", 4),
    "float": Scalar("float", 4),
    "double": Scalar("float", 8),
}
LIBRARY_TYPES = {
    "bool": Scalar("bool", 1),
    **{f"int{8 * size}_t": Scalar("signed", size) for size in (1, 2, 4, 8)},
    **{f"uint{8 * size}_t": Scalar("unsigned", size) for size in (1, 2, 4, 8)},
    **dict.fromkeys(("ptrdiff_t", "intptr_t"), Scalar("signed", POINTER_SIZE)),
    **dict.fromkeys(("size_t", "uintptr_t"), Scalar("unsigned", POINTER_SIZE)),
}


def size_of(kind: Type) -> int:
    assert not isinstance(kind, Function)
    if isinstance(kind, Array):
        return kind.length * size_of(kind.element)
    return POINTER_SIZE if isinstance(kind, Pointer) else kind.size


def alignment_of(kind: Type) -> int:
    if isinstance(kind, Array):
        return alignment_of(kind.element)
    return kind.alignment if isinstance(kind, Struct) else size_of(kind)


def round_up(size: int, alignment: int) -> int:
    return size + -size % alignment


class Declarations:
    def __init__(self, text: str) -> None:
        self.constants: dict[str, int] = {}
        self.structs: dict[str, Struct] = {}
        self.functions: dict[str, Function] = {}
        self.variables: dict[str, Type] = {}
        self.thread_locals: set[str] = set()
        self.typedefs: dict[str, Type] = {**KEYWORD_TYPES, **LIBRARY_TYPES}
        self._defined: dict[Any, Struct] = {}  # declarators in a list share one node
        known = "".join(f"typedef int {name};" for name in LIBRARY_TYPES)
        self.nodes = CParser().parse(f"{known}\n{text}").ext[len(LIBRARY_TYPES) :]
        for node in self.nodes:
            self._declare(node)

    def _declare(self, node: Any) -> None:
        kind = self.type_of(node.type)
        if isinstance(node, c_ast.Typedef):
            self.typedefs[node.name] = kind
        elif isinstance(kind, Function):
            kind.returns = "_Noreturn" not in node.funcspec
            self.functions[node.name] = kind
        elif node.name:
            self.variables[node.name] = kind
            if "_Thread_local" in node.storage:
                self.thread_locals.add(node.name)

    def type_of(self, node: Any) -> Type:
        match node:
            case c_ast.TypeDecl():
                return self.type_of(node.type)
            case c_ast.IdentifierType() if " ".join(node.names) in self.typedefs:
                return self.typedefs[node.names[0]]
            case c_ast.PtrDecl():
                return Pointer(self.type_of(node.type))
            case c_ast.ArrayDecl():
                return Array(self.type_of(node.type), self._value(node.dim) if node.dim else 0)
            case c_ast.FuncDecl():
                return self._function(node)
            case c_ast.Struct() | c_ast.Union():
                return self._struct(node)
            case c_ast.Enum():
                value = -1
                for member in node.values.enumerators if node.values else []:
                    value = self._value(member.value) if member.value else value + 1
                    self.constants[member.name] = value
                return INT
        raise ValueError(f"{node.coord}: use a type of a fixed size, such as int64_t")

    def _function(self, node: Any) -> Function:
        function = Function(self.type_of(node.type), {}, is_variadic=False)
        for index, parameter in enumerate(node.args.params):
            if isinstance(parameter, c_ast.EllipsisParam):
                function.is_variadic = True
            elif (kind := self.type_of(parameter.type)) != VOID:
                decayed = Pointer(kind.element) if isinstance(kind, Array) else kind
                function.parameters[parameter.name or f"argument{index}"] = decayed
        return function

    def _struct(self, node: Any) -> Struct:
        if node in self._defined:
            return self._defined[node]
        struct = self.structs.setdefault(node.name, Struct(node.name)) if node.name else Struct("")
        if node.decls is None:
            return struct
        self._defined[node], end = struct, 0
        for member in node.decls:
            if member.bitsize or member.align:
                raise ValueError(f"{member.coord}: use neither bit-fields nor _Alignas here")
            kind = self.type_of(member.type)
            offset = 0 if isinstance(node, c_ast.Union) else round_up(end, alignment_of(kind))
            if member.name:
                struct.fields[member.name] = Field(kind, offset)
            else:
                assert isinstance(kind, Struct)
                struct.fields |= {
                    n: Field(f.type, offset + f.offset) for n, f in kind.fields.items()
                }
            end = max(end, offset + size_of(kind))
            struct.alignment = max(struct.alignment, alignment_of(kind))
        struct.size = round_up(end, struct.alignment)
        return struct

    def _value(self, node: Any) -> int:
        match node:
            case c_ast.Constant(type="char"):
                return ord(node.value[1:-1])
            case c_ast.Constant():
                return int(node.value.rstrip("uUlL"), 0)
            case c_ast.ID():
                return self.constants[node.name]
            case c_ast.UnaryOp(op="-"):
                return -self._value(node.expr)
            case c_ast.BinaryOp() if node.op in OPERATORS:
                return OPERATORS[node.op](self._value(node.left), self._value(node.right))
        raise ValueError(f"{node.coord}: a constant may only use {' '.join(OPERATORS)}")
