"""The tree that the checker makes: names are resolved, constants folded, conversions explicit."""

from dataclasses import field
from typing import TypeAlias

from blitzc.commands import Command
from blitzc.datatypes import Member, Number, Struct, Type, Value, spelling
from blitzc.nodes import node

OPENING_A_WINDOW = {"Graphics", "Graphics3D", "Flip"}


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
    """In the main program it has no value, and ends a Gosub."""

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
        return " ".join(map(spelling, (self.result, *(each.type for each in self.parameters))))

    @property
    def unique_name(self) -> str:
        return f"{self.name}.{len(self.parameters)}" if self.is_overload else self.name


@node
class Program:
    main: Function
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
        case Call():
            return expression.arguments
        case Element():
            return expression.indexes
        case Item():
            return [expression.index, expression.vector]
    return []


def calls_function(expression: Expression) -> bool:
    """Whether evaluating it runs Blitz code, which may change anything but our own locals."""
    pending = [expression]
    while pending:
        part = pending.pop()
        if isinstance(part, Call) and isinstance(part.callee, Function):
            return True
        pending += operands(part)
    return False
