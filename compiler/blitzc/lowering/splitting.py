"""Cuts the IR of a long function into parts, because LLVM's time grows faster than its input.

A part is a function that is told at which label to begin, and returns the label at which to go on.
The locals are 8-byte slots of one block. What remains of the function calls part after part.
"""

from collections import Counter
from itertools import pairwise
from typing import NamedTuple

from blitzc.lowering import ir
from blitzc.lowering.builder import Builder, Code, Mark
from blitzc.lowering.ir import Value
from blitzc.lowering.locations import location

# In lines of IR.
SPLIT_ABOVE = 5_000
PART_LENGTH = 1_500
# Where paths meet, LLVM may need a value of every local for each of them.
MAX_MERGED_VALUES = 20_000
# A label's number is that of its part, followed by so many bits.
LABEL_BITS = 14

LOCALS, ENTRY = Value("ptr", "%locals"), Value("i32", "%label")


class Split(NamedTuple):
    allocas: list[str]  # define the slots
    dispatch: Code  # takes the place of the body
    parts: dict[str, Code]  # by symbol
    part_parameters: str


def is_too_large(body: Code, slot_count: int) -> bool:
    most_paths = max(Counter(body.targets).values())
    return len(body.lines) > SPLIT_ABOVE or most_paths * slot_count > MAX_MERGED_VALUES


def split(
    symbol: str, whole: Builder, body: Code, cuts: list[Mark], exit_label: str, kept: set[str]
) -> Split:
    """The body ends by jumping to `exit_label`. At the cuts, no temporary or scratch is live.

    `kept` is what the rest of the function refers to."""
    segments = cut_up(Builder(whole.module), body, cuts)
    exits = [sorted(set(segment.targets) - set(segment.labels)) for segment in segments]
    crossed = {segments[0].labels[0], *(label for each in exits for label in each)}
    entries = [[label for label in each.labels if label in crossed] for each in segments]
    numbers = {
        label: (index << LABEL_BITS) + place
        for index, labels in enumerate([*entries, [exit_label]])
        for place, label in enumerate(labels)
    }
    addresses = {
        slot: f"  {slot} = getelementptr inbounds i64, {LOCALS}, i64 {index}"
        for index, slot in enumerate(whole.slots)
    }
    scratch = {name: f"  {name} = alloca {kind}" for name, kind in whole.scratch.items()}
    definitions = addresses | scratch

    parts = {}
    for index, (segment, own) in enumerate(zip(segments, entries, strict=True)):
        part = Builder(whole.module)
        used = sorted(definitions.keys() & segment.references)
        part.code.lines += (definitions[each] for each in used)
        part.switch(ENTRY, {numbers[label]: label for label in own[1:]}, own[0])
        part.code.extend(segment)
        for label in exits[index]:
            part.start(label)
            part.return_(ir.integer(numbers[label]))
        parts[f"{symbol}.part{index}"] = part.code

    size = 8 * max(len(whole.slots), 1)
    allocas = [f"  {LOCALS.text} = alloca [{size} x i8], align 8", "  %next = alloca i32"]
    return Split(
        [*allocas, *(addresses[slot] for slot in addresses if slot in kept)],
        dispatch(whole, Value("ptr", "%next"), list(parts), exit_label),
        parts,
        f"ptr noalias writable align 8 dereferenceable({size}) {LOCALS.text}, {ENTRY}",
    )


def cut_up(builder: Builder, body: Code, cuts: list[Mark]) -> list[Code]:
    """Each segment begins with a label of its own, to which the one before it jumps."""
    bounds = [Code().mark()]
    for cut in cuts:
        if cut[0] - bounds[-1][0] >= PART_LENGTH:
            bounds.append(cut)
    segments = []
    for index, (start, end) in enumerate(pairwise([*bounds, body.mark()])):
        builder.start(f"cut{start[0]}")
        builder.code.extend(body.between(start, end))
        if index + 1 < len(bounds):
            builder.jump(f"cut{end[0]}")
        segments.append(builder.take_code())
    return segments


def dispatch(whole: Builder, next_entry: Value, parts: list[str], exit_label: str) -> Code:
    builder = Builder(whole.module)
    builder.count = whole.count
    blocks = {name: f"part{index}" for index, name in enumerate(parts)}
    builder.store(ir.integer(0), next_entry)
    builder.enter("dispatch")
    entry = builder.load(ENTRY.type, next_entry)
    part = builder.binary("lshr", entry, ir.integer(LABEL_BITS))
    builder.switch(part, dict(enumerate(blocks.values())), exit_label)
    for name, block in blocks.items():
        builder.start(block)
        suffix = f" noinline{location(1)}"
        following = builder.call_address(ENTRY.type, ir.named(name), [LOCALS, entry], suffix)
        builder.store(following, next_entry)
        builder.jump("dispatch")
    return builder.code
