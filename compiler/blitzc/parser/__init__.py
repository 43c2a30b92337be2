"""Tokens to the tree of blitzc.syntax, with Includes expanded."""

from blitzc.parser.reading import Reader
from blitzc.parser.statements import StatementParser as Parser

__all__ = ["Parser", "Reader"]
