"""The order in which Blitz3D evaluates operands, on which seeded random games depend.

Of two operands, the one that needs more registers goes first, and a tie goes left. An int variable
or constant that an instruction can take directly needs none, and is read last.
"""

from blitzc import typed
from blitzc.checker.folding import SHIFTS
from blitzc.datatypes import INT, Struct
from blitzc.lowering.layout import is_counted

REGISTERS = 6

Pair = typed.Binary | typed.Compare


def combine(left: int, right: int) -> int:
    return left + 1 if left == right else max(left, right)


def goes_first(right: int, left: int) -> bool:
    return right > left or right >= REGISTERS


def is_direct(operand: typed.Expression) -> bool:
    return isinstance(operand, (typed.Variable, typed.Constant))


def shift_for_division(divisor: typed.Expression) -> int | None:
    """Return by how much Blitz3D shifts in place of dividing by this int."""
    if isinstance(divisor, typed.Constant) and divisor.type is INT:
        bits = typed.int_of(divisor) % (1 << INT.bits)
        if bits.bit_count() == 1:
            return bits.bit_length() - 1
    return None


class Order:
    def __init__(self) -> None:
        self.needs: dict[typed.Expression, int] = {}

    def right_first(self, pair: Pair) -> bool:
        left, right = self.operand_needs(pair)
        return goes_first(right, left)

    def value_first(self, assignment: typed.Assign) -> bool:
        value, place = self.need(assignment.value), self.need(assignment.target)
        if is_counted(assignment.target.type):
            return goes_first(value, place)
        return not goes_first(place, value)

    def vector_first(self, item: typed.Item) -> bool:
        index, vector = self.of_item(item)
        return goes_first(vector, index)

    def subtracts_in_place(self, target: typed.Expression, value: typed.Binary) -> bool:
        """Blitz3D subtracts from a variable in memory, and so reads it last."""
        return value.left is target and value.operator == "-" and value.type is INT

    def of_arguments(self, arguments: list[typed.Expression]) -> list[int]:
        """Arguments are a chain that nests to the right."""
        order: list[int] = []
        rest = 0
        for index in reversed(range(len(arguments))):
            need = self.need(arguments[index])
            order.insert(len(order) if goes_first(rest, need) else 0, index)
            rest = combine(need, rest)
        return order

    def of_indexes(self, indexes: list[typed.Expression]) -> tuple[list[int], int]:
        """Indexes are a sum that nests to the left. Also return what it needs."""
        order = [0]
        total = 0 if len(indexes) > 1 and is_direct(indexes[0]) else self.need(indexes[0])
        for position, index in enumerate(indexes[1:], 1):
            need = 1 if is_direct(index) else combine(self.need(index), 1)
            order.insert(0 if goes_first(need, total) else position, position)
            total = combine(total, need)
        return order, total

    def of_item(self, item: typed.Item) -> tuple[int, int]:
        """Return what the index and the vector need."""
        if isinstance(item.index, typed.Constant):
            return 0, self.need(item.vector)
        return self.need(item.index), 0 if is_direct(item.vector) else self.need(item.vector)

    def operand_needs(self, pair: Pair) -> tuple[int, int]:
        left, right, operator = pair.left, pair.right, pair.operator
        if left.type is INT:
            if isinstance(pair, typed.Compare) or operator in ("+", "-", "*"):
                if is_direct(right):
                    return self.need(left), 0
                is_compared = isinstance(pair, typed.Compare)
                if isinstance(left, typed.Variable) if is_compared else is_direct(left):
                    return int(operator == "-"), self.need(right)
            elif (operator in SHIFTS and isinstance(right, typed.Constant)) or (
                operator == "/" and shift_for_division(right) is not None
            ):
                return self.need(left), 0
        return self.need(left), self.need(right)

    def need(self, expression: typed.Expression) -> int:
        if isinstance(expression, (typed.Variable, typed.Constant)):
            return 1
        if expression not in self.needs:
            self.needs[expression] = self.count(expression)
        return self.needs[expression]

    def count(self, expression: typed.Expression) -> int:
        match expression:
            case typed.Lazy():
                return max(self.need(expression.left), self.need(expression.right), 2)
            case typed.Binary() | typed.Compare():
                return combine(*self.operand_needs(expression))
            case typed.Element():
                return self.of_indexes(expression.indexes)[1]
            case typed.Item():
                return combine(*self.of_item(expression))
            case typed.Cast() if isinstance(expression.type, Struct):
                return combine(self.need(expression.operand), 1)
        need = 0
        for operand in reversed(typed.operands(expression)):
            need = combine(self.need(operand), need)
        return max(need, 1)


class LeftToRight(Order):
    """What a program may ask for in its place."""

    def right_first(self, pair: Pair) -> bool:
        return False

    def value_first(self, assignment: typed.Assign) -> bool:
        return False

    def vector_first(self, item: typed.Item) -> bool:
        return True

    def subtracts_in_place(self, target: typed.Expression, value: typed.Binary) -> bool:
        return False

    def of_arguments(self, arguments: list[typed.Expression]) -> list[int]:
        return list(range(len(arguments)))

    def of_indexes(self, indexes: list[typed.Expression]) -> tuple[list[int], int]:
        return self.of_arguments(indexes), 0
