"""Tokens to the tree of blitzc.syntax, with Includes expanded."""

from blitzc import syntax
from blitzc.diagnostics import Diagnostics
from blitzc.parser.statements import StatementParser
from blitzc.source import Sources


def parse(sources: Sources, diagnostics: Diagnostics) -> syntax.Program:
    return StatementParser(sources, diagnostics).parse_program()
