"""Writes the command reference: python -m blitzc.reference > docs/commands.md"""

from collections.abc import Iterator
from itertools import groupby

from blitzc.commands import Commands

INTRODUCTION = """\
# Commands

Generated from the declarations in `include/blitz/commands` by `./dev format`.

A name that ends in `$` is a string, one in `#` a float, and any other an int. A command with
parentheses returns a value. A parameter with `=` may be left out. Blitz3D lacks the commands
marked *new*."""


def reference() -> Iterator[str]:
    yield INTRODUCTION
    for group, commands in groupby(Commands().values(), key=lambda command: command.group):
        yield f"\n## {group.replace('_', ' ').capitalize()}\n"
        yield "| Command | What it does |\n|---|---|"
        for command in commands:
            mark = " *new*" if command.is_extension else ""
            documentation = command.documentation.replace("|", r"\|")
            yield f"| `{command.signature()}`{mark} | {documentation} |"


if __name__ == "__main__":
    print(*reference(), sep="\n")
