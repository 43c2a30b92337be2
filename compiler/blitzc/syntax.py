"""The tree that the parser makes: the program as written, with names not yet looked up.

A node's position is that of a token, which holds its spelling. `end` is the position of the keyword
that closes a block, or of whatever stands in its place. blitzc.extents has where any node ends.
"""

from collections.abc import Iterator
from dataclasses import fields
from functools import cache
from pathlib import Path

from blitzc.datatypes import Number
from blitzc.lexer import Token
from blitzc.nodes import node

# The modes of a parameter whose value goes back to the caller.
OUT, IN_OUT = "Out", "InOut"


@node
class Node:
    position: int


class Expression(Node):
    __slots__ = ()


@node
class Name(Expression):
    text: str
    key: str  # in lower case
    sigil: "str | Name | None" = None  # such as "%" and "##", or a type's name


class KnownName(Name):
    """A variable that is read in a secure or modern file, and so must exist."""

    __slots__ = ()


class ModernType(Name):
    """A type's name after a colon."""

    __slots__ = ()


@node
class Literal(Expression):
    value: int | float | str | None
    type: Number | None = None  # if a suffix gives one


@node
class Call(Expression):
    name: Name
    arguments: list[Expression]


@node
class Element(Expression):
    """a(i, j)"""

    name: Name
    indexes: list[Expression]


@node
class Item(Expression):
    """v[i]"""

    vector: Expression
    index: Expression


@node
class Field(Expression):
    owner: Expression
    name: Name


PLACES = (Name, Element, Item, Field)


@node
class Unary(Expression):
    operator: str
    operand: Expression


@node
class Binary(Expression):
    operator: str
    left: Expression
    right: Expression


@node
class OfType(Expression):
    """New, First or Last."""

    operator: str
    type: Name


@node
class FromHandle(Expression):
    type: Name
    handle: Expression


@node
class Broken(Expression):
    """The rest of a line with a syntax error, in a block that is kept."""

    tokens: list[Token]


class Statement(Node):
    __slots__ = ()


Block = list[Statement]


@node
class Declaration(Statement):
    keyword: str  # Local, Global, Const or Field; or Function for a parameter
    name: Name
    bound: Expression | None
    value: Expression | None
    mode: str = ""  # the word before a parameter


@node
class Dim(Statement):
    name: Name
    bounds: list[Expression]


@node
class Assign(Statement):
    target: Expression
    value: Expression


@node
class Evaluate(Statement):
    call: Call


@node
class Branch(Node):
    """The If or an ElseIf, with its one condition; or a Case."""

    tests: list[Expression]
    body: Block


@node
class If(Statement):
    branches: list[Branch]
    otherwise: Block
    end: int = 0  # which stays 0 for an If of one line
    otherwise_at: int | None = None  # the position of Else


@node
class Select(Statement):
    value: Expression
    branches: list[Branch]
    otherwise: Block
    end: int = 0
    otherwise_at: int | None = None  # the position of Default


@node
class Loop(Statement):
    body: Block
    end: int  # the position of Wend, Until, Forever or Next


@node
class While(Loop):
    condition: Expression


@node
class Repeat(Loop):
    until: Expression | None


@node
class For(Loop):
    counter: Expression
    first: Expression
    limit: Expression
    step: Expression


@node
class ForEach(Loop):
    variable: Expression
    type: Name


class Exit(Statement):
    __slots__ = ()


class Continue(Statement):
    __slots__ = ()


@node
class Label(Statement):
    name: Name
    data_before: int


@node
class Jump(Statement):
    keyword: str  # Goto or Gosub
    label: Name


@node
class Return(Statement):
    value: Expression | None


@node
class Delete(Statement):
    value: Expression


@node
class DeleteEach(Statement):
    type: Name


@node
class Insert(Statement):
    value: Expression
    before: bool
    neighbour: Expression


@node
class Read(Statement):
    target: Expression


@node
class Restore(Statement):
    label: Name | None


@node
class Damaged(Statement):
    """A line with a syntax error, which may have meant to declare any of its names."""

    tokens: list[Token]


@node
class Function(Node):
    name: Name
    parameters: list[Declaration]
    body: Block
    end: int
    arrays_before: int  # how many of the program's arrays have a Dim above it
    checkable: bool = True  # False if a syntax error has upset its own blocks


@node
class Type(Node):
    name: Name
    fields: list[Declaration]
    end: int


@node
class Program:
    constants: list[Declaration]
    types: list[Type]
    functions: list[Function]
    data: list[Expression]
    main: Block
    arrays: list[str]  # in the order of their first Dims
    dialects: dict[Path, str]  # what each file declares
    checkable: bool = True  # False if a syntax error has lost a declaration or upset the blocks


@cache
def parts_of(kind: type) -> list[str]:
    return [
        field.name for field in fields(kind) if field.type is not int and field.name != "tokens"
    ]


def children(parent: Node) -> Iterator[Node]:
    kind: type = type(parent)
    for name in parts_of(kind):
        part = getattr(parent, name)
        if isinstance(part, list):
            yield from part
        elif isinstance(part, Node):
            yield part


def walk(*roots: Node) -> Iterator[Node]:
    """Yield the nodes and all that is in them, each before its children."""
    pending = list(reversed(roots))
    while pending:
        yield (each := pending.pop())
        pending += reversed(list(children(each)))
