"""The tree of blitzc.syntax to that of blitzc.typed."""

from collections.abc import Mapping
from typing import NamedTuple

from blitzc import syntax, typed
from blitzc.checker.out_parameters import check_outputs
from blitzc.checker.scope import Globals, Scope
from blitzc.checker.statements import FAULTY, StatementChecker
from blitzc.checker.warnings import warn_of_infinity
from blitzc.datatypes import INT, INVALID, Member, Struct, Vector
from blitzc.diagnostics import CompileError, Diagnostics
from blitzc.dialects import PASS_TSS
from blitzc.pragmas import FIELD_DEFAULTS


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
    with_defaults = [
        (node, main.declare_constructor(node, struct))
        for node, struct in structs
        if struct and FIELD_DEFAULTS in shared.program.pragmas and any(f.value for f in node.fields)
    ]

    main.check_body(tree.main)
    for node, constructor in with_defaults:
        ConstructorChecker(Scope(shared, constructor), diagnostics).check_defaults(node)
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
    errors_before = len(diagnostics.errors)
    checker = StatementChecker(scope, diagnostics)
    checker.check_body(node.body)
    is_whole = len(diagnostics.errors) == errors_before and not scope.is_damaged
    if is_whole and not checker.jumps:
        check_outputs(scope.function, diagnostics)
    warn_of_infinity(scope, diagnostics)


def require_new(name: syntax.Name, taken: Mapping[str, object], what: str) -> None:
    if name.key in taken:
        raise CompileError(name.position, f"there is already a {what} '{name.text}'")


class TopLevelChecker(StatementChecker):
    def declare_constant(self, node: syntax.Declaration) -> None:
        assert node.value
        require_new(node.name, self.globals.entities, "constant")
        kind = self.attempt(self.declared_type, node) or INVALID
        what = "the value of a Const"
        if value := self.attempt(self.constant, node.value, kind, what, node.name.text):
            self.globals.entities[node.name.key] = value
            self.globals.constant_names[node.name.key] = node.name.text
        else:
            self.scope.invalidate(node.name.key, is_global=True)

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
        result = (self.attempt(self.globals.result_type, name) if name.sigil else INT) or INVALID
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

    def declare_constructor(self, node: syntax.Type, struct: Struct) -> typed.Function:
        """Return the function that `New` calls, to give fields their defaults."""
        function = typed.Function(f"New.{struct.name}", node.position, node.end, struct)
        self.globals.constructors[struct] = function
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
        if node.mode in (syntax.OUT, syntax.IN_OUT):
            if isinstance(kind, Vector):
                message = f"a [] array is passed by reference already, and cannot be {node.mode}"
                self.diagnostics.report(CompileError(node.position, message))
            else:
                parameter.mode = node.mode
        if node.value:
            default = self.attempt(
                self.constant, node.value, kind, "a parameter's default", parameter.name
            )
            parameter.default = default or FAULTY
        return parameter


class ConstructorChecker(StatementChecker):
    def check_defaults(self, node: syntax.Type) -> None:
        function = self.scope.function
        struct = function.result
        assert isinstance(struct, Struct)
        made = typed.Variable(struct, "new", node.position, is_written=True)
        function.locals.append(made)
        function.body.append(typed.Assign(node.position, made, typed.OfType(struct, "New")))
        for field in node.fields:
            if field.value:
                member = struct.fields[field.name.key]
                value = self.heading(field.value, member.type, member.name)
                target = typed.Field(member.type, made, member)
                function.body.append(typed.Assign(field.position, target, value))
        function.body.append(typed.Return(node.end, made))
        for unknown in self.scope.implicit:
            hint = self.scope.nearest_name(unknown.name)
            message = f"there is no Global or Const '{unknown.name}'{hint}"
            self.diagnostics.report(CompileError(unknown.position, message))
