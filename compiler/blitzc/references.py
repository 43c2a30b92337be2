"""What each name in a program stands for.

It is worked out from the tree and the finished scopes, one function at a time and only when asked,
so that a build pays nothing for it, and a statement with an error still has its names.
"""

from collections.abc import Iterable, Iterator
from itertools import chain, repeat
from typing import NamedTuple

from blitzc import syntax, typed
from blitzc.checker.scope import Scope, overload_for
from blitzc.datatypes import INVALID, Struct, Type, Vector
from blitzc.front_end import Analysis
from blitzc.lexer import BEFORE_LABELS, NAME, Token

# The kinds of symbols.
ARRAY = "array"
COMMAND = "command"
CONSTANT = "constant"
FIELD = "field"
FUNCTION = "function"
GLOBAL = "global"
LABEL = "label"
LOCAL = "local"
PARAMETER = "parameter"
TYPE = "type"

# The roles of references.
DECLARES = "declares"
READS = "reads"
WRITES = "writes"

BEFORE_TYPES = {"New", "First", "Last", "Each", "Object", "Type"}


class Symbol(NamedTuple):
    """It stays equal from one analysis to the next."""

    kind: str
    key: str  # the name in lower case
    # For a field, its type. For a function and all within it, its unique name. Both in lower case.
    owner: str = ""


class Reference(NamedTuple):
    position: int
    text: str
    symbol: Symbol
    role: str


class Index:
    """A function's references are kept under its node, and all the others under None."""

    def __init__(self, analysis: Analysis, earlier: "Index | None" = None) -> None:
        """What `earlier` knows is kept for the functions that have not been parsed again."""
        self.analysis = analysis
        known = dict(earlier.known) if earlier else {}
        self.known: dict[syntax.Function | None, list[Reference]] = {
            part: known[part] for part in self.parts() if part in known
        }

    def parts(self) -> list[syntax.Function | None]:
        return [None, *self.analysis.tree.functions]

    def of(self, function: syntax.Function | None) -> list[Reference]:
        """Return the references in the order of their positions."""
        if function not in self.known:
            tree, scopes = self.analysis.tree, self.analysis.scopes
            finder = Finder(scopes.functions[function] if function else scopes.main)
            outside = chain(tree.constants, tree.types, tree.main, tree.data)
            finder.visit_all([function] if function else outside)
            self.known[function] = sorted(finder.references)
        return self.known[function]

    def function_named(self, unique_name: str) -> syntax.Function | None:
        scopes = self.analysis.scopes.functions.items()
        return next((node for node, scope in scopes if owner_name(scope) == unique_name), None)

    def home_of(self, symbol: Symbol) -> syntax.Function | None:
        return self.function_named(symbol.owner) if symbol.kind != FIELD else None

    def declaration(self, symbol: Symbol) -> Reference | None:
        """A variable without a declaration has its first use for one."""
        found = [each for each in self.of(self.home_of(symbol)) if each.symbol == symbol]
        first = found[0] if found and symbol.kind in (LOCAL, GLOBAL) else None
        return next((each for each in found if each.role == DECLARES), first)

    def uses(self, symbol: Symbol) -> Iterator[Reference]:
        is_confined = symbol.kind in (LOCAL, PARAMETER) or (symbol.kind == LABEL and symbol.owner)
        for part in [self.home_of(symbol)] if is_confined else self.parts():
            yield from (each for each in self.of(part) if each.symbol == symbol)


def owner_name(scope: Scope) -> str:
    return scope.function.unique_name.lower()


class Names:
    """Looks names up as the checker does, without declaring anything."""

    def __init__(self, scope: Scope) -> None:
        self.scope = scope
        self.globals = scope.globals
        self.owner = owner_name(scope)
        self.undeclared: set[str] = set()  # locals whose Local is still to come

    def variable(self, key: str) -> tuple[Symbol, Type]:
        local, shared = self.scope.locals.get(key), self.globals.entities.get(key)
        if local and not (shared and key in self.undeclared):
            return Symbol(PARAMETER if local.is_parameter else LOCAL, key, self.owner), local.type
        if isinstance(shared, typed.Array):
            return Symbol(ARRAY, key), shared.element
        if shared:
            kind = CONSTANT if isinstance(shared, typed.Constant) else GLOBAL
            return Symbol(kind, key), shared.type
        return Symbol(LOCAL, key, self.owner), INVALID

    def field(self, owner: Type, key: str) -> tuple[Symbol | None, Type]:
        if isinstance(owner, Struct) and key in owner.fields:
            return Symbol(FIELD, key, owner.name.lower()), owner.fields[key].type
        return None, INVALID

    def callee(self, key: str, argument_count: int) -> Symbol | None:
        if first := self.globals.functions.get(key):
            function = overload_for(argument_count, first, self.globals.overloads.get(key, []))
            return Symbol(FUNCTION, key, function.unique_name.lower())
        if self.globals.is_tss and key not in self.globals.commands:
            key = key.removeprefix("blitz_")
        return Symbol(COMMAND, key) if key in self.globals.commands else None

    def struct(self, key: str) -> Symbol | None:
        return Symbol(TYPE, key) if key in self.globals.structs else None

    def type_before(self, tokens: list[Token], end: int, field_marks: str = "\\") -> Type:
        r"""Return the type of a place like `a(i)\b[k]`, which stands just before token `end`."""
        index, items = end - 1, 0
        while index >= 0 and tokens[index][0] in (")", "]"):
            items += tokens[index][0] == "]"
            index = opening_bracket(tokens, index) - 1
        if index > 1 and tokens[index - 1][0] == "." and "." not in field_marks:
            if not items:  # which may be the declaration of a variable that is not known yet
                return self.globals.structs.get(tokens[index][1].lower(), INVALID)
            index -= 2
        if index < 0 or tokens[index][0] != NAME:
            return INVALID
        key = tokens[index][1].lower()
        if index and tokens[index - 1][0] in set(field_marks):
            kind = self.field(self.type_before(tokens, index - 1, field_marks), key)[1]
        else:
            kind = self.variable(key)[1]
        return kind.element if items and isinstance(kind, Vector) else kind

    def guess(self, tokens: list[Token], index: int) -> Symbol | None:
        """Return what a name stands for on a line that could not be parsed."""
        key, before = tokens[index][1].lower(), tokens[index - 1][0] if index else ":"
        if before == "\\":
            return self.field(self.type_before(tokens, index - 1), key)[0]
        if before in BEFORE_TYPES or before == ".":
            return self.struct(key)
        if before in BEFORE_LABELS:
            return Symbol(LABEL, key, "" if before == "Restore" else self.owner)
        symbol, kind = self.variable(key)
        is_called = [token[0] for token in tokens[index + 1 : index + 2]] == ["("]
        if symbol.kind != ARRAY and (is_called or kind is INVALID):
            return self.callee(key, 0)
        return symbol


