"""The tree that the checker makes: names are resolved, constants folded, conversions explicit."""

from collections.abc import Iterator
from dataclasses import field
from typing import TypeAlias

from blitzc.commands import Command
from blitzc.datatypes import Member, Number, Struct, Type, Value, spelling
from blitzc.nodes import node

OPENING_A_WINDOW = {"Graphics", "Graphics3D", "Flip"}
ENDING_THE_PROGRAM = {"end", "runtimeerror"}  # in lower case


@node
class Expression:
    type: Type


@node
class Constant(Expression):
    value: Value


@node
class Variable(Expression):
    """One object stands for a variable wherever it is named."""

    name: str
    position: int
    is_global: bool = False
    is_parameter: bool = False
    default: Constant | None = None  # None if a call must give this parameter
    mode: str = ""  # Out or InOut, for a parameter whose last value goes back to the caller
    is_lent: bool = False  # to such a parameter, so that a call may change it
    is_read: bool = False
    is_written: bool = False
    is_read_first: bool = False  # before any write, in the order of the text


@node
class Array:
    name: str
    position: int
    element: Type
    # For each dimension, its length if every Dim gives it the same constant one.
    lengths: list[int | None]


@node
class Element(Expression):
    array: Array
    indexes: list[Expression]


@node
class Item(Expression):
    vector: Expression
    index: Expression


@node
class Field(Expression):
    owner: Expression
    member: Member


@node
class Unary(Expression):
    """The operators are -, Abs, Sgn, PowTwo, Before, After and Handle."""

    operator: str
    operand: Expression


@node
class Cast(Expression):
    """Between scalars; an object to a string; a handle to an object; or either to an address."""

    operand: Expression


@node
class Clamp(Cast):
    """To an integer type. What is outside its range gives the nearest value in it."""


@node
class Binary(Expression):
    """Both operands have the result's type."""

    operator: str
    left: Expression
    right: Expression


@node
class Lazy(Binary):
    """TSS's And and Lor: the right operand is only evaluated if the left leaves the result open."""


@node
class Compare(Expression):
    operator: str
    left: Expression
    right: Expression


@node
class OfType(Expression):
    """New, First or Last."""

    operator: str


@node
class Call(Expression):
    callee: "Function | Command"
    arguments: list[Expression]


@node
class Intrinsic(Expression):
    """A command whose code depends on the type of its first argument."""

    name: str
    arguments: list[Expression]


@node
class Output(Expression):
    """The argument for an Out or InOut parameter."""

    place: Expression  # which gets the parameter's last value
    first: Constant | None  # what the parameter starts with, unless that is the place's value


@node
class NextData(Expression):
    """What Read assigns."""


@node
class Statement:
    position: int


Block: TypeAlias = list[Statement]


@node
class Assign(Statement):
    target: Expression
    value: Expression


@node
class Evaluate(Statement):
    value: Expression


@node
class Dim(Statement):
    array: Array
    bounds: list[Expression]


@node
class Branch:
    position: int
    tests: list[Expression]
    body: Block


@node
class Choice(Statement):
    branches: list[Branch]
    otherwise: Block


@node
class If(Choice):
    """Each branch has one test, its condition."""


@node
class Select(Choice):
    value: Expression


@node
class Loop(Statement):
    body: Block
    end: int


@node
class While(Loop):
    condition: Expression


@node
class Repeat(Loop):
    until: Expression


@node
class For(Loop):
    """The limit has the type in which the counter is compared, and the step keeps its sign."""

    counter: Expression
    first: Expression
    limit: Expression
    step: Constant


@node
class ForEach(Loop):
    variable: Expression


@node
class Exit(Statement):
    """Leaves the innermost loop."""


@node
class Continue(Statement):
    """Begins the next round of the innermost loop. That of a Repeat is not tested first."""


@node
class Label(Statement):
    name: str


@node
class Goto(Statement):
    label: str


@node
class Gosub(Statement):
    label: str


@node
class Return(Statement):
    """In the main program it ends a Gosub. It has no value there, or in a Void function."""

    value: Expression | None


@node
class Delete(Statement):
    value: Expression


@node
class DeleteEach(Statement):
    type: Struct


@node
class Insert(Statement):
    value: Expression
    before: bool
    neighbour: Expression


@node
class Restore(Statement):
    label: str | None


@node
class Function:
    """The main program is a function without a name or a result."""

    name: str
    position: int
    end: int
    result: Type
    parameters: list[Variable] = field(default_factory=list)
    locals: list[Variable] = field(default_factory=list)
    body: Block = field(default_factory=list)
    is_overload: bool = False  # an earlier function has its name
    fingerprint: str = ""  # see blitzc.fingerprints

    @property
    def signature(self) -> str:
        parameters = (each.mode + spelling(each.type) for each in self.parameters)
        return " ".join([spelling(self.result), *parameters])

    @property
    def outputs(self) -> list[Variable]:
        return [parameter for parameter in self.parameters if parameter.mode]

    @property
    def unique_name(self) -> str:
        return f"{self.name}.{len(self.parameters)}" if self.is_overload else self.name


@node
class Program:
    main: Function
    pragmas: frozenset[str] = frozenset()
    functions: list[Function] = field(default_factory=list)
    structs: list[Struct] = field(default_factory=list)
    globals: list[Variable] = field(default_factory=list)
    arrays: list[Array] = field(default_factory=list)
    data: list[Constant] = field(default_factory=list)
    data_labels: dict[str, int] = field(default_factory=dict)  # how many items precede each
    commands: dict[str, Command] = field(default_factory=dict)  # those that it calls
    # Where the main program's lines begin. Equal fingerprints mean equally many.
    landmarks: list[int] = field(default_factory=list)

    @property
    def is_for_mavless(self) -> bool:
        """No other compiler has ErrorLog."""
        return any(
            command.name == "ErrorLog" and not command.binding for command in self.commands.values()
        )

    @property
    def is_graphical(self) -> bool:
        return any(command.name in OPENING_A_WINDOW for command in self.commands.values())


def int_of(constant: Constant) -> int:
    assert isinstance(constant.value, int)
    return constant.value


def number_of(expression: Expression) -> Number:
    assert isinstance(expression.type, Number)
    return expression.type


def operands(expression: Expression) -> list[Expression]:
    match expression:
        case Variable() | Constant():
            return []
        case Binary() | Compare():
            return [expression.left, expression.right]
        case Cast() | Unary():
            return [expression.operand]
        case Field():
            return [expression.owner]
        case Call() | Intrinsic():
            return expression.arguments
        case Output():
            return [expression.place]
        case Element():
            return expression.indexes
        case Item():
            return [expression.index, expression.vector]
    return []


def walk(expression: Expression) -> Iterator[Expression]:
    """Yield an expression and all that is in it."""
    pending = [expression]
    while pending:
        yield (part := pending.pop())
        pending += operands(part)


def calls_function(expression: Expression) -> bool:
    """Whether evaluating it runs Blitz code, which may change anything but the locals not lent."""
    return any(
        isinstance(part, Call) and isinstance(part.callee, Function) for part in walk(expression)
    )
