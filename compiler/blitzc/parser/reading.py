"""The tokens of all of a program's files."""

from itertools import pairwise

from blitzc.diagnostics import BuildError, Diagnostics
from blitzc.lexer import STRING, Token, tokenize
from blitzc.parser.cursor import MAX_NESTING
from blitzc.source import SourceFile, Sources


class Reader:
    """Includes are followed ahead of the parser, since a file's macros last beyond its end."""

    def __init__(self, sources: Sources, diagnostics: Diagnostics, *, debug: bool) -> None:
        self.sources = sources
        self.diagnostics = diagnostics
        self.preprocessor = None
        if sources.is_tss:
            from blitzc.parser.preprocessor import Preprocessor

            self.preprocessor = Preprocessor(sources, diagnostics, debug=debug)
        self.depth = 0
        # By the string after the Include: the file's tokens, or why there are none.
        self.included: dict[Token, list[Token] | BuildError] = {}
        self.main = self.read(sources.main)

    def read(self, file: SourceFile) -> list[Token]:
        tokens = tokenize(file, self.diagnostics, is_tss=self.sources.is_tss)
        if self.preprocessor:
            return self.preprocessor.run(tokens, self.follow_includes)
        self.follow_includes(tokens)
        return tokens

    def follow_includes(self, tokens: list[Token]) -> None:
        self.depth += 1
        for name in [after for token, after in pairwise(tokens) if token[0] == "Include"]:
            if name[0] == STRING and self.depth <= MAX_NESTING:
                try:
                    if file := self.sources.include(name[1][1:-1]):
                        self.included[name] = self.read(file)
                except BuildError as error:
                    self.included[name] = error
        self.depth -= 1

    def files(self) -> list[list[Token]]:
        return [self.main, *(each for each in self.included.values() if isinstance(each, list))]

    def declares(self, key: str) -> bool:
        """Whether the program has a function or an array of that name."""
        return any(
            token[0] in ("Function", "Dim") and after[1].lower() == key
            for tokens in self.files()
            for token, after in pairwise(tokens)
        )
