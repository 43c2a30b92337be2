"""The tokens of all of a program's files."""

from itertools import pairwise

from blitzc.diagnostics import BuildError, Diagnostics
from blitzc.lexer import STRING, Token, tokenize
from blitzc.parser.cursor import MAX_NESTING
from blitzc.pragmas import read_pragmas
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
        self.pragmas: frozenset[str] = frozenset()
        self.has_typed_numbers = True  # False if the program means each as a number and a name
        self.depth = 0
        # By the string after the Include: the file's tokens, none for a second time, or an error.
        self.included: dict[Token, list[Token] | str] = {}
        self.tokens: dict[int, list[Token]] = {}  # as the parser gets them, by each file's start

    def read(self, file: SourceFile) -> list[Token]:
        self.tokens[file.start] = []  # so that they are in the order of the files
        tokens = tokenize(file, self.diagnostics, is_tss=self.sources.is_tss)
        self.pragmas |= read_pragmas(file, tokens, self.diagnostics)
        if self.preprocessor:
            tokens = self.preprocessor.run(tokens, self.follow_includes)
        else:
            self.follow_includes(tokens)
        self.tokens[file.start] = tokens
        return tokens

    def follow_includes(self, tokens: list[Token]) -> None:
        self.depth += 1
        for name in [after for token, after in pairwise(tokens) if token[0] == "Include"]:
            if name[0] == STRING and self.depth <= MAX_NESTING:
                try:
                    file = self.sources.include(name[1][1:-1])
                    self.included.setdefault(name, self.read(file) if file else [])
                except BuildError as error:
                    self.included[name] = str(error)
        self.depth -= 1

    def tokens_around(self, position: int) -> list[Token]:
        return self.tokens[self.sources.locate(position)[0].start]

    def declares(self, key: str) -> bool:
        """Whether the program has a function or an array of that name."""
        return any(
            token[0] in ("Function", "Dim") and after[1].lower() == key
            for tokens in self.tokens.values()
            for token, after in pairwise(tokens)
        )
