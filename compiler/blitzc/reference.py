"""Writes the generated pages of the manual: python -m blitzc.reference docs"""

import sys
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path

from blitzc.help.pages import command_pages
from blitzc.stand_ins import known_dlls, stand_ins_for

STAND_INS_INTRODUCTION = """\
# The stand-ins for DLLs

<!-- ./dev format writes this from runtime/blitzrt/stand_ins. -->

This page lists every function of [an old DLL](dlls.md) that blitzc replaces.
[Userlibs](userlibs.md#stand-ins) says when a stand-in is used."""


def stand_in_tables() -> Iterator[str]:
    yield STAND_INS_INTRODUCTION
    for dll in filter(stand_ins_for, known_dlls()):
        yield f"\n## {dll}.dll\n"
        yield "| Exported as | What it does |\n|---|---|"
        for _, group in groupby(stand_ins_for(dll).values(), key=lambda each: each.function):
            stand_ins = list(group)
            names = ", ".join(f"`{each.symbol}`" for each in stand_ins)
            summary = " ".join(stand_ins[0].documentation.partition("\n\n")[0].split())
            yield "| {} | {} |".format(names, summary.replace("|", r"\|"))


def generated_pages() -> dict[str, str]:
    pages = command_pages() | {"stand-ins.md": stand_in_tables()}
    return {name: "".join(f"{line}\n" for line in lines) for name, lines in pages.items()}


if __name__ == "__main__":
    for name, text in generated_pages().items():
        Path(sys.argv[1], name).write_text(text, "utf-8")
