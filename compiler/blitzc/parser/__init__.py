"""Tokens to the tree of blitzc.syntax, with Includes expanded."""

from collections.abc import Container

from blitzc import syntax
from blitzc.diagnostics import Diagnostics
from blitzc.parser.reading import Reader
from blitzc.parser.statements import StatementParser

__all__ = ["Reader", "parse"]


def parse(reader: Reader, commands: Container[str], diagnostics: Diagnostics) -> syntax.Program:
    return StatementParser(reader, commands, diagnostics).parse_program()
