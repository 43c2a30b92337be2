"""The `blitzcc` command: blitzc, speaking as Blitz3D's editors expect their compiler to.

An editor reads stdout and stderr as one. A line that ends in "..." is progress, "Executing" ends
the build, and any other line is an error, which has a place if it starts with a quoted file.
"""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from contextlib import redirect_stderr
from pathlib import Path

from blitzc import dialects, driver
from blitzc.diagnostics import Diagnostic, Diagnostics, explain_failure
from blitzc.lexer import KEYWORDS
from blitzc.outputs import check_output, scratch_folder
from blitzc.platform import machine
from blitzc.project import Project, find_project
from blitzc.source import Sources
from blitzc.userlibs import with_userlibs

VERSION = "11.8"  # which is how editors are told of Blitz3D 1.108
PARTS = ("Compiler", "Runtime", "Debugger", "Linker")


def argument_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        "blitzcc", description="blitzc for Blitz3D's editors", prefix_chars="-+"
    )
    add = parser.add_argument
    add("-q", action="store_true", help="quiet, as it always is")
    add("+q", dest="silent", action="store_true", help="show no progress")
    add("-c", dest="check", action="store_true", help="only check the source")
    add("-d", dest="debug", action="store_true", help="debug build")
    add("-k", dest="keywords", action="store_true", help="list keywords and commands")
    add("+k", dest="syntax", action="store_true", help="the same, with parameters")
    add("-v", dest="version", action="store_true", help="show the version")
    add("-o", dest="output", type=Path, metavar="FILE", help="write the executable here")
    add("--dialect", choices=dialects.OF_PROGRAMS, help="in place of that in blitz.toml")
    # The editor of Blitz3D TSS passes these two.
    add("-p", dest="dialect", action="store_const", const=dialects.TSS, help="as --dialect tss")
    add("-nlaa", action="store_true", help="ignored: programs are 64-bit")
    add("source", nargs="?", type=Path)
    add("arguments", nargs=argparse.REMAINDER, help="for the program")
    return parser


def say(*lines: str) -> None:
    text = "".join(f"{line}\r\n" for line in lines)
    sys.stdout.buffer.write(text.encode(sys.stdout.encoding, "replace"))
    sys.stdout.flush()


def main(argv: Sequence[str] | None = None) -> int:
    arguments = argument_parser().parse_args(argv)
    try:
        return run(arguments)
    except Exception as error:
        say(explain_failure(error).replace("\n", ". "))
        return 1


def run(arguments: argparse.Namespace) -> int:
    shared = shared_userlibs()
    if arguments.version:
        say(*(f"{part} version:{VERSION}" for part in PARTS))
    if arguments.keywords or arguments.syntax:
        commands = with_userlibs(None, shared).values()
        say(*KEYWORDS, *(c.quick_help() if arguments.syntax else c.name for c in commands))
    project = arguments.source and find_project(arguments.source)
    return build(project, [*project.userlibs, *shared], arguments) if project else 0


def shared_userlibs() -> list[Path]:
    """Blitz3D has one folder for all programs, beside the one that holds its compiler."""
    home = Path(os.environ.get("blitzpath") or Path(sys.argv[0]).absolute().parents[1])  # noqa: SIM112
    return [home / "userlibs"] if (home / "userlibs").is_dir() else []


def build(project: Project, userlibs: list[Path], arguments: argparse.Namespace) -> int:
    def progress(stage: str) -> None:
        if not arguments.silent:
            say(f"{stage}...")

    progress("Parsing")
    sources = Sources(project.main, project.encoding, arguments.dialect or project.dialect)
    diagnostics = Diagnostics()
    builds = bool(arguments.output) or not arguments.check
    program = driver.analyse(
        sources, diagnostics, debug=arguments.debug, userlibs=userlibs, fingerprints=builds
    )
    if program is None:
        say(error_line(min(diagnostics.errors), sources))
        return 1
    if not builds:
        return 0

    options = driver.Options(
        machine.native_target(), arguments.debug, quiet=True, identity=project.identity
    )
    progress("Translating")
    with scratch_folder() as folder:
        if executable := arguments.output:
            check_output(executable, sources)
        else:
            executable = folder / f"{project.main.stem}{options.target.executable_suffix}"
        with redirect_stderr(io.StringIO()):  # a note would pass for an error
            driver.build(program, sources, options, executable)
        if arguments.output:
            return 0
        progress("Executing")
        command = [project.main.absolute(), *arguments.arguments]
        # Blitz3D's own editor now closes its pipe, and would end a program that wrote to it.
        is_apart = "blitzide" in map(str.lower, os.environ)
        return machine.run_program(executable, command, project.main.parent, apart=is_apart)


def error_line(error: Diagnostic, sources: Sources) -> str:
    file, line = sources.locate(error.position)
    column = error.position - file.line_start(error.position) + 1
    message = error.message.replace("\n", ". ")
    return f'"{file.path.absolute()}":{line}:{column}:{line}:{column}:{message}'