def opening_bracket(tokens: list[Token], index: int) -> int:
    """Return the index of the partner of a closing bracket, or 0."""
    depth = 0
    while index > 0:
        kind = tokens[index][0]
        depth += (kind in (")", "]")) - (kind in ("(", "["))
        if not depth:
            break
        index -= 1
    return index


class Finder(Names):
    def __init__(self, scope: Scope) -> None:
        super().__init__(scope)
        self.references: list[Reference] = []
        self.undeclared = {
            key
            for key, local in scope.locals.items()
            if not local.is_parameter and local.type is not INVALID
        }

    def note(self, name: syntax.Name, symbol: Symbol | None, role: str = READS) -> None:
        if symbol:
            self.references.append(Reference(name.position, name.text, symbol, role))
        if isinstance(name.sigil, syntax.Name):
            self.note(name.sigil, self.struct(name.sigil.key))

    def visit(self, node: syntax.Node) -> None:
        match node:
            case syntax.Name() | syntax.Field() | syntax.Element() | syntax.Item():
                self.place(node, READS)
            case syntax.Literal():
                pass
            case syntax.Call():
                self.note(node.name, self.callee(node.name.key, len(node.arguments)))
                self.arguments(node)
            case syntax.Assign():
                self.place(node.target, WRITES)
                self.visit(node.value)
            case syntax.Read():
                self.place(node.target, WRITES)
            case syntax.For():
                self.place(node.counter, WRITES)
                self.visit_all([node.first, node.limit, node.step, *node.body])
            case syntax.ForEach():
                self.place(node.variable, WRITES)
                self.note(node.type, self.struct(node.type.key))
                self.visit_all(node.body)
            case syntax.OfType() | syntax.DeleteEach() | syntax.FromHandle():
                self.note(node.type, self.struct(node.type.key))
                self.visit_all([getattr(node, "handle", None)])
            case syntax.Declaration():
                self.visit_all([node.bound, node.value])
                self.undeclared.discard(node.name.key)
                self.note(node.name, self.variable(node.name.key)[0], DECLARES)
            case syntax.Dim():
                is_first = getattr(self.scope.find(node.name.key), "position", 0) == node.position
                role = DECLARES if is_first else WRITES
                self.note(node.name, self.variable(node.name.key)[0], role)
                self.visit_all(node.bounds)
            case syntax.Label():
                self.note(node.name, Symbol(LABEL, node.name.key, self.owner), DECLARES)
            case syntax.Jump():
                self.note(node.label, Symbol(LABEL, node.label.key, self.owner))
            case syntax.Restore(label=syntax.Name() as label):
                self.note(label, Symbol(LABEL, label.key))
            case syntax.Function():
                self.note(node.name, Symbol(FUNCTION, node.name.key, self.owner), DECLARES)
                self.visit_all([*node.parameters, *node.body])
            case syntax.Type():
                self.note(node.name, Symbol(TYPE, node.name.key), DECLARES)
                for field in node.fields:
                    self.note(field.name, Symbol(FIELD, field.name.key, node.name.key), DECLARES)
                    self.visit_all([field.bound, field.value])
            case syntax.Damaged() | syntax.Broken():
                for index, (kind, text, position) in enumerate(node.tokens):
                    if kind == NAME and (symbol := self.guess(node.tokens, index)):
                        self.references.append(Reference(position, text, symbol, READS))
            case _:
                self.visit_all(syntax.children(node))

    def arguments(self, call: syntax.Call) -> None:
        modes = []
        if first := self.globals.functions.get(call.name.key):
            others = self.globals.overloads.get(call.name.key, [])
            function = overload_for(len(call.arguments), first, others)
            modes = [each.mode for each in function.parameters]
        for argument, mode in zip(call.arguments, chain(modes, repeat("")), strict=False):
            if mode and isinstance(argument, syntax.PLACES):
                self.place(argument, WRITES)
            else:
                self.visit(argument)

    def visit_all(self, nodes: Iterable[syntax.Node | None]) -> None:
        for node in nodes:
            if node:
                self.visit(node)

    def place(self, node: syntax.Node, role: str) -> Type:
        match node:
            case syntax.Name():
                symbol, kind = self.variable(node.key)
                self.note(node, symbol, role)
                return kind
            case syntax.Element():
                self.visit_all(node.indexes)
                return self.place(node.name, role)
            case syntax.Field():
                field, kind = self.field(self.place(node.owner, READS), node.name.key)
                self.note(node.name, field, role)
                return kind
        assert isinstance(node, syntax.Item)
        self.visit(node.index)
        kind = self.place(node.vector, role)
        return kind.element if isinstance(kind, Vector) else INVALID
