"""Blitz's four name spaces: functions, types, labels, and variables with constants and arrays."""

from collections.abc import Callable, Mapping
from typing import TypeAlias

from blitzc import syntax, typed
from blitzc.commands import Command
from blitzc.datatypes import BY_NAME, BY_SIGIL, INT, INVALID, NUMBERS, VOID, Struct, Type, describe
from blitzc.diagnostics import CompileError, NotUnderstoodError, suggestion
from blitzc.dialects import PASS_TSS
from blitzc.lexer import NAME, Token

Entity: TypeAlias = typed.Variable | typed.Constant | typed.Array
Advise: TypeAlias = Callable[[str], str]
"""Returns the ending of a message that says where an unknown function is to be had, or ""."""


def overload_for(count: int, first: typed.Function, others: list[typed.Function]) -> typed.Function:
    """Choose among the functions of one name, by the number of arguments, as TSS does."""
    if len(first.parameters) == count:
        return first
    chosen = first
    for function in others:
        least = sum(parameter.default is None for parameter in function.parameters)
        if count in (least, len(function.parameters)):
            return function
        if least < count < len(function.parameters):
            chosen = function
    return chosen


class Globals:
    """What every part of the program sees."""

    def __init__(
        self,
        program: typed.Program,
        commands: Mapping[str, Command],
        advise: Advise,
        *,
        is_tss: bool,
        debug: bool,
    ) -> None:
        self.is_tss = is_tss
        self.debug = debug
        self.advise: Advise | None = advise  # None if nobody will read the errors
        self.hints: dict[str, str] = {}  # for unknown functions, since each is slow to find
        self.program = program
        self.commands = commands
        self.functions: dict[str, typed.Function] = {}
        self.overloads: dict[str, list[typed.Function]] = {}  # all but the first of a name
        self.structs: dict[str, Struct] = {}
        self.constructors: dict[Struct, typed.Function] = {}  # for those with defaults
        self.entities: dict[str, Entity] = {}
        self.constant_names: dict[str, str] = {}  # by key
        self.used_results: set[str] = set()  # the unique names of the functions in expressions

    def struct(self, name: syntax.Name) -> Struct:
        if name.key not in self.structs:
            known = [struct.name for struct in self.structs.values()]
            if isinstance(name, syntax.ModernType):
                known += (kind.name for kind in NUMBERS)
            hint = suggestion(name.text, known)
            if isinstance(name, syntax.ModernType) and not hint:
                hint = "; in the modern dialect, a ':' after a name begins its type"
            raise CompileError(name.position, f"there is no type '{name.text}'{hint}")
        return self.structs[name.key]

    def sigil_type(self, name: syntax.Name) -> Type | None:
        if (kind := self.result_type(name)) is VOID:
            raise CompileError(name.position, "only a function can be Void")
        return kind

    def result_type(self, name: syntax.Name) -> Type | None:
        if isinstance(name.sigil, syntax.ModernType) and name.sigil.key in BY_NAME:
            return self.structs.get(name.sigil.key, BY_NAME[name.sigil.key])
        if isinstance(name.sigil, syntax.Name):
            return self.struct(name.sigil)
        return BY_SIGIL[name.sigil] if name.sigil else None

    def check_sigil(self, name: syntax.Name, kind: Type) -> None:
        written = self.sigil_type(name)
        if written and written != kind:
            message = f"'{name.text}' is {describe(kind)}, not {describe(written)}"
            raise CompileError(name.position, message)

    def check_known_sigil(self, name: syntax.Name, kind: Type) -> None:
        """On a call or an element, Blitz3D ignores the name of a type that does not exist."""
        if not isinstance(name.sigil, syntax.Name) or name.sigil.key in self.structs:
            self.check_sigil(name, kind)

    def callee(self, name: syntax.Name, argument_count: int) -> typed.Function | Command:
        if function := self.functions.get(name.key):
            overloads = self.overloads.get(name.key)
            return overload_for(argument_count, function, overloads) if overloads else function
        if command := self.commands.get(name.key):
            self.program.commands[name.key] = command
            return command
        # TSS has each command under a second name, for a program that redefines the first.
        plain = name.key.removeprefix("blitz_")
        if (command := self.commands.get(plain)) and not command.binding:
            if not self.is_tss:
                raise CompileError(name.position, f"there is no command '{name.text}'; {PASS_TSS}")
            self.program.commands[plain] = command
            return command
        if self.advise and name.key not in self.hints:
            self.hints[name.key] = self.advise(name.key) or self.nearest_callee(name.text)
        message = f"there is no function or command '{name.text}'{self.hints.get(name.key, '')}"
        raise NotUnderstoodError(name.position, message)

    def nearest_callee(self, name: str) -> str:
        known = [function.name for function in self.functions.values()]
        known += [array.name for array in self.entities.values() if isinstance(array, typed.Array)]
        known += [command.name for command in self.commands.values()]
        return suggestion(name, known)


