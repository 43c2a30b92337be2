"""The Python modules that a program's .decls files name."""

import ast
import sys
from collections.abc import Collection, Iterator
from contextlib import suppress
from importlib.metadata import Distribution
from pathlib import Path

from blitzc.bundle.layout import Files, name_clash
from blitzc.bundle.selection import UNUSED_IN_STDLIB
from blitzc.commands import Binding, Command


def python_bindings(commands: Collection[Command]) -> list[Binding]:
    return [each.binding for each in commands if each.binding and each.calls_python]


def own_files(commands: Collection[Command]) -> Files:
    """Return each module beside a .decls file that the program reaches, and each whole package."""
    files: Files = {}
    homes: dict[str, Path] = {}
    for folder, module in sorted({(b.decls_folder, b.library) for b in python_bindings(commands)}):
        names = [module.partition(".")[0]]
        for name in names:  # which grows meanwhile
            own = files_of(name, folder)
            other = homes.setdefault(name, folder) if own else folder
            if other != folder and contents_of(name, other) != contents_of(name, folder):
                raise name_clash(other, folder, "Python modules", name)
            files |= own
            names += sorted({each for path in own.values() for each in imports_of(path)} - {*names})
    return files


def files_of(module: str, folder: Path) -> Files:
    paths = filter(Path.is_file, (folder / f"{module}.py", *(folder / module).rglob("*")))
    found = {Path("userlibs", path.relative_to(folder)): path for path in paths}
    return {place: path for place, path in found.items() if "__pycache__" not in place.parts}


def contents_of(module: str, folder: Path) -> dict[Path, bytes]:
    return {place: path.read_bytes() for place, path in files_of(module, folder).items()}


def imports_of(path: Path) -> Iterator[str]:
    with suppress(SyntaxError, ValueError):  # which the program reports when it runs
        for node in ast.walk(ast.parse(path.read_bytes())) if path.suffix == ".py" else ():
            if isinstance(node, ast.Import):
                yield from (alias.name.partition(".")[0] for alias in node.names)
            elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
                yield node.module.partition(".")[0]


def unprovided(commands: Collection[Command], own: Files, listed: list[Distribution]) -> list[str]:
    """Return a warning for each module that the bundle will lack."""
    wanted = {binding.library.partition(".")[0] for binding in python_bindings(commands)}
    wanted.update(*map(imports_of, own.values()))
    tops = [place.parts[1] for place in own]
    tops += (file.parts[0] for package in listed for file in package.files or ())
    warnings = []
    for name in sorted(wanted - {top.partition(".")[0] for top in tops}):
        if name not in sys.stdlib_module_names:
            advice = "list its package under 'packages' in blitz.toml"
            warnings.append(f"the program imports {name}; {advice}")
        elif UNUSED_IN_STDLIB.match(name):
            warnings.append(f"the program imports {name}, which no bundle has")
    return warnings
