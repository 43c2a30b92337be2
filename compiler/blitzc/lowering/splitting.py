"""Cuts the IR of a long function into parts, because LLVM's time grows faster than its input.

A part is a function that is told at which label to begin, and returns the label at which to go on.
The locals are 8-byte slots of one block. What remains of the function calls part after part.
"""

import re
from itertools import pairwise
from typing import NamedTuple

from blitzc.lowering.locations import location

# In lines of IR.
SPLIT_ABOVE = 5_000
PART_LENGTH = 1_500

LABEL = re.compile(r"^([\w.]+):$", re.MULTILINE)
TARGET = re.compile(r"label %([\w.]+)")
NAME = re.compile(r"%[\w.]+")


class Body(NamedTuple):
    code: list[str]  # ends by jumping to `exit_label`
    cuts: list[int]  # indexes into `code` at which no temporary is live
    exit_label: str
    slots: list[str]
    scratch: dict[str, str]  # the types of allocas that hold nothing across a cut


class Split(NamedTuple):
    opening: list[str]  # defines the slots
    dispatch: list[str]  # takes the place of the body
    parts: dict[str, tuple[str, list[str]]]  # parameters and code, by symbol


def split(symbol: str, body: Body) -> Split:
    bounds = [0]
    for cut in body.cuts:
        if cut - bounds[-1] >= PART_LENGTH:
            bounds.append(cut)
    bounds.append(len(body.code))
    texts = [
        "\n".join([f"cut{start}:", *body.code[start:end], f"  br label %cut{end}"])
        for start, end in pairwise(bounds)
    ]
    texts[-1] = texts[-1].rpartition("\n")[0]

    labels = [LABEL.findall(text) for text in texts]
    exits = [
        sorted(set(TARGET.findall(text)) - set(own))
        for text, own in zip(texts, labels, strict=True)
    ]
    crossed = dict.fromkeys(["cut0", *(label for each in exits for label in each)])
    numbers = {label: number for number, label in enumerate(crossed)}
    addresses = {
        slot: f"  {slot} = getelementptr inbounds i64, ptr %locals, i64 {index}"
        for index, slot in enumerate(body.slots)
    }
    allocas = {name: f"  {name} = alloca {kind}" for name, kind in body.scratch.items()}
    definitions = addresses | allocas
    size = 8 * max(len(body.slots), 1)
    parameters = f"ptr noalias writable align 8 dereferenceable({size}) %locals, i32 %label"

    parts = {}
    cases: list[str] = []
    calls: list[str] = []
    for index, text in enumerate(texts):
        entries = [label for label in labels[index] if label in numbers]
        listed = " ".join(f"i32 {numbers[label]}, label %{label}" for label in entries[1:])
        name = f"{symbol}.part{index}"
        parts[name] = (
            parameters,
            [
                *(definitions[used] for used in sorted(definitions.keys() & NAME.findall(text))),
                f"  switch i32 %label, label %{entries[0]} [{listed}]",
                text,
                *(f"{label}:\n  ret i32 {numbers[label]}" for label in exits[index]),
            ],
        )
        cases += (f"i32 {numbers[label]}, label %part{index}" for label in entries)
        calls += [
            f"part{index}:",
            f"  %next{index} = call i32 {name}(ptr %locals, i32 %label) noinline{location(1)}",
            f"  store i32 %next{index}, ptr %next",
            "  br label %dispatch",
        ]
    opening = [
        f"  %locals = alloca [{size} x i8], align 8",
        "  %next = alloca i32",
        *addresses.values(),
    ]
    dispatch = [
        "  store i32 0, ptr %next",
        "  br label %dispatch",
        "dispatch:",
        "  %label = load i32, ptr %next",
        f"  switch i32 %label, label %{body.exit_label} [{' '.join(cases)}]",
        *calls,
    ]
    return Split(opening, dispatch, parts)
