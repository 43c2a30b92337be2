"""The functions of shared libraries and Python modules, as .decls files declare them.

file     = {(".lib" | ".python") string | function}
function = name [type] "(" [name [type] {"," name [type]}] ")" [":" (name | string)]
type     = sigil | "*" | ":" name | "." name
"""

import os
import re
import shlex
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cache, cached_property
from pathlib import Path

from blitzc.commands import Binding, Command, Commands, Parameter
from blitzc.datatypes import ADDRESS, BY_NAME, BY_SIGIL, INT, NUMBERS, VOID, Basic
from blitzc.diagnostics import BuildError, suggestion
from blitzc.source import read_text, readable
from blitzc.stand_ins import StandIn, find_stand_in

NAME = r"[A-Za-z]\w*"
# These are compiled on first use, since most programs have no .decls.
COMMENT = r'("[^"\n]*")|;.*'
TYPE = rf"(?:%%|[#][#]|[%#$*]|[:.]\s*{NAME})?"
PARAMETER = rf"(?a)({NAME})\s*({TYPE})"
ENTRY = rf"""(?aix) \s*+
    (?: \.\s*(?P<directive> lib | python )\s*"(?P<library> [^"\n]* )"
      | (?P<name> {NAME} ) \s*+ (?P<type> {TYPE} ) \s*
        \( (?P<parameters> (?: \s* {NAME} \s*+ {TYPE} \s* (?: , | (?=\)) ) )* ) \s* \)
        (?: \s* : \s* (?P<symbol> {NAME} | "[^"\n]*" ) )?
      | (?P<unknown> \S.* )
    )"""
TYPES: dict[str, Basic] = {**BY_SIGIL, **BY_NAME, "*": ADDRESS, "pointer": ADDRESS}


@cache
def built_in_commands() -> Commands:
    return Commands()


def with_userlibs(main_source: Path | None, folders: Sequence[Path]) -> Mapping[str, Command]:
    """Return all that a program can call. A declaration only replaces what Blitz3D lacks."""
    built_in = built_in_commands()
    declared = {
        key: command
        for key, command in read_userlibs(main_source, folders).items()
        if key not in built_in or built_in[key].is_extension
    }
    return {**built_in, **declared} if declared else built_in


def read_userlibs(main_source: Path | None, folders: Sequence[Path]) -> dict[str, Command]:
    """Return functions by name in lower case. Of two with one name, the first found counts."""
    commands: dict[str, Command] = {}
    try:
        for folder in userlib_folders(main_source.parent, folders) if main_source else folders:
            for path in decls_in(folder):
                for command in read_decls(path):
                    commands.setdefault(command.name.lower(), command)
    except OSError as error:
        raise BuildError(f"cannot look for .decls in {error.filename}: {error.strerror}") from None
    return commands


def userlib_folders(home: Path, named: Sequence[Path]) -> list[Path]:
    beside = [path for path in home.iterdir() if path.name.lower() == "userlibs"]
    return [*named, *sorted(filter(Path.is_dir, beside))]


def stand_in_of(command: Command) -> StandIn | None:
    binding = command.binding
    if not binding or binding.is_python:
        return None
    return find_stand_in(binding.library, binding.symbol)


class StrayDecls:
    """The .decls files near a program that it is not built with. They are read on first need."""

    def __init__(self, sources: Sequence[Path]) -> None:
        self.sources = sources

    @cached_property
    def files(self) -> dict[str, Path]:
        """By each function's name in lower case."""
        home = self.sources[0].parent
        folders = [*(source.parent for source in self.sources), home / ".." / "userlibs"]
        with suppress(OSError):
            folders += sorted(filter(os.path.isdir, home.iterdir()))
        files: dict[str, Path] = {}
        for folder in dict.fromkeys(folders):
            with suppress(OSError):
                for path in filter(Path.is_file, decls_in(folder)):
                    with suppress(BuildError):
                        for command in read_decls(path):
                            files.setdefault(command.name.lower(), path)
        return files

    def advice(self, key: str) -> str:
        if not (path := self.files.get(key)):
            return ""
        return f"; {path} declares it, so pass --userlibs {shlex.quote(str(path.parent))}"


def decls_in(folder: Path) -> list[Path]:
    return sorted(path for path in folder.iterdir() if path.suffix.lower() == ".decls")


def read_decls(path: Path) -> Iterator[Command]:
    return parse_decls(read_text(path), path, path.parent.resolve())


def parse_decls(text: str, path: Path, folder: Path) -> Iterator[Command]:
    text = re.sub(COMMENT, r"\1", text).rstrip()
    home = None
    for entry in re.finditer(ENTRY, text):
        try:
            if entry["directive"]:
                home = home_of(entry, folder)
            else:
                yield declared(entry, home, path.stem)
        except ValueError as error:
            line = text.count("\n", 0, entry.end() - len(entry[0].lstrip())) + 1
            raise BuildError(f"{path}:{line}: {error}") from None


def home_of(directive: re.Match[str], folder: Path) -> Binding:
    """Return what the functions after a directive have in common."""
    name, is_python = directive["library"], directive["directive"].lower() == "python"
    return Binding(
        python_name(name.removesuffix(".py")) if is_python else name, "", folder, is_python
    )


def python_name(name: str) -> str:
    if not (name.isascii() and all(part.isidentifier() for part in name.split("."))):
        raise ValueError(f'expected a name of Python\'s like "tools.mean", not "{readable(name)}"')
    return name


def declared(entry: re.Match[str], home: Binding | None, group: str) -> Command:
    if entry["unknown"] or home is None:
        wanted = '.lib "name"' if home is None else "a declaration like Name%(a%, b$)"
        raise ValueError(f"expected {wanted}, not: {readable(entry[0].strip())}")
    written = re.findall(PARAMETER, entry["parameters"])
    parameters = [Parameter(name, type_written(kind) or INT, None) for name, kind in written]
    name, result = entry["name"], type_written(entry["type"]) or VOID
    if result is ADDRESS:
        raise ValueError(f"an address comes back as a Long, so write {name}%%(...)")
    if any(parameter.type is VOID for parameter in parameters):
        raise ValueError("a parameter cannot be Void")
    kinds = entry["type"], *(kind for _, kind in written)
    tags = tuple(kind[1:].strip() if kind.startswith(".") else "" for kind in kinds)
    if any(tags) and not home.is_python:
        raise ValueError(f'only a function after .python "module" has types like .{max(tags)}')
    symbol = (entry["symbol"] or name).strip('"')
    binding = home._replace(
        symbol=python_name(symbol) if home.is_python else symbol, object_tags=tags
    )
    return Command(name, result, parameters, "USERLIB", group, False, "", binding)


def type_written(text: str) -> Basic | None:
    if text.startswith("."):
        return INT  # the handle of a Python object
    name = text.removeprefix(":").strip()
    if name and name.lower() not in TYPES:
        known = (kind.name for kind in NUMBERS)
        raise ValueError(f"there is no type '{name}'{suggestion(name, known)}")
    return TYPES.get(name.lower())
