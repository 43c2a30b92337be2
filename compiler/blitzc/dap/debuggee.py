"""The program that is debugged, as the compiler knows it."""

import argparse
from pathlib import Path

from blitzc import driver
from blitzc.arguments import apply_project
from blitzc.checker.scope import Scope
from blitzc.dap.wire import Message, RequestError
from blitzc.dialects import MODERN
from blitzc.front_end import Checks, analyse
from blitzc.owners import Owners
from blitzc.platform import machine
from blitzc.project import Project, find_project
from blitzc.source import Sources


class Debuggee:
    def __init__(self, named: Path, options: argparse.Namespace) -> None:
        """It may be named by its folder, or by any of its sources."""
        if not named.exists():
            raise RequestError(f"there is no program {named}")
        if named.is_file():
            named = Owners({}, options.encoding).program_of(named.resolve())[0]
        self.project = find_project(named.resolve()) or Project(named)
        apply_project(self.project, options)
        main = self.project.main
        self.sources = Sources(main, options.encoding, options.dialect)
        self.analysis = analyse(self.sources, Checks(options.warnings, True, options.userlibs))
        self.program = self.analysis.globals.program
        self.files = {file.path.resolve(): file for file in self.sources.files}
        # A program looks for its userlibs and its own folder beside its executable.
        suffix = machine.native_target().executable_suffix
        self.executable = main.with_name(f".{main.stem}.debug{suffix}")

    def build(self) -> None:
        options = driver.Options(
            machine.native_target(), True, True, identity=self.project.identity
        )
        driver.build(self.program, self.sources, options, self.executable)

    def position_of(self, frame: Message) -> int | None:
        """Return None for a frame that is not Blitz."""
        path = (frame.get("source") or {}).get("path")
        file = self.files.get(Path(path).resolve()) if path else None
        return self.sources.line_position(file, frame["line"]) if file and frame["line"] else None

    def scope_of(self, frame: Message) -> Scope:
        """Of functions with one name, it is the last that begins on its line or above."""
        scopes, position = self.analysis.scopes, self.position_of(frame) or 0
        line, name = self.sources.program_line(position), frame["name"].partition("(")[0]
        namesakes = [each for node, each in scopes.functions.items() if node.name.text == name]
        above = [e for e in namesakes if self.sources.program_line(e.function.position) <= line]
        return (above or namesakes or [scopes.main])[-1]

    def is_modern(self, frame: Message) -> bool:
        file, _ = self.sources.locate(self.position_of(frame) or 0)
        return self.analysis.tree.dialects.get(file.path) == MODERN
