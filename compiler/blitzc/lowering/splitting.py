"""Cuts the IR of a long function into parts, because LLVM's time grows faster than its input.

A part is a function that is told at which label to begin, and returns the label at which to go on.
The locals are 8-byte slots of one block. What remains of the function calls part after part.
"""

from itertools import pairwise
from typing import NamedTuple

from blitzc.lowering import ir
from blitzc.lowering.builder import Builder, Code, Mark
from blitzc.lowering.ir import Value
from blitzc.lowering.locations import location

# In lines of IR.
SPLIT_ABOVE = 5_000
PART_LENGTH = 1_500

LOCALS, ENTRY = Value("ptr", "%locals"), Value("i32", "%label")


class Split(NamedTuple):
    allocas: list[str]  # define the slots
    dispatch: Code  # takes the place of the body
    parts: dict[str, Code]  # by symbol
    part_parameters: str


def split(symbol: str, whole: Builder, body: Code, cuts: list[Mark], exit_label: str) -> Split:
    """The body ends by jumping to `exit_label`. At the cuts, no temporary or scratch is live."""
    segments = cut_up(Builder(whole.module), body, cuts)
    exits = [sorted(set(segment.targets) - set(segment.labels)) for segment in segments]
    crossed = dict.fromkeys([segments[0].labels[0], *(label for each in exits for label in each)])
    numbers = {label: number for number, label in enumerate(crossed)}
    addresses = {
        slot: f"  {slot} = getelementptr inbounds i64, {LOCALS}, i64 {index}"
        for index, slot in enumerate(whole.slots)
    }
    scratch = {name: f"  {name} = alloca {kind}" for name, kind in whole.scratch.items()}
    definitions = addresses | scratch

    parts, entries = {}, {}
    for index, segment in enumerate(segments):
        name, part = f"{symbol}.part{index}", Builder(whole.module)
        own = [label for label in segment.labels if label in numbers]
        used = sorted(definitions.keys() & segment.references)
        part.code.lines += (definitions[each] for each in used)
        part.switch(ENTRY, {numbers[label]: label for label in own[1:]}, own[0])
        part.code.extend(segment)
        for label in exits[index]:
            part.start(label)
            part.return_(ir.integer(numbers[label]))
        parts[name], entries[name] = part.code, [numbers[label] for label in own]

    size = 8 * max(len(whole.slots), 1)
    allocas = [f"  {LOCALS.text} = alloca [{size} x i8], align 8", "  %next = alloca i32"]
    return Split(
        [*allocas, *addresses.values()],
        dispatch(whole, Value("ptr", "%next"), entries, exit_label),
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


def dispatch(
    whole: Builder, next_entry: Value, entries: dict[str, list[int]], exit_label: str
) -> Code:
    """`entries` has the numbers of each part's labels."""
    builder = Builder(whole.module)
    builder.count = whole.count
    blocks = {name: f"part{index}" for index, name in enumerate(entries)}
    builder.store(ir.integer(0), next_entry)
    builder.enter("dispatch")
    entry = builder.load(ENTRY.type, next_entry)
    cases = {number: blocks[name] for name, numbers in entries.items() for number in numbers}
    builder.switch(entry, cases, exit_label)
    for name, block in blocks.items():
        builder.start(block)
        suffix = f" noinline{location(1)}"
        following = builder.call_address(ENTRY.type, ir.named(name), [LOCALS, entry], suffix)
        builder.store(following, next_entry)
        builder.jump("dispatch")
    return builder.code
