"""Sequences of statements, and getting back on track after a syntax error."""

from abc import ABC, abstractmethod
from collections.abc import Callable

from blitzc import syntax
from blitzc.diagnostics import CompileError, Diagnostics
from blitzc.lexer import END_OF_FILE, NEWLINE, Token
from blitzc.parser.cursor import MAX_NESTING
from blitzc.parser.expressions import ExpressionParser

SEPARATORS = (":", NEWLINE)
LINE_ENDS = (NEWLINE, END_OF_FILE)
OPENER_OF = {
    "ElseIf": "If",
    "Else": "If",
    "EndIf": "If",
    "Wend": "While",
    "Until": "Repeat",
    "Forever": "Repeat",
    "Next": "For",
    "Case": "Select",
    "Default": "Select",
    "End Select": "Select",
    "End Function": "Function",
    "Field": "Type",
    "End Type": "Type",
}
DECLARING = {"Function", "Type", "Const", "Dim", "Include", "."}


class BlockError(CompileError):
    """A block is not closed, or a closing keyword has no block."""


class BlockParser(ExpressionParser, ABC):
    def __init__(self, tokens: list[Token], diagnostics: Diagnostics, *, is_tss: bool) -> None:
        super().__init__(tokens, diagnostics, is_tss=is_tss)
        self.program = syntax.Program([], [], [], [], [], [], {})
        self.open_blocks: list[str] = []
        # A skipped line may have opened or closed a block, so later mismatches prove nothing.
        self.blocks_in_doubt = False
        self.blocks_upset = False
        self.unclosed_at = -1  # the position at which a block last lacked its keyword

    @abstractmethod
    def statement(self, block: syntax.Block) -> None:
        """Add what one statement amounts to."""

    def block(self, opener: str) -> syntax.Block:
        """block = {statement | ":" | newline}, up to a keyword of any block that is open"""
        block: syntax.Block = []
        self.descend()
        self.open_blocks.append(opener)
        self.add_statements(block)
        self.open_blocks.pop()
        self.depth -= 1
        return block

    def add_statements(self, block: syntax.Block) -> None:
        depth, open_count = self.depth, len(self.open_blocks)
        while True:
            self.skip_separators()
            kind, start = self.kind, self.index
            if kind == END_OF_FILE or (kind in OPENER_OF and OPENER_OF[kind] in self.open_blocks):
                return
            if kind == "Function" and "Function" in self.open_blocks:
                return
            if kind in OPENER_OF and self.blocks_in_doubt:
                self.skip_line()
                continue
            try:
                if kind in OPENER_OF:
                    raise BlockError(self.advance(), f"'{kind}' without '{OPENER_OF[kind]}'")
                self.statement(block)
            except CompileError as error:
                if self.depth > MAX_NESTING:
                    raise
                self.depth = depth
                del self.open_blocks[open_count:]
                self.recover(error, start, block)

    def rest_of_line(self) -> syntax.Block:
        """rest_of_line = {statement | ":"}"""
        block: syntax.Block = []
        self.descend()
        self.open_blocks.append("one line")
        while self.kind not in LINE_ENDS and self.kind not in OPENER_OF:
            if not self.accept(":"):
                self.statement(block)
        self.open_blocks.pop()
        self.depth -= 1
        return block

    def close(self, closer: str, opened_at: int) -> int:
        """Pass the keyword that closes a block, and return its position.

        A block without one is an error, but is kept, so that editors know what is in it."""
        if self.kind == closer:
            return self.advance()
        self.report(self.lack_of(closer, opened_at))
        self.unclosed_at = self.position
        return self.position

    def lack_of(self, closer: str, opened_at: int) -> BlockError:
        opener = OPENER_OF[closer]
        for index in range(self.index - 1, 0, -1):
            _, text, position = self.tokens[index]
            if position < opened_at:
                break
            if text.lower() == f"end{opener.lower()}" != "endif":
                return BlockError(position, f"'{opener}' ends with '{closer}', not '{text}'")
        return BlockError(opened_at, f"'{opener}' without '{closer}'")

    def skip_separators(self) -> None:
        while self.kind in SEPARATORS:
            self.advance()

    def skip_line(self) -> None:
        while self.kind not in LINE_ENDS:
            self.advance()

    def report(self, error: CompileError) -> None:
        is_of_blocks = isinstance(error, BlockError)
        if not (is_of_blocks and self.blocks_in_doubt):
            self.diagnostics.report(error)
        self.blocks_in_doubt = True
        self.blocks_upset |= is_of_blocks

    def recover(self, error: CompileError, start: int, block: syntax.Block) -> None:
        """Report an error in the statement that began at token `start`, and pass what is left."""
        if self.position == self.unclosed_at and self.index > start:
            return  # it only follows from that
        self.report(error)
        if isinstance(error, BlockError):
            return
        self.skip_line()
        skipped = self.tokens[start : self.index]
        if not skipped or skipped[0][0] in DECLARING:
            self.program.checkable = False
        block.append(syntax.Damaged(error.position, skipped))

    def attempt_line(self, rule: Callable[[], object]) -> list[Token] | None:
        """Follow a rule within a block. After an error, pass the line and return its tokens."""
        start, depth = self.index, self.depth
        try:
            rule()
        except CompileError as error:
            if self.depth > MAX_NESTING:
                raise
            self.depth = depth
            self.report(error)
            self.skip_line()
            return self.tokens[start : self.index]
        return None

    def tests(self, *, several: bool = False) -> list[syntax.Expression]:
        """Return what follows Case, ElseIf or Until. An error there does not lose the block."""
        position, tests = self.position, []
        skipped = self.attempt_line(
            lambda: tests.extend((several and self.expressions()) or [self.expression()])
        )
        return tests if skipped is None else [syntax.Broken(position, skipped)]
