"""Finds the declarations of a shader and what each refers to, and gives them other names."""

from collections.abc import Collection, Iterable, Iterator
from typing import NamedTuple

from blitzrt.formats.wgsl.tokens import ShaderError, Token

MAX_DECLARATIONS = 1000
KEYWORDS = ("alias", "const", "fn", "struct", "var")


class Declaration(NamedTuple):
    keyword: str
    name: str
    """Empty for an assertion."""
    tokens: list[Token]

    @property
    def line(self) -> int:
        return self.tokens[0].line

    def references(self) -> Iterator[int]:
        """Yield the index of each name that may mean a declaration, as that of a member cannot."""
        texts = [token.text for token in self.tokens]
        for index, token in enumerate(self.tokens):
            if token.is_name and index and texts[index - 1] not in (".", "@"):
                is_member = self.keyword == "struct" and texts[index + 1] == ":"
                if not is_member:
                    yield index

    def calls(self) -> Iterator[Token]:
        return (self.tokens[at] for at in self.references() if self.tokens[at + 1].text == "(")

    def renamed(self, names: Collection[str], prefix: str) -> list[Token]:
        tokens = self.tokens.copy()
        for index in self.references():
            if tokens[index].text in names:
                tokens[index] = tokens[index]._replace(text=prefix + tokens[index].text)
        return tokens


def split(tokens: list[Token]) -> Iterator[list[Token]]:
    start = depth = 0
    for index, token in enumerate(tokens):
        depth += (token.text == "{") - (token.text == "}")
        if not depth and token.text in (";", "}"):
            yield tokens[start : index + 1]
            start = index + 1
    if start < len(tokens):
        raise ShaderError("the file ends in the middle of a declaration", tokens[-1].line)


def declaration_of(tokens: list[Token]) -> Declaration:
    if [token.text for token in tokens[:2]] == ["@", "must_use"]:
        tokens = tokens[2:]
    texts, line = [token.text for token in tokens], tokens[0].line
    keyword = texts[0]
    if keyword in (";", "const_assert"):
        return Declaration(keyword, "", tokens)
    if keyword == "@" and texts[1] in ("vertex", "fragment", "compute"):
        raise ShaderError(f"blitzc supplies the stages, so leave out `@{texts[1]}`", line)
    if keyword in ("@", "override", "var") and texts[1:4] != ["<", "private", ">"]:
        raise ShaderError("blitzc supplies the bindings, for the members of `struct Params`", line)
    name = tokens[4 if keyword == "var" else 1 if keyword in KEYWORDS else -1]
    if not name.is_name:
        expected = "a name" if keyword in KEYWORDS else "`fn`, `struct` or `const`"
        raise ShaderError(f"expected {expected} here", line)
    return Declaration(keyword, name.text, tokens)


def declarations_of(tokens: list[Token]) -> list[Declaration]:
    declarations = [declaration_of(each) for each in split(tokens)]
    if len(declarations) > MAX_DECLARATIONS:
        raise ShaderError(f"it has more than {MAX_DECLARATIONS:,} declarations")
    return declarations


def needed_by(functions: Iterable[str], declarations: list[Declaration]) -> list[Declaration]:
    """Leave out the functions that these never call."""
    defined = {each.name: each for each in declarations if each.keyword == "fn"}
    reached, waiting = set(), list(functions)
    while waiting:
        if (name := waiting.pop()) in defined and name not in reached:
            reached.add(name)
            waiting += (call.text for call in defined[name].calls())
    return [each for each in declarations if each.keyword != "fn" or each.name in reached]
