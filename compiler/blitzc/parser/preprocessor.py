"""The line preprocessor of Blitz3D TSS. What a macro stands for takes the position of its use."""

import time
from collections.abc import Callable
from operator import itemgetter

from blitzc.diagnostics import CompileError, Diagnostics, suggestion
from blitzc.dialects import TSS_VERSION
from blitzc.lexer import INTEGER, STRING, Token, lines_of
from blitzc.nodes import node
from blitzc.parser import conditions
from blitzc.source import Sources

MAX_MACRO_DEPTH = 100
MAX_MACRO_TOKENS = 1_000_000  # for a whole program
STARTED = time.localtime()  # a later time would look like an edit to --watch

OPENING = ("ifdef", "ifndef", "if_")
CONDITIONAL = (*OPENING, "elseif_", "else_", "endif_")
DIRECTIVES = (*CONDITIONAL, "define", "undef", "error", "pragma")


Macros = dict[str, list[Token]]


@node
class Conditional:
    position: int
    is_active: bool
    is_settled: bool  # no later branch can be active
    has_else: bool = False


def predefined_macros(debug: bool) -> Macros:
    values = {
        "__DEBUG__": (str(debug), str(debug)),
        "__VERSION__": (INTEGER, str(TSS_VERSION)),
        "__DATE__": (STRING, time.strftime('"%d %b %Y"', STARTED)),
        "__TIME__": (STRING, time.strftime('"%H:%M:%S"', STARTED)),
        "__LINE__": (INTEGER, "0"),
    }
    return {name: [(kind, text, 0)] for name, (kind, text) in values.items()}