class Scope:
    """The names of one function, or of the main program."""

    def __init__(self, globals_: Globals, function: typed.Function) -> None:
        self.globals = globals_
        self.function = function
        self.is_main = function is globals_.program.main
        self.locals = {parameter.name.lower(): parameter for parameter in function.parameters}
        self.implicit: set[typed.Variable] = set()  # declared by their first use
        self.computed: set[typed.Expression] = set()  # given a value that no call or New made
        self.calls: list[tuple[syntax.Call, typed.Call]] = []
        self.labels: dict[str, str] = {}  # their spellings, by key
        self.is_damaged = False  # it has a line that could not be parsed

    def find(self, key: str) -> Entity | None:
        return self.locals.get(key) or self.globals.entities.get(key)

    def use(self, name: syntax.Name) -> typed.Variable | typed.Constant:
        """Return what a bare name stands for, which makes a local of an unknown one."""
        entity = self.find(name.key)
        if type(name.sigil) is syntax.Name and name.sigil.key not in self.globals.structs:
            self.refuse_dotted_field(name, name.sigil, entity)
        if entity is None:
            if isinstance(name, syntax.KnownName):
                message = f"there is no variable '{name.text}'{self.nearest_name(name.text)}"
                self.invalidate(name.key)
                raise CompileError(name.position, message)
            entity = self.declare(name, self.globals.sigil_type(name) or INT)
            self.implicit.add(entity)
        elif isinstance(entity, typed.Array):
            raise CompileError(name.position, f"'{name.text}' is an array, and needs an index")
        elif entity.type is INVALID:
            raise CompileError(name.position)
        elif name.sigil:
            self.globals.check_sigil(name, entity.type)
        return entity

    def nearest_name(self, name: str) -> str:
        return suggestion(name, self.spellings())

    def spellings(self) -> dict[str, Entity]:
        known, constants = {**self.globals.entities, **self.locals}, self.globals.constant_names
        return {getattr(each, "name", constants.get(key, key)): each for key, each in known.items()}

    def refuse_dotted_field(
        self, name: syntax.Name, field: syntax.Name, entity: Entity | None
    ) -> None:
        """`p.x` says that p is of type x. Unless that is a misspelt type, a field was meant."""
        if isinstance(entity, typed.Variable) and entity.type is INVALID:
            return
        structs = self.globals.structs
        is_field = any(field.key in struct.fields for struct in structs.values())
        if is_field or not suggestion(field.text, structs):
            message = (
                f"there is no type '{field.text}'; a field is written {name.text}\\{field.text}"
            )
            raise CompileError(field.position, message)

    def declare(self, name: syntax.Name, kind: Type, *, is_global: bool = False) -> typed.Variable:
        earlier = self.find(name.key) if self.is_main else self.locals.get(name.key)
        if isinstance(earlier, typed.Variable) and earlier in self.implicit:
            raise CompileError(name.position, f"'{name.text}' is used before this declaration")
        if earlier and not (isinstance(earlier, typed.Variable) and earlier.type is INVALID):
            raise CompileError(name.position, f"'{name.text}' is already declared")
        variable = typed.Variable(kind, name.text, name.position, is_global)
        if is_global:
            self.globals.entities[name.key] = variable
            self.globals.program.globals.append(variable)
        else:
            self.locals[name.key] = variable
            self.function.locals.append(variable)
        return variable

    def invalidate_names(self, tokens: list[Token]) -> None:
        self.is_damaged = True
        for kind, text, _ in tokens:
            if kind == NAME:
                self.invalidate(text.lower(), is_global=self.is_main)

    def invalidate(self, key: str, *, is_global: bool = False) -> None:
        """Keep quiet about the uses of a name whose declaration has failed."""
        if self.find(key) is None:
            variable = typed.Variable(INVALID, key, 0, is_read=True, is_written=True)
            if is_global:
                self.globals.entities[key] = variable
            else:
                self.locals[key] = variable
