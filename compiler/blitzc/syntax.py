"""The tree that the parser makes: the program as written, with names not yet looked up."""

from blitzc.nodes import node


@node
class Node:
    position: int


class Expression(Node):
    __slots__ = ()


@node
class Name(Expression):
    text: str
    key: str  # in lower case
    sigil: "str | Name | None" = None  # "%", "#", "$" or a type's name


class KnownName(Name):
    """A variable that is read in a secure or modern file, and so must exist."""

    __slots__ = ()


class ModernType(Name):
    """A type's name after a colon."""

    __slots__ = ()


@node
class Literal(Expression):
    value: int | float | str | None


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


class Statement(Node):
    __slots__ = ()


Block = list[Statement]


@node
class Declaration(Statement):
    keyword: str  # Local, Global, Const or Field; or Function for a parameter
    name: Name
    bound: Expression | None
    value: Expression | None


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


@node
class Select(Statement):
    value: Expression
    branches: list[Branch]
    otherwise: Block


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

    names: list[str]


@node
class Function(Node):
    name: Name
    parameters: list[Declaration]
    body: Block
    end: int


@node
class Type(Node):
    name: Name
    fields: list[Declaration]


@node
class Program:
    constants: list[Declaration]
    types: list[Type]
    functions: list[Function]
    data: list[Expression]
    main: Block
    checkable: bool = True  # False if a syntax error has lost a declaration or upset the blocks
