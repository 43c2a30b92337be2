"""The functions of shared libraries, as .decls files declare them.

file     = {".lib" string | function}
function = name [sigil] "(" [name [sigil | "*"] {"," name [sigil | "*"]}] ")" [":" (name | string)]
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from blitzc.commands import Binding, Command, Commands, Parameter
from blitzc.datatypes import ADDRESS, BY_SIGIL, INT, VOID
from blitzc.diagnostics import BuildError
from blitzc.source import read_text, readable

NAME = r"[A-Za-z]\w*"
COMMENT = re.compile(r'("[^"\n]*")|;.*')
PARAMETER = re.compile(rf"({NAME})\s*([%#$*]?)", re.ASCII)
ENTRY = re.compile(
    rf"""\s*+
    (?: \.\s*lib\s*"(?P<library> [^"\n]* )"
      | (?P<name> {NAME} ) \s*+ (?P<sigil> [%#$]? ) \s*
        \( (?P<parameters> (?: \s* {NAME} \s*+ [%#$*]? \s* (?: , | (?=\)) ) )* ) \s* \)
        (?: \s* : \s* (?P<symbol> {NAME} | "[^"\n]*" ) )?
      | (?P<unknown> \S.* )
    )""",
    re.VERBOSE | re.ASCII | re.IGNORECASE,
)
PARAMETER_TYPES = {"": INT, "*": ADDRESS, **BY_SIGIL}


def with_userlibs(main_source: Path, folders: Sequence[Path]) -> Mapping[str, Command]:
    """Return all that a program can call. A declaration only replaces what Blitz3D lacks."""
    built_in = Commands()
    declared = {
        key: command
        for key, command in read_userlibs(main_source, folders).items()
        if key not in built_in or built_in[key].is_extension
    }
    return {**built_in, **declared} if declared else built_in


def read_userlibs(main_source: Path, folders: Sequence[Path]) -> dict[str, Command]:
    """Return functions by name in lower case. Of two with one name, the first found counts."""
    commands: dict[str, Command] = {}
    try:
        beside = [path for path in main_source.parent.iterdir() if path.name.lower() == "userlibs"]
        for folder in [*folders, *sorted(filter(Path.is_dir, beside))]:
            for path in sorted(folder.iterdir()):
                for command in read_decls(path) if path.suffix.lower() == ".decls" else []:
                    commands.setdefault(command.name.lower(), command)
    except OSError as error:
        raise BuildError(f"cannot look for .decls in {error.filename}: {error.strerror}") from None
    return commands


def read_decls(path: Path) -> Iterator[Command]:
    text = COMMENT.sub(r"\1", read_text(path)).rstrip()
    folder = path.parent.resolve()
    library = None
    for entry in ENTRY.finditer(text):
        if entry["library"] is not None:
            library = entry["library"]
        elif entry["unknown"] or library is None:
            line = text.count("\n", 0, entry.start("unknown" if entry["unknown"] else "name")) + 1
            wanted = '.lib "name"' if library is None else "a declaration like Name%(a%, b$)"
            raise BuildError(f"{path}:{line}: expected {wanted}, not: {readable(entry[0].strip())}")
        else:
            parameters = [
                Parameter(name, PARAMETER_TYPES[sigil], None)
                for name, sigil in PARAMETER.findall(entry["parameters"])
            ]
            name, result = entry["name"], BY_SIGIL.get(entry["sigil"], VOID)
            binding = Binding(library, (entry["symbol"] or name).strip('"'), folder)
            yield Command(name, result, parameters, "USERLIB", path.stem, False, "", binding)
