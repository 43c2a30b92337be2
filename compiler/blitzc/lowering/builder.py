"""Writes the instructions of one IR function, and records what they define and refer to."""

from collections.abc import Sequence
from dataclasses import field

from blitzc.lowering import ir
from blitzc.lowering.ir import Value
from blitzc.lowering.module import Module, Piece, Signature
from blitzc.nodes import node

LIKELY = ', !prof !{!"branch_weights", i32 2000, i32 1}'

# A point in some code: how long each of its lists was.
Mark = tuple[int, ...]


@node
class Code:
    lines: list[str] = field(default_factory=list)
    labels: list[str] = field(default_factory=list)  # of the blocks that begin here
    targets: list[str] = field(default_factory=list)  # the labels that it jumps to
    references: list[str] = field(default_factory=list)
    slow_calls: list[str] = field(default_factory=list)  # of what no optimiser makes faster

    def lists(self) -> tuple[list[str], ...]:
        return self.lines, self.labels, self.targets, self.references, self.slow_calls

    def mark(self) -> Mark:
        return tuple(map(len, self.lists()))

    def between(self, start: Mark, end: Mark) -> "Code":
        return Code(*(each[a:b] for each, a, b in zip(self.lists(), start, end, strict=True)))

    def extend(self, other: "Code") -> None:
        for own, added in zip(self.lists(), other.lists(), strict=True):
            own += added

    def text(self) -> str:
        return "\n".join(["{\nentry:", *self.lines, "}"])


class Builder:
    """Code after a jump needs no label: LLVM starts an unreachable block for it."""

    def __init__(self, module: Module) -> None:
        self.module = module
        self.code = Code()
        # The types of allocas, by name: those that last, and those used within one statement.
        self.slots: dict[str, str] = {}
        self.scratch: dict[str, str] = {}
        self.loop_labels: set[str] = set()  # to which something may jump back
        self.tight_loops: set[str] = set()  # those of them whose time is their own
        self.most_arguments = 0  # of any call
        self.location = ""  # ends each instruction
        self.count = 0

    def take_code(self) -> Code:
        code, self.code = self.code, Code()
        return code

    def define_private(
        self, symbol: str, result: str, parameters: list[Value], attributes: str
    ) -> None:
        """Make the code so far a helper, of which each unit that calls it gets a copy."""
        self.module.signatures[symbol] = Signature(result, [each.type for each in parameters])
        head = f"define internal {result} {symbol}({ir.listed(parameters)}) {attributes}"
        self.module.private[symbol] = Piece(f"{head} {self.code.text()}", self.code.references)

    def emit(self, instruction: str, references: Sequence[str] = ()) -> None:
        self.code.lines.append(f"  {instruction}{self.location}")
        if references:
            self.code.references += references

    def compute(self, kind: str, instruction: str, references: Sequence[str] = ()) -> Value:
        self.count += 1
        name = f"%t{self.count}"
        self.code.lines.append(f"  {name} = {instruction}{self.location}")
        if references:
            self.code.references += references
        return Value(kind, name)

    # Memory

    def slot(self, name: str, kind: str) -> Value:
        self.slots[name] = kind
        return Value("ptr", name, (name,))

    def scratch_array(self, values: list[Value]) -> Value:
        """Return the address of values that are about to be passed to the runtime."""
        kind = values[0].type
        array = ir.named(f"%{kind}.{len(values)}")
        self.scratch[array.text] = f"[{len(values)} x {kind}]"
        for index, value in enumerate(values):
            self.store(value, self.element(kind, array, ir.integer(index, "i64")))
        return array

    def element(self, kind: str, base: Value, index: Value, *, in_bounds: bool = False) -> Value:
        operation = "getelementptr inbounds" if in_bounds else "getelementptr"
        return self.compute("ptr", f"{operation} {kind}, {base}, {index}", base.references)

    def offset(self, base: Value, size: int) -> Value:
        return self.element("i8", base, ir.integer(size, "i64"))

    def load(
        self, kind: str, address: Value, alias_class: Value | None = None, suffix: str = ""
    ) -> Value:
        if alias_class:
            suffix = f"{suffix}, !tbaa {alias_class.text}"
            self.code.references += alias_class.references
        return self.compute(kind, f"load {kind}, ptr {address.text}{suffix}", address.references)

    def store(
        self, value: Value, address: Value, alias_class: Value | None = None, suffix: str = ""
    ) -> None:
        if alias_class:
            suffix = f"{suffix}, !tbaa {alias_class.text}"
            self.code.references += alias_class.references
        instruction = f"store {value.type} {value.text}, ptr {address.text}{suffix}"
        self.emit(instruction, value.references + address.references)

    # Arithmetic

    def binary(self, operation: str, left: Value, right: Value) -> Value:
        return self.compute(left.type, f"{operation} {left.type} {left.text}, {right.text}")

    def compare(self, operation: str, left: Value, right: Value) -> Value:
        """`operation` is such as "icmp eq"."""
        instruction = f"{operation} {left.type} {left.text}, {right.text}"
        return self.compute("i1", instruction, left.references + right.references)

    def convert(self, operation: str, value: Value, kind: str) -> Value:
        if value.type == kind:
            return value
        return self.compute(kind, f"{operation} {value.type} {value.text} to {kind}")

    # Calls

    def call(self, symbol: str, *arguments: Value, suffix: str = "") -> Value:
        """LLVM itself would let a call differ from what the header declares."""
        result, parameters = self.module.signatures[symbol]
        assert [argument.type for argument in arguments] == parameters, symbol
        return self.call_address(result, ir.named(symbol), arguments, suffix)

    def call_address(
        self, result: str, function: Value, arguments: Sequence[Value], suffix: str
    ) -> Value:
        instruction = f"call {result} {function.text}({ir.listed(arguments)}){suffix}"
        self.most_arguments = max(self.most_arguments, len(arguments))
        references = function.references + ir.references_of(arguments)
        if result == "void":
            self.emit(instruction, references)
            return ir.VOID
        return self.compute(result, instruction, references)

    # Blocks

    def new_label(self, prefix: str = "b") -> str:
        self.count += 1
        return f"{prefix}{self.count}"

    def start(self, label: str) -> None:
        """Begin a block, after a jump."""
        self.code.lines.append(f"{label}:")
        self.code.labels.append(label)

    def enter(self, label: str) -> None:
        """Begin a block that the code so far runs into."""
        self.jump(label)
        self.start(label)

    def enter_loop(self, label: str) -> None:
        self.loop_labels.add(label)
        self.enter(label)

    def jump(self, label: str) -> None:
        self.emit(f"br label %{label}")
        self.code.targets.append(label)

    def branch(self, condition: Value, if_true: str, if_false: str, suffix: str = "") -> None:
        self.emit(f"br i1 {condition.text}, label %{if_true}, label %{if_false}{suffix}")
        self.code.targets += (if_true, if_false)

    def switch(self, value: Value, labels: dict[int, str], otherwise: str) -> None:
        cases = " ".join(f"{value.type} {key}, label %{label}" for key, label in labels.items())
        self.emit(f"switch {value}, label %{otherwise} [{cases}]")
        self.code.targets += (otherwise, *labels.values())

    def return_(self, value: Value) -> None:
        self.emit(f"ret {value}", value.references)
