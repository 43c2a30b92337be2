"""Holds the C to the layers in pyproject.toml: python -m tools.c_layers BUILD_FOLDER.

A file may use only its own layer and those below, no files may use each other in a circle, and
only the platform layer may include a system's own headers or ask what it is compiled for. Includes
are read from the sources. Calls and shared variables are read from the symbols of the built
objects, so a call through a function pointer that a higher layer has set is no use of that layer.
"""

import re
import subprocess
import sys
import tomllib
from collections import defaultdict
from collections.abc import Iterator
from fnmatch import fnmatchcase
from graphlib import CycleError, TopologicalSorter
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

INCLUDE = re.compile(r'^\s*#\s*include\s*([<"])(.+?)[>"]', re.MULTILINE)
SYSTEM_MACRO = re.compile(r"\b(?:_WIN32|_WIN64|__(?:linux|unix|APPLE|MINGW32|MINGW64|GLIBC)__)\b")
PROCESSOR_MACRO = re.compile(r"\b__(?:x86_64|aarch64)__\b")
ISO_C_NAMES = """
    assert complex ctype errno fenv float inttypes iso646 limits locale math setjmp signal stdalign
    stdarg stdatomic stdbool stddef stdint stdio stdlib stdnoreturn string tgmath threads time uchar
    wchar wctype
"""
ISO_C_HEADERS = {f"{name}.h" for name in ISO_C_NAMES.split()}


class Use(NamedTuple):
    user: Path
    used: Path
    how: str

    def __str__(self) -> str:
        return f"{self.user} {self.how} {self.used}"


class Project:
    """All paths are relative to `root`."""

    def __init__(self, root: Path) -> None:
        self.root = root
        self.settings = tomllib.loads((root / "pyproject.toml").read_text())["tool"]["c-layers"]
        self.files = sorted(
            path.relative_to(root)
            for folder in self.settings["folders"]
            for path in (root / folder).rglob("*.[ch]")
        )

    def layer(self, file: Path) -> str | None:
        """The layer with the longest pattern that fits, so that a file can leave its folder."""
        fitting = [
            (len(pattern), name)
            for name, patterns in self.settings["layers"].items()
            for pattern in patterns
            if fnmatchcase(file.as_posix(), pattern)
        ]
        return max(fitting)[1] if fitting else None

    def includes(self) -> Iterator[tuple[Path, str, Path | None]]:
        """Yield each file, a name that it includes, and that header if it is one of ours."""
        for file in self.files:
            for bracket, name in INCLUDE.findall((self.root / file).read_text()):
                folders = [*file.parents, Path("include")] if bracket == '"' else []
                found = (folder / name for folder in folders if folder / name in self.files)
                yield file, name, next(found, None)

    def symbol_uses(self, build: Path) -> Iterator[Use]:
        defined: dict[str, list[Path]] = defaultdict(list)
        needed = []
        for built in sorted(build.rglob("*.c.o")):
            # CMake puts the object of A/B.c, which A's CMakeLists names, in A/CMakeFiles/T.dir.
            name = built.relative_to(build).as_posix().removesuffix(".o")
            source = Path(re.sub(r"CMakeFiles/[^/]+\.dir/", "", name))
            if source in self.files:
                listing = subprocess.check_output(["nm", "-P", "-g", built], text=True)
                for symbol, kind, *_ in map(str.split, listing.splitlines()):
                    if kind in "Uw":
                        needed.append((source, symbol))
                    else:
                        defined[symbol].append(source)
        if not defined:
            sys.exit(f"{build} holds no objects: build first")
        for source, symbol in needed:
            yield from (Use(source, owner, f"uses {symbol} of") for owner in defined[symbol])


def foreign_headers(project: Project) -> Iterator[str]:
    allowed = ISO_C_HEADERS | set(project.settings["portable-headers"])
    for file, name, ours in project.includes():
        if not ours and name not in allowed and "platform" not in file.with_suffix("").parts:
            yield f"{file} includes {name}, which only the platform layer may"


def foreign_macros(project: Project) -> Iterator[str]:
    """The kernels have a body for each processor, but none for a system."""
    for file in project.files:
        text, parts = (project.root / file).read_text(), file.with_suffix("").parts
        names = SYSTEM_MACRO.findall(text)
        names += [] if "kernels" in parts else PROCESSOR_MACRO.findall(text)
        if names and "platform" not in parts:
            yield f"{file} asks for {names[0]}, which only the platform layer may"


def upward_uses(project: Project, uses: list[Use]) -> Iterator[str]:
    order = list(project.settings["layers"])
    layers = {file: project.layer(file) for file in project.files}
    yield from (f"{file} is in no layer" for file, layer in layers.items() if not layer)
    for use in uses:
        lower, upper = layers[use.user], layers[use.used]
        if lower and upper and order.index(upper) < order.index(lower):
            yield f"{use}, but {lower} is below {upper}"


def circles(uses: list[Use]) -> Iterator[str]:
    """A source file and the header beside it count as one."""
    graph: dict[Path, dict[Path, Use]] = defaultdict(dict)
    for use in uses:
        user, used = use.user.with_suffix(""), use.used.with_suffix("")
        if user != used:
            graph[user][used] = use
    while True:
        try:
            TopologicalSorter(graph).prepare()
        except CycleError as error:
            ring = error.args[1][::-1]
            steps = [graph[user][used] for user, used in pairwise(ring)]
            yield "a circle:" + "".join(f"\n    {step}" for step in steps)
            del graph[ring[0]][ring[1]]
        else:
            return


def problems(root: Path, build: Path) -> list[str]:
    project = Project(root)
    uses = [Use(file, ours, "includes") for file, _, ours in project.includes() if ours]
    uses += project.symbol_uses(build)
    return [
        *foreign_headers(project),
        *foreign_macros(project),
        *upward_uses(project, uses),
        *circles(uses),
    ]


if __name__ == "__main__":
    sys.exit("\n".join(problems(Path(), Path(sys.argv[1]))) or 0)