class Preprocessor:
    """Macros last from one file to the next."""

    def __init__(self, sources: Sources, diagnostics: Diagnostics, *, debug: bool) -> None:
        self.sources = sources
        self.diagnostics = diagnostics
        self.macros = predefined_macros(debug)
        self.is_on = True
        # A copy of the macros for each Function would grow with the square of the program.
        self.changes = list(self.macros.items())  # no tokens stand for an #undef
        self.changes_before: dict[int, int] = {}  # their number, by the position of each Function
        self.tokens_left = MAX_MACRO_TOKENS

    def run(self, tokens: list[Token], follow: Callable[[list[Token]], None]) -> list[Token]:
        """`follow` is shown each line that remains, and reads the files that it includes."""
        result: list[Token] = []
        conditionals: list[Conditional] = []
        for line in lines_of(tokens):
            try:
                if self.is_on and line[0][0] == "#":
                    self.directive(line, conditionals)
                elif not conditionals or conditionals[-1].is_active:
                    expanded = self.expand(line)
                    if expanded[0][0] == "Function":
                        self.keep_macros(expanded[0][2])
                    follow(expanded)
                    result += expanded
                    continue
            except CompileError as error:
                self.diagnostics.report(error)
            result.append(line[-1])
        for conditional in conditionals:
            self.warn(conditional.position, "this has no '#endif_' in its file")
        return [*result, tokens[-1]]

    def warn(self, position: int, message: str) -> None:
        self.diagnostics.warn(position, message, "unbalanced-directive")

    def keep_macros(self, position: int) -> None:
        self.changes_before[position] = len(self.changes) if self.is_on else 0

    def expand_in(self, function: int, tokens: list[Token], moved_to: int) -> list[Token]:
        """Expand new lines of the Function at a position, once the whole program has been read."""
        count = self.changes_before[moved_to] = self.changes_before[function]
        self.macros = {name: body for name, body in dict(self.changes[:count]).items() if body}
        self.is_on = True
        return self.expand(tokens)

    def expand(self, tokens: list[Token]) -> list[Token]:
        if not self.is_on or self.macros.keys().isdisjoint(map(itemgetter(1), tokens)):
            return tokens
        return [each for token in tokens for each in self.meaning(token, ())]

    def meaning(self, token: Token, outer_macros: tuple[str, ...]) -> list[Token]:
        _, name, position = token
        if name not in self.macros or name in outer_macros:
            return [token]
        if name == "__LINE__":
            return [(INTEGER, str(self.sources.locate(position)[1]), position)]
        if len(outer_macros) == MAX_MACRO_DEPTH:
            raise CompileError(position, f"macros nest past the limit of {MAX_MACRO_DEPTH} levels")
        self.tokens_left -= len(self.macros[name])
        if self.tokens_left < 0:
            raise CompileError(position, f"macros go past the limit of {MAX_MACRO_TOKENS:,} tokens")
        inside = (*outer_macros, name)
        return [
            each
            for kind, text, _ in self.macros[name]
            for each in self.meaning((kind, text, position), inside)
        ]

    def directive(self, line: list[Token], conditionals: list[Conditional]) -> None:
        position, word, rest = line[0][2], line[1][1].strip(), line[2:]
        if word in CONDITIONAL:
            self.conditional(position, word, rest, conditionals)
        elif conditionals and not conditionals[-1].is_active:
            return
        elif word == "define":
            name = macro_name(rest)
            if name in self.macros:
                raise CompileError(rest[0][2], f"'{name}' is already defined; '#undef' it first")
            self.macros[name] = rest[1:-1] or [(INTEGER, "1", position)]
            self.changes.append((name, self.macros[name]))
        elif word == "undef":
            self.macros.pop(name := macro_name(rest), None)
            self.changes.append((name, []))
        elif word == "error":
            raise CompileError(position, self.message(rest) or "#error")
        elif word == "pragma" and rest[0][1] == "message":
            self.diagnostics.note(position, self.message(rest[1:]))
        elif word == "pragma" and rest[0][1] == "no_macro":
            self.is_on = False
        elif word == "pragma":
            raise CompileError(rest[0][2], "expected 'message' or 'no_macro'")
        else:
            meant = [each for each in DIRECTIVES if each.rstrip("_") == word.lower().rstrip("_")]
            hint = f"; did you mean '{meant[0]}'?" if meant else suggestion(word, DIRECTIVES)
            raise CompileError(
                position, f"there is no directive '#{self.sources.readable(word)}'{hint}"
            )

    def conditional(
        self, position: int, word: str, rest: list[Token], conditionals: list[Conditional]
    ) -> None:
        if word in OPENING:
            is_skipped = bool(conditionals) and not conditionals[-1].is_active
            conditionals.append(Conditional(position, is_active=False, is_settled=is_skipped))
        elif not conditionals and word == "endif_":  # which TSS lets pass
            self.warn(position, "'#endif_' without '#if_'")
            return
        elif not conditionals:
            raise CompileError(position, f"'#{word}' without '#if_'")
        if word == "endif_":
            conditionals.pop()
            return
        current = conditionals[-1]
        current.is_active = False
        if current.has_else:
            self.warn(position, f"'#{word}' after '#else_' is never chosen")
        current.has_else |= word == "else_"
        if not current.is_settled:
            current.is_active = current.is_settled = self.holds(word, rest)

    def holds(self, word: str, rest: list[Token]) -> bool:
        if word in ("ifdef", "ifndef"):
            return (macro_name(rest) in self.macros) == (word == "ifdef")
        return word == "else_" or conditions.holds(self.expand(rest))

    def message(self, rest: list[Token]) -> str:
        kind, text, position = rest[0]
        if kind != STRING or text.count('"') != 2:
            raise CompileError(position, "expected a message in quotes")
        return self.sources.readable(text[1:-1])


def macro_name(rest: list[Token]) -> str:
    _, name, position = rest[0]
    if not (name.isidentifier() and name.isascii() and name != "_"):
        raise CompileError(position, "expected the name of a macro")
    if rest[1][0] == "(" and rest[1][2] == position + len(name):
        raise CompileError(rest[1][2], "a macro cannot have parameters; write a Function")
    return name
