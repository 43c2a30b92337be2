"""Random expressions. None has a side effect, so their order of evaluation does not matter."""

from collections.abc import Callable
from dataclasses import dataclass, field

from random_programs.reference import (
    BITWISE,
    COMMANDS,
    COMPARISONS,
    apply,
    convert,
    fit,
    operand_kind,
)

KINDS = [int, float, str]
LEVELS = [
    ["And", "Or", "Xor"],
    [*COMPARISONS],
    ["+", "-"],
    ["Shl", "Shr", "Sar"],
    ["*", "/", "Mod"],
    ["^"],
]
LEVEL = {symbol: level for level, symbols in enumerate(LEVELS) for symbol in symbols}
TIGHTEST = len(LEVELS)

LITERALS = {
    int: [0, 1, 2, 3, 4, 5, 7, 8, 10, 31, 33, 100, 255, 1024, 65537, 16777217, 2147483647],
    float: [0.0, 0.1, 0.5, 1.0, 1.5, 2.5, 3.75, 0.001, 99.99, 1234.567, 100000.5, 30000000.0],
    str: ["", "0", "7", "-12", " 3.5", "1e2", "a", "ab", "Zip ", "x1"],
}
# Name: the result's kind, or None for that of the operand, and the meaning.
PREFIXES = {
    "-": (None, lambda value: -value),
    "Abs": (None, abs),
    "Sgn": (None, lambda value: type(value)((value > 0) - (value < 0))),
    "~": (int, lambda value: ~convert(value, int)),
    "Int": (int, lambda value: convert(value, int)),
    "Float": (float, lambda value: convert(value, float)),
    "Str": (str, lambda value: convert(value, str)),
}


@dataclass
class Expression:
    kind: type
    text: str
    value: Callable  # of a Machine
    level: int = TIGHTEST
    constant: bool = False

    def within(self, level):
        """Return the text, in parentheses only where precedence calls for them."""
        return self.text if self.level >= level else f"({self.text})"


@dataclass
class Place(Expression):
    locate: Callable = None  # gives the dict and the key that hold the value

    def store(self, machine, value):
        holder, key = self.locate(machine)
        holder[key] = convert(value, self.kind)


@dataclass
class Function:
    name: str
    kind: type
    parameters: list[type]
    call: Callable  # of a Machine and the arguments


@dataclass
class Names:
    """What an expression may mention."""

    array: str  # the start of the name of one array for each kind
    variables: list[Place] = field(default_factory=list)
    functions: list[Function] = field(default_factory=list)


def place(kind, text, locate):
    def value(machine):
        holder, key = locate(machine)
        return holder.get(key, kind())

    return Place(kind, text, value, locate=locate)


def literal(value):
    text = f'"{value}"' if isinstance(value, str) else str(value)
    return Expression(type(value), text, lambda _: fit(value), constant=True)


def prefix(name, operand):
    kind, meaning = PREFIXES[name]
    return Expression(
        kind or operand.kind,
        f"{name} {operand.within(TIGHTEST)}",
        lambda machine: fit(meaning(operand.value(machine))),
        constant=operand.constant,
    )


def binary(left, symbol, right):
    by_constant = right.constant and not left.constant
    return Expression(
        int if symbol in COMPARISONS else operand_kind(symbol, left.kind, right.kind),
        f"{left.within(LEVEL[symbol])} {symbol} {right.within(LEVEL[symbol] + 1)}",
        lambda m: apply(symbol, left.value(m), right.value(m), by_constant=by_constant),
        LEVEL[symbol],
        left.constant and right.constant,
    )


def command(name):
    kind, parameters, meaning = COMMANDS[name]
    return Function(name, kind, parameters, lambda _, *arguments: fit(meaning(*arguments)))


class Expressions:
    def __init__(self, random, names):
        self.random = random
        self.names = names

    def any(self, depth=3):
        if depth == 0:
            return self.random.choice([self.literal, self.variable, self.variable])()
        makers = [self.arithmetic, self.arithmetic, self.quotient, self.power, self.bitwise]
        makers += [self.comparison, self.join, self.prefixed, self.call, self.element, self.any]
        return self.random.choice(makers)(self.random.randrange(depth))

    def number(self, depth):
        expression = self.any(depth)
        cast = self.random.choice(["Int", "Float"])
        return prefix(cast, expression) if expression.kind is str else expression

    def literal(self):
        return literal(self.random.choice(LITERALS[self.random.choice(KINDS)]))

    def variable(self):
        return self.random.choice(self.names.variables)

    def element(self, depth):
        kind = self.random.choice(KINDS)
        name = self.names.array + kind.__name__
        x, y = (binary(self.any(depth), "And", literal(3)) for _ in range(2))
        text = f"{name}({x.text}, {y.text})"
        return place(kind, text, lambda m: (m.arrays[name], (x.value(m), y.value(m))))

    def arithmetic(self, depth):
        return binary(self.number(depth), self.random.choice("+-*"), self.number(depth))

    def quotient(self, depth):
        divisor = self.number(depth)
        if self.random.random() < 0.5:
            divisor = literal(self.random.choice([2, 3, 4, 10, 256, 0.5, 3.0]))
        elif divisor.kind is int:
            divisor = binary(divisor, "Or", literal(1))
        else:
            divisor = binary(prefix("Abs", divisor), "+", literal(0.25))
        return binary(self.number(depth), self.random.choice(["/", "Mod"]), divisor)

    def power(self, depth):
        base = prefix("Abs", prefix("Float", self.number(depth)))
        return binary(base, "^", literal(self.random.choice([0, 0.5, 2])))

    def bitwise(self, depth):
        return binary(self.any(depth), self.random.choice([*BITWISE]), self.any(depth))

    def comparison(self, depth):
        return binary(self.any(depth), self.random.choice([*COMPARISONS]), self.any(depth))

    def join(self, depth):
        return binary(self.any(depth), "+", self.any(depth))

    def prefixed(self, depth):
        name = self.random.choice([*PREFIXES])
        return prefix(name, self.any(depth) if PREFIXES[name][0] else self.number(depth))

    def call(self, depth, function=None):
        functions = self.names.functions * 3 + [*map(command, COMMANDS)]
        function = function or self.random.choice(functions)
        arguments = [(self.any(depth), kind) for kind in function.parameters]
        return Expression(
            function.kind,
            f"{function.name}({', '.join(argument.text for argument, _ in arguments)})",
            lambda m: function.call(m, *(convert(each.value(m), kind) for each, kind in arguments)),
        )
