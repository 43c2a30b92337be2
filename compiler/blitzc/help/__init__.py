"""What the reference says of each command, beyond the summary in its declaration.

Each group has a TOML file in this folder, which is read when it is first needed.
docs/contributing.md describes them.
"""

import tomllib
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from blitzc.commands import Command

FOLDER = Path(__file__).parent
OUTCOMES = ("returns", "errors")


class Topic(NamedTuple):
    """What is said of one or more parameters, of the result or of the errors."""

    names: list[str]
    text: str
    values: dict[str, str]  # the meaning of each mode or flag


class Entry(NamedTuple):
    names: list[str]  # of the commands that share it
    about: str
    parameters: list[Topic]
    outcomes: dict[str, Topic]  # by a label such as "Returns"


class Group(NamedTuple):
    title: str
    about: str
    parameters: list[Topic]  # for the commands whose entries do not explain them
    entries: list[Entry]

    def entry_of(self, command: Command) -> Entry:
        found = (entry for entry in self.entries if command.name in entry.names)
        return next(found, Entry([command.name], "", [], {}))


@cache
def group_named(name: str) -> Group:
    tables = tomllib.loads((FOLDER / f"{name}.toml").read_text("utf-8"))
    return Group(
        tables.pop("title", name.capitalize()),
        unwrapped(tables.pop("about")),
        [read_topic(*item) for item in tables.pop("parameters", {}).items()],
        [read_entry(*item) for item in tables.items()],
    )


def read_entry(names: str, table: dict[str, Any]) -> Entry:
    about = unwrapped(table.pop("about", ""))
    outcomes = {key.title(): read_topic(key, table.pop(key)) for key in OUTCOMES if key in table}
    return Entry(names.split(), about, [read_topic(*item) for item in table.items()], outcomes)


def read_topic(names: str, written: str | dict[str, str]) -> Topic:
    table = {"about": written} if isinstance(written, str) else written
    values = {key: unwrapped(text) for key, text in table.items()}
    return Topic(names.split(), values.pop("about"), values)


def unwrapped(text: str) -> str:
    return "\n\n".join(" ".join(paragraph.split()) for paragraph in text.split("\n\n"))


def topics_for(names: Iterable[str], topics: list[Topic]) -> list[Topic]:
    """Return the first topic that has each name, in the order of the names, and with no others."""
    chosen: dict[int, list[str]] = {}
    for name in dict.fromkeys(names):
        index = next((index for index, each in enumerate(topics) if name in each.names), None)
        if index is not None:
            chosen.setdefault(index, []).append(name)
    return [topics[index]._replace(names=own) for index, own in chosen.items()]


def explain(command: Command) -> Entry:
    """Return a command's entry, with the parameters that it shares with its group."""
    group = group_named(command.group)
    entry = group.entry_of(command)
    names = (parameter.name for parameter in command.parameters)
    return entry._replace(parameters=topics_for(names, entry.parameters + group.parameters))
