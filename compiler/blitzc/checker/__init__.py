"""The tree of blitzc.syntax to that of blitzc.typed."""

from collections.abc import Mapping

from blitzc import syntax, typed
from blitzc.checker.scope import Advise, Globals, Scope
from blitzc.checker.statements import FAULTY, StatementChecker
from blitzc.checker.warnings import warn_of_infinity, warn_of_variables
from blitzc.commands import Command
from blitzc.datatypes import INT, INVALID, VOID, Member, Struct
from blitzc.diagnostics import CompileError, Diagnostics
from blitzc.dialects import PASS_TSS


def check(
    tree: syntax.Program,
    commands: Mapping[str, Command],
    diagnostics: Diagnostics,
    *,
    warn: bool,
    advise: Advise,
    is_tss: bool,
    debug: bool,
) -> typed.Program:
    """The order of the steps decides what may be used before it is declared."""
    program = typed.Program(typed.Function("", 0, 0, VOID))
    shared = Globals(program, commands, advise, is_tss=is_tss, debug=debug)
    main = TopLevelChecker(Scope(shared, program.main), diagnostics)

    structs = [(node, main.attempt(main.declare_struct, node)) for node in tree.types]
    for constant in tree.constants:
        main.attempt(main.declare_constant, constant)
    for node, struct in structs:
        for field in node.fields if struct else []:
            main.attempt(main.declare_field, struct, field)
    functions = [(node, main.attempt(main.declare_function, node)) for node in tree.functions]

    main.check_body(tree.main)
    scopes = [main.scope]
    for definition, function in functions:
        if function:
            scopes.append(Scope(shared, function))
            StatementChecker(scopes[-1], diagnostics).check_body(definition.body)
    for item in tree.data:
        if value := main.attempt(main.constant, item, None, "Data"):
            program.data.append(value)

    for scope in scopes:
        warn_of_infinity(scope, diagnostics)
    for scope in scopes if warn and not diagnostics.errors else []:
        warn_of_variables(scope, main.scope, diagnostics)
    return program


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
        if first := self.globals.functions.get(name.key):
            self.require_overload(node, first)
        result = (self.attempt(self.globals.sigil_type, name) if name.sigil else INT) or INVALID
        parameters: dict[str, typed.Variable] = {}
        for parameter in node.parameters:
            self.attempt(require_new, parameter.name, parameters, "parameter")
            parameters[parameter.name.key] = self.parameter(parameter)
        function = typed.Function(
            name.text, node.position, node.end, result, [*parameters.values()]
        )
        if first:
            function.is_overload = True
            self.globals.overloads.setdefault(name.key, []).append(function)
        else:
            self.globals.functions[name.key] = function
        self.globals.program.functions.append(function)
        return function

    def require_overload(self, node: syntax.Function, first: typed.Function) -> None:
        """In TSS, functions may share a name if their numbers of parameters differ."""
        name = node.name
        namesakes = [first, *self.globals.overloads.get(name.key, ())]
        differs = all(len(each.parameters) != len(node.parameters) for each in namesakes)
        if not (differs and self.globals.is_tss):
            advice = f"; {PASS_TSS}" if differs else ""
            raise CompileError(name.position, f"there is already a function '{name.text}'{advice}")

    def parameter(self, node: syntax.Declaration) -> typed.Variable:
        kind = self.attempt(self.declared_type, node) or INVALID
        parameter = typed.Variable(kind, node.name.text, node.position, is_parameter=True)
        if node.value:
            default = self.attempt(
                self.constant, node.value, kind, "a parameter's default", parameter.name
            )
            parameter.default = default or FAULTY
        return parameter
