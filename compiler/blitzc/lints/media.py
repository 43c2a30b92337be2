"""Files that a program loads by name, and that are not there."""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from pathlib import Path

from blitzc import typed
from blitzc.checker import Scopes
from blitzc.checker.scope import Scope
from blitzc.datatypes import STRING
from blitzc.diagnostics import Diagnostics, suggestion
from blitzc.encoding import DEFAULT
from blitzc.paths import find_file
from blitzc.source import Sources

# Commands by their names in lower case. The first string of each is the file.
LOADS = re.compile(
    r"load(anim)?(image|mesh|texture)|load(3dsound|animseq|atlas|brush|bsp|buffer|md2|model|shader"
    r"|sound|sprite|terrain)|appicon|openmovie|playmusic"
)
# A program that makes a file, or asks after it, is ready for its absence.
MAKES_OR_TESTS = re.compile(r"(write|copy|download)file|save(buffer|image|texture)|file(size|type)")


def strings_of(call: typed.Call) -> Iterator[tuple[int, typed.Expression]]:
    return (each for each in enumerate(call.arguments) if each[1].type is STRING)


def plain(name: str) -> str:
    return name.lower().replace("\\", "/")


class Media:
    def __init__(self, scopes: Scopes, sources: Sources, diagnostics: Diagnostics) -> None:
        self.scopes = [scopes.main, *scopes.functions.values()]
        self.sources = sources
        self.diagnostics = diagnostics
        commands = scopes.main.globals.program.commands
        self.loading = {each.name for key, each in commands.items() if LOADS.fullmatch(key)}
        self.stays_home = "changedir" not in commands
        self.wrappers: dict[typed.Function, int] = {}  # the parameter that each hands on to a load
        for _ in range(2):  # a wrapper may have one of its own
            self.wrappers |= dict(each for scope in self.scopes for each in self.wrapping(scope))

    def file_index(self, call: typed.Call) -> int | None:
        if isinstance(call.callee, typed.Function):
            return self.wrappers.get(call.callee)
        return next(strings_of(call), [None])[0] if call.callee.name in self.loading else None

    def wrapping(self, scope: Scope) -> Iterator[tuple[typed.Function, int]]:
        parameters = scope.function.parameters
        names = [each for each in parameters if each.type is STRING and not each.is_written]
        for _, call in scope.calls if names else ():
            index = self.file_index(call)
            if index is not None and (file := call.arguments[index]) in names:
                assert isinstance(file, typed.Variable)
                yield scope.function, parameters.index(file)

    @cached_property
    def expected_absent(self) -> set[str]:
        commands = self.scopes[0].globals.program.commands
        making = {each.name for key, each in commands.items() if MAKES_OR_TESTS.fullmatch(key)}
        return {
            plain(str(argument.value))
            for scope in self.scopes
            for _, call in scope.calls
            if call.callee.name in making
            for _, argument in strings_of(call)
            if isinstance(argument, typed.Constant)
        }

    def warn_of_missing(self, scope: Scope) -> None:
        for node, call in scope.calls if self.stays_home else ():
            index = self.file_index(call)
            if index is None or index >= len(node.arguments):
                continue
            file = call.arguments[index]
            if isinstance(file, typed.Constant) and self.is_missing(name := str(file.value)):
                shown = self.sources.readable(name)
                message = f"there is no file '{shown}'{self.nearest(name)}"
                self.diagnostics.warn(node.arguments[index].position, message, "missing-media")

    def find(self, name: str) -> Path | None:
        sources = self.sources
        return find_file(
            sources.main.path.parent, name.encode("latin-1"), sources.encoding, os.path.exists
        )

    def is_missing(self, name: str) -> bool:
        return not self.find(name) and plain(name) not in self.expected_absent

    def nearest(self, name: str) -> str:
        text = name.encode("latin-1").decode(self.sources.encoding or DEFAULT, "replace")
        folder = self.find(name[: plain(name).rfind("/") + 1])
        with suppress(OSError):
            if folder:
                files = (each.name for each in folder.iterdir() if each.name.isprintable())
                return suggestion(re.split(r"[/\\]", text)[-1], files, cutoff=0.85)
        return ""
