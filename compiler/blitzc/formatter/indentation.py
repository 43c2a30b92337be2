"""How deep each line stands in blocks."""

from blitzc.formatter.spacing import Line
from blitzc.lexer import NEWLINE
from blitzc.parser.blocks import OPENER_OF

OPENERS = {"For", "Function", "Repeat", "Select", "Type", "While"}
CASES = ("Case", "Default")
BRANCHES = ("Else", "ElseIf")


class Indentation:
    def __init__(self) -> None:
        self.blocks: list[str] = []  # a Case counts as one
        self.conditionals: list[list[str]] = []  # the blocks at each open `#if_`

    def depth_of(self, line: Line) -> int:
        """It is to be shown each line in turn."""
        if line.is_directive:
            self.directive("".join(line.words[1:2]))
            return 0
        depth, only_closes = len(self.blocks), True
        for start, following in zip(
            line.starts, [*line.starts[1:], len(line.tokens)], strict=False
        ):
            kind = line.kinds[start]
            if kind in (*CASES, "End Select") and self.blocks[-1:] == ["Case"]:
                self.blocks.pop()
            is_inside = self.blocks[-1:] == [OPENER_OF.get(kind)]
            if closes := is_inside and kind not in (*CASES, *BRANCHES, "Field"):
                self.blocks.pop()
            only_closes &= closes  # as in `Next : Next`
            if start == 0 or only_closes:
                depth = len(self.blocks) - (is_inside and kind in BRANCHES)
            if kind in OPENERS or (kind == "If" and opens_block(line, following)):
                self.blocks.append(kind)
            elif kind in CASES:
                self.blocks.append("Case")
        return depth

    def directive(self, word: str) -> None:
        """Each branch of a conditional may open the same block in its own way."""
        if word in ("ifdef", "ifndef", "if_"):
            self.conditionals.append(list(self.blocks))
        elif word in ("elseif_", "else_") and self.conditionals:
            self.blocks = list(self.conditionals[-1])
        elif word == "endif_" and self.conditionals:
            self.conditionals.pop()


def opens_block(line: Line, following: int) -> bool:
    """An If does, unless a statement follows its condition or its Then at once."""
    is_last = line.kinds[following] == NEWLINE
    return is_last or line.kinds[following - 1] == ":"
