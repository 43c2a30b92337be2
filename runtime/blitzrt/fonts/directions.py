"""Which parts of a line run from right to left, by Unicode's bidirectional algorithm."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from itertools import accumulate, groupby
from typing import TypeVar

Run = TypeVar("Run")

RIGHT_TO_LEFT_CLASSES = {"R", "AL", "AN", "RLE", "RLO", "RLI"}


def embedding_levels(text: str, right_to_left: bool | None) -> tuple[int, list[int]]:
    """Return the level of a line, and that of each character. Odd ones run from right to left."""
    classes = map(unicodedata.bidirectional, text)
    if not text or (not right_to_left and RIGHT_TO_LEFT_CLASSES.isdisjoint(classes)):
        return int(bool(right_to_left)), [0] * len(text)

    from bidi import get_display  # a bundle has it only if the encoding can have such letters

    # Only its report has the levels: one for each byte of UTF-8, and then the paragraph's.
    base = None if right_to_left is None else "LR"[right_to_left]
    report = get_display(text, base_dir=base, debug=True).rpartition("levels:")[2]
    *of_bytes, of_line = map(int, re.findall(r"Level\(\s*(\d+)", report))
    ends = accumulate(len(character.encode()) for character in text)
    return of_line, [of_bytes[end - 1] for end in ends]


def from_left_to_right(runs: Sequence[Run], level_of: Callable[[Run], int]) -> list[Run]:
    """Put runs that are in reading order into the order in which they are seen."""
    ordered = list(runs)
    for level in range(max(map(level_of, runs), default=0), 0, -1):
        stretches = groupby(ordered, lambda run: level_of(run) >= level)  # noqa: B023
        ordered = [run for turns, part in stretches for run in list(part)[:: -1 if turns else 1]]
    return ordered
