"""The IR of functions from an earlier build, for those whose fingerprints are the same."""

from collections.abc import Collection
from typing import NamedTuple

from blitzc import typed
from blitzc.lowering import layout
from blitzc.lowering.context import Context
from blitzc.lowering.module import Piece, Shared


class Lowered(NamedTuple):
    """A function, with all that it needs beyond the program's data and the other functions."""

    shared: dict[str, Shared]
    private: dict[str, Piece]
    lines: list[int]  # those that have code, counted from its first


def extract(
    context: Context, function: typed.Function, own: list[str], given: Collection[str]
) -> Lowered:
    """`own` has the symbols of it and its parts, and `given` those of all data and functions."""
    module, symbol = context.module, layout.function_symbol(function)
    shared = {name: module.shared[name] for name in own}
    private: dict[str, Piece] = {}
    items: list[Shared | Piece] = list(shared.values())
    for item in items:  # which grows meanwhile
        for name in sorted(set(item.references)):
            if name in module.private and name not in private:
                items.append(private.setdefault(name, module.private[name]))
            elif name in module.shared and name not in shared and name not in given:
                items.append(shared.setdefault(name, module.shared[name]))
    first = context.line_of(function.position)
    return Lowered(shared, private, [line - first for line in module.lines[symbol[1:]][1]])


def restore(context: Context, function: typed.Function, lowered: Lowered) -> None:
    module, first = context.module, context.line_of(function.position)
    module.shared |= lowered.shared
    lines = [first + line for line in lowered.lines]
    module.lines[layout.function_symbol(function)[1:]] = (function.name, lines)
