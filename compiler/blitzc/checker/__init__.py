"""The tree of blitzc.syntax to that of blitzc.typed."""

from collections.abc import Mapping
from typing import NamedTuple

from blitzc import syntax, typed
from blitzc.checker.scope import Globals, Scope
from blitzc.checker.statements import FAULTY, StatementChecker
from blitzc.checker.warnings import warn_of_infinity
from blitzc.datatypes import INT, INVALID, Member, Struct
from blitzc.diagnostics import CompileError, Diagnostics
from blitzc.dialects import PASS_TSS


class Scopes(NamedTuple):
    main: Scope
    functions: dict[syntax.Function, Scope]


def check(tree: syntax.Program, shared: Globals, diagnostics: Diagnostics) -> Scopes:
    """Fill in the typed program. The order of the steps decides what may be used before it is
    declared."""
    main = TopLevelChecker(Scope(shared, shared.program.main), diagnostics)

    structs = [(node, main.attempt(main.declare_struct, node)) for node in tree.types]
    for constant in tree.constants:
        main.attempt(main.declare_constant, constant)
    for node, struct in structs:
        for field in node.fields if struct else []:
            main.attempt(main.declare_field, struct, field)
    functions = {node: Scope(shared, main.declare_function(node)) for node in tree.functions}

    main.check_body(tree.main)
    warn_of_infinity(main.scope, diagnostics)
    for definition, scope in functions.items():
        check_function(definition, scope, diagnostics)
    for item in tree.data:
        if value := main.attempt(main.constant, item, None, "Data"):
            shared.program.data.append(value)
    return Scopes(main.scope, functions)


def check_function(node: syntax.Function, scope: Scope, diagnostics: Diagnostics) -> None:
    if not node.checkable:  # its errors would only follow from the one in its syntax
        diagnostics = Diagnostics(stops=False)
    StatementChecker(scope, diagnostics).check_body(node.body)
    warn_of_infinity(scope, diagnostics)


def require_new(name: syntax.Name, taken: Mapping[str, object], what: str) -> None:
    if name.key in taken:
        raise CompileError(name.position, f"there is already a {what} '{name.text}'")


class TopLevelChecker(StatementChecker):
    def declare_constant(self, node: syntax.Declaration) -> None:
        assert node.value
        require_new(node.name, self.globals.entities, "constant")
        kind = self.attempt(self.declared_type, node) or INVALID
        if value := self.attempt(
            self.constant, node.value, kind, "the value of a Const", node.name.text
        ):
            self.globals.entities[node.name.key] = value
        else:
            self.scope.write_off(node.name.key, is_global=True)

    def declare_struct(self, node: syntax.Type) -> Struct:
        require_new(node.name, self.globals.structs, "type")
        struct = self.globals.structs[node.name.key] = Struct(node.name.text, node.position, {})
        self.globals.program.structs.append(struct)
        return struct

    def declare_field(self, struct: Struct, node: syntax.Declaration) -> None:
        require_new(node.name, struct.fields, "field")
        kind = self.attempt(self.declared_type, node) or INVALID
        struct.fields[node.name.key] = Member(node.name.text, kind)

    def declare_function(self, node: syntax.Function) -> typed.Function:
        name = node.name
        result = (self.attempt(self.globals.sigil_type, name) if name.sigil else INT) or INVALID
        parameters: dict[str, typed.Variable] = {}
        for parameter in node.parameters:
            self.attempt(require_new, parameter.name, parameters, "parameter")
            parameters[parameter.name.key] = self.parameter(parameter)
        function = typed.Function(
            name.text, node.position, node.end, result, [*parameters.values()]
        )
        first = self.globals.functions.setdefault(name.key, function)
        if first is not function:
            function.is_overload = True
            self.attempt(self.declare_overload, name, function, first)
        self.globals.program.functions.append(function)
        return function

    def declare_overload(
        self, name: syntax.Name, function: typed.Function, first: typed.Function
    ) -> None:
        """In TSS, functions may share a name if their numbers of parameters differ."""
        namesakes = [first, *self.globals.overloads.get(name.key, ())]
        differs = all(len(each.parameters) != len(function.parameters) for each in namesakes)
        if not (differs and self.globals.is_tss):
            advice = f"; {PASS_TSS}" if differs else ""
            raise CompileError(name.position, f"there is already a function '{name.text}'{advice}")
        self.globals.overloads.setdefault(name.key, []).append(function)

    def parameter(self, node: syntax.Declaration) -> typed.Variable:
        kind = self.attempt(self.declared_type, node) or INVALID
        parameter = typed.Variable(kind, node.name.text, node.position, is_parameter=True)
        if node.value:
            default = self.attempt(
                self.constant, node.value, kind, "a parameter's default", parameter.name
            )
            parameter.default = default or FAULTY
        return parameter
