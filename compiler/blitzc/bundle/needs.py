"""What a program's commands and media call for, as the host declares it in its needs.toml."""

import re
import tomllib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from blitzc.commands import Command
from blitzc.installation import host_folder
from blitzc.userlibs import stand_in_of


@dataclass(frozen=True)
class Part:
    commands: Sequence[str] = ()
    groups: Sequence[str] = ()
    dlls: Sequence[str] = ()
    all_groups_but: Sequence[str] | None = None
    python_userlibs: bool = False
    within: str = ""
    beside: Sequence[str] = ()
    encodings: Sequence[str] = ()
    systems: Sequence[str] = ()
    suffixes: Sequence[str] = ()
    packages: Sequence[str] = ()
    fallbacks: Sequence[str] = ()
    libraries: Sequence[str] = ()
    fonts: Sequence[str] = ()
    extras: Sequence[str] = ()

    def serves(self, command: Command) -> bool:
        if command.calls_python:
            return self.python_userlibs or self.all_groups_but == []
        if stand_in := stand_in_of(command):
            return self.all_groups_but is not None or stand_in.dll in self.dlls
        if self.all_groups_but is not None:
            return command.group not in self.all_groups_but
        return command.name in self.commands or command.group in self.groups


class Needs(NamedTuple):
    packages: set[str]
    fallbacks: set[str]
    libraries: set[str]
    fonts: set[str]
    extras: set[str]


def host_parts() -> dict[str, Part]:
    tables = tomllib.loads((host_folder() / "needs.toml").read_text("utf-8"))
    return {name: Part(**table) for name, table in tables.items()}


def suffixes_of(media: Iterable[Path], source_texts: Iterable[str]) -> set[str]:
    """Return those of the media, and those that end a string in the source."""
    written = (suffix for text in source_texts for suffix in re.findall(r'(\.\w+)"', text))
    return {suffix.lower() for suffix in (*written, *(path.suffix for path in media))}


def needs_of(
    commands: Iterable[Command], suffixes: set[str], system: str, encoding: str = "utf-8"
) -> Needs:
    commands = list(commands)
    names = {command.name for command in commands}
    hosted = [command for command in commands if command.is_hosted or stand_in_of(command)]
    parts, needs = host_parts(), Needs(set(), set(), set(), set(), set())
    for part in parts.values():
        if part.systems and system not in part.systems:
            continue
        if part.encodings and encoding not in part.encodings:
            continue
        whole = parts[part.within] if part.within else part
        is_used = any(map(whole.serves, hosted))
        if whole.beside and names.isdisjoint(whole.beside):
            continue
        if is_used and (not part.suffixes or suffixes.intersection(part.suffixes)):
            needs.packages.update(part.packages)
            needs.fallbacks.update(part.fallbacks)
            needs.libraries.update(part.libraries)
            needs.fonts.update(part.fonts)
            needs.extras.update(part.extras)
    return needs
