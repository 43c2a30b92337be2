"""Random expressions. None has a side effect, so their order of evaluation does not matter."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace

from random_programs.reference import (
    BIT_FUNCTIONS,
    BITWISE,
    COMMANDS,
    COMPARISONS,
    MATHS,
    NAMES,
    RANGES,
    Double,
    Half,
    apply,
    bit_kind,
    convert,
    digits,
    fit,
    operand_kind,
    promote,
    saturate,
)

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
    str: ["", "0", "7", "-12", " 3.5", "1e2", "a", "ab", "Zip ", "x1", "9876543210987654321"],
    Half: [0.0, 0.1, 0.5, 1.0, -1.5, 2.5, 0.00001, 255.5, 2049.0, 65504.0],
    Double: [
        0.0,
        0.1,
        0.5,
        -2.5,
        3.5,
        127.5,
        1234.56789012345,
        2147483647.5,
        4294967296.5,
        2.0**63,
        2.0**64,
    ],
}
for each, limits in RANGES.items():
    ends = [limits.min, limits.min + 1, limits.max - 1, limits.max, limits.max // 3]
    LITERALS.setdefault(each, [0, 1, 2, 7, 64, 100, *ends, (2**60 + 2**36 + 1) % limits.max])
SUFFIXES = {kind: f"{'u' * (r.min == 0)}i{r.bits}" for kind, r in RANGES.items()}
SUFFIXES |= {int: "", float: "", Half: "h", Double: ".d"}
# Name: the result's kind, or None for the operand's once it is promoted, and the meaning.
PREFIXES = {
    "-": (None, lambda value: -value),
    "Abs": (None, abs),
    "Sgn": (None, lambda value: (value > 0) - (value < 0)),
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
    modes: tuple[str, ...] = ()  # "", "Out" or "InOut" for each parameter, if it may have them


@dataclass
class Names:
    """What an expression may mention."""

    kinds: list[type]
    array: str  # the start of the name of one array for each kind
    variables: list[Place] = field(default_factory=list)
    functions: list[Function] = field(default_factory=list)


def place(kind, text, locate):
    def value(machine):
        holder, key = locate(machine)
        return holder.get(key, kind())

    return Place(kind, text, value, locate=locate)


def literal(value, *, in_hex=False):
    kind = type(value)
    if kind is str:
        text = f'"{value}"'
    elif in_hex and kind in RANGES:
        text = f"0x{int(digits(value), 2):X}{SUFFIXES[kind]}"
    else:
        text = (f"{value:.12f}" if kind in (Half, Double) else str(value)) + SUFFIXES[kind]
    return Expression(kind, text, lambda _: fit(value), constant=True)


def prefix(name, operand):
    kind, meaning = PREFIXES[name]
    kind = kind or promote(operand.kind)
    # A minus would be part of a number with a suffix.
    text = f"({operand.text})" if operand.text[0].isdigit() else operand.within(TIGHTEST)
    return Expression(
        kind,
        f"{name} {text}",
        lambda machine: fit(meaning(operand.value(machine)), kind),
        constant=operand.constant,
    )


def complement(operand):
    same = binary(operand, "Xor", literal(-1))
    return replace(same, text=f"~ {operand.within(TIGHTEST)}", level=TIGHTEST)


def built_in(name, kind, meaning, *operands, folds=True):
    return Expression(
        kind,
        f"{name}({', '.join(operand.text for operand in operands)})",
        lambda machine: fit(meaning(*(operand.value(machine) for operand in operands)), kind),
        constant=folds and all(operand.constant for operand in operands),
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
        makers += [self.conversion, self.saturation, self.bit_function, self.maths]
        return self.random.choice(makers)(self.random.randrange(depth))

    def number(self, depth):
        expression = self.any(depth)
        cast = self.random.choice(["Int", "Float"])
        return prefix(cast, expression) if expression.kind is str else expression

    def literal(self):
        kind = self.random.choice(self.names.kinds)
        value = kind(self.random.choice(LITERALS[kind]))
        return literal(value, in_hex=self.random.random() < 0.2)

    def variable(self):
        return self.random.choice(self.names.variables)

    def element(self, depth, kind=None):
        kind = kind or self.random.choice(self.names.kinds)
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
        elif divisor.kind in RANGES:
            divisor = binary(divisor, "Or", literal(1))
        else:
            divisor = binary(prefix("Abs", divisor), "+", literal(0.25))
        return binary(self.number(depth), self.random.choice(["/", "Mod"]), divisor)

    def magnitude(self, depth):
        number = self.number(depth)
        return prefix("Abs", number if number.kind is Double else prefix("Float", number))

    def conversion(self, depth):
        kind = self.random.choice([*NAMES])
        return built_in(NAMES[kind], kind, lambda value: convert(value, kind), self.any(depth))

    def saturation(self, depth):
        kind = self.random.choice([*RANGES])
        return built_in(f"Sat{NAMES[kind]}", kind, lambda x: saturate(x, kind), self.any(depth))

    def bit_function(self, depth):
        name, operand = self.random.choice([*BIT_FUNCTIONS]), self.any(depth)
        (keeps_kind, meaning), kind = BIT_FUNCTIONS[name], bit_kind(operand.kind)

        def apply_to(value, *counts):
            return meaning(digits(convert(value, kind)), *(convert(each, int) for each in counts))

        counts = [self.any(0)] if name.startswith("Rot") else []
        return built_in(name, kind if keeps_kind else int, apply_to, operand, *counts)

    def maths(self, depth):
        name = self.random.choice([*MATHS])
        operand = self.magnitude(depth) if name == "Sqr" else self.any(depth)
        kind = Double if operand.kind is Double else float
        return built_in(name, kind, lambda x: MATHS[name](convert(x, kind)), operand, folds=False)

    def power(self, depth):
        base = self.magnitude(depth)
        return binary(base, "^", literal(self.random.choice([0, 0.5, 2])))

    def bitwise(self, depth):
        return binary(self.any(depth), self.random.choice([*BITWISE]), self.any(depth))

    def comparison(self, depth):
        return binary(self.any(depth), self.random.choice([*COMPARISONS]), self.any(depth))

    def join(self, depth):
        return binary(self.any(depth), "+", self.any(depth))

    def prefixed(self, depth):
        name = self.random.choice([*PREFIXES, "~"])
        if name == "~":
            return complement(self.any(depth))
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
