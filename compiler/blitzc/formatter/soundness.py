"""Tells whether one file has syntax errors, without the rest of its program."""

import re
from collections.abc import Mapping
from contextlib import suppress
from functools import cache
from pathlib import Path
from types import MappingProxyType
from typing import NamedTuple

from blitzc import syntax
from blitzc.diagnostics import BuildError, Diagnostics, TooManyErrors
from blitzc.dialects import MODERN, TSS
from blitzc.front_end import Checks, reword, working_on_trees
from blitzc.lexer import INTEGER, NEWLINE, Token, tokenize
from blitzc.owners import Owners
from blitzc.parser import Parser, Reader
from blitzc.pragmas import TYPE_NAMES
from blitzc.project import project_around
from blitzc.source import SourceFile, Sources, read_text

DEFINITION = re.compile(r"(?m)^[ \t]*#[ \t]*define[ \t]+(\w+)(.*)")
Macros = Mapping[str, list[Token]]


class SyntaxErrors(Exception):  # noqa: N818
    """Its text is the errors, as the compiler shows them."""


class Setting(NamedTuple):
    """What a file needs of its program."""

    dialect: str | None = None
    encoding: str | None = None
    macros: Macros = MappingProxyType({})

    @property
    def is_tss(self) -> bool:
        return self.dialect == TSS


class Settings:
    """Options win over the nearest blitz.toml."""

    def __init__(
        self, dialect: str | None, encoding: str | None, unsaved: Mapping[Path, str]
    ) -> None:
        self.options = Setting(dialect, encoding)
        self.owners = Owners(unsaved, encoding)
        self.macros_in = cache(lambda path: macros_in(path, unsaved))

    def of(self, path: Path) -> Setting:
        path, options = path.resolve(), self.options
        project = project_around(path) or options
        setting = Setting(options.dialect or project.dialect, options.encoding or project.encoding)
        files = {path, *self.owners.program_of(path)[1]} if setting.is_tss else ()
        macros = {name: each for file in files for name, each in self.macros_in(file).items()}
        return setting._replace(macros=macros)


def macros_in(path: Path, unsaved: Mapping[Path, str]) -> Macros:
    text = unsaved.get(path, "")
    with suppress(BuildError):
        text = text or read_text(path)
    return {
        name: tokenize(SourceFile(path, f"{rest}\n", 0, 0), Diagnostics(), is_tss=True)[:-2]
        or [(INTEGER, "1", 0)]
        for name, rest in DEFINITION.findall(text)
    }


class LoneReader(Reader):
    def follow_includes(self, tokens: list[Token]) -> None:
        pass


class LoneParser(Parser):
    def is_array(self, name: syntax.Name) -> bool:
        """Its Dim may be in another file, so it is whatever is used as only an array can be."""
        depth, index = int(self.kind == "("), self.index + 1
        while depth and (kind := self.tokens[index][0]) != NEWLINE:
            depth, index = depth + (kind == "(") - (kind == ")"), index + 1
        marks = ("=", "\\", "[", "." if self.file_dialect == MODERN else "")
        return self.kind == "(" and self.tokens[index][0] in marks

    def assignment_or_call(self) -> syntax.Statement:
        """`F (a) = b, c` only shows at its comma that it is a call."""
        statement = super().assignment_or_call()
        if isinstance(getattr(statement, "target", None), syntax.Element) and self.accept(","):
            self.expressions()
        return statement


@working_on_trees()
def dialect_if_sound(path: Path, data: bytes, setting: Setting) -> str:
    """Return the dialect that the file declares, or raise SyntaxErrors."""
    try:
        return parse_alone(path, data, setting, frozenset())
    except SyntaxErrors as plain:
        try:  # the main file may have the pragma
            return parse_alone(path, data, setting, frozenset([TYPE_NAMES]))
        except SyntaxErrors as typed:
            raise min(plain, typed, key=lambda errors: str(errors).count("\n")) from None


def parse_alone(path: Path, data: bytes, setting: Setting, pragmas: frozenset[str]) -> str:
    sources = Sources(path, setting.encoding, setting.dialect, lambda _: data)
    diagnostics = Diagnostics()
    reader = LoneReader(sources, diagnostics, debug=False)
    reader.pragmas = pragmas
    if reader.preprocessor:
        own = {name for name, _ in DEFINITION.findall(sources.main.text)}
        reader.preprocessor.macros |= {k: v for k, v in setting.macros.items() if k not in own}
    with suppress(TooManyErrors):
        reader.read(sources.main)
        tree = LoneParser(reader, (), diagnostics).parse_program()
    if diagnostics.errors:
        reword(diagnostics, reader, reader.tokens.values(), {}, Checks())
        raise SyntaxErrors("\n".join(map(sources.render, sorted(diagnostics.errors))))
    return tree.dialects[path]
