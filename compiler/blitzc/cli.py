"""The `blitzc` command: does what its arguments ask, and reports what goes wrong."""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from copy import deepcopy
from pathlib import Path

from blitzc import driver, platform, typed
from blitzc.arguments import apply_project, argument_parser, conflict
from blitzc.commands import Commands
from blitzc.diagnostics import MAX_ERRORS, BuildError, Diagnostics, explain_failure
from blitzc.dialects import TSS
from blitzc.kits import progress
from blitzc.lexer import KEYWORDS, TSS_KEYWORDS
from blitzc.outputs import check_output, scratch_folder
from blitzc.platform import Target, machine
from blitzc.project import FILE, Project, find_project
from blitzc.source import Sources


def main(argv: Sequence[str] | None = None) -> int:
    """Return the exit status."""
    for stream in (sys.stdout, sys.stderr):
        if machine.STREAM_ENCODING and isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=machine.STREAM_ENCODING, errors=stream.errors)
    try:
        status = run(list(sys.argv[1:] if argv is None else argv))
        sys.stdout.flush()
        return status
    except SystemExit as stop:  # from argparse
        sys.stdout.flush()
        return int(stop.code or 0)
    except KeyboardInterrupt:
        return machine.INTERRUPTED_STATUS
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return machine.BROKEN_PIPE_STATUS
    except Exception as error:
        print(f"blitzc: error: {explain_failure(error)}", file=sys.stderr)
        return 1


def run(argv: list[str]) -> int:
    end = argv.index("--") if "--" in argv else len(argv)
    if "--format" in argv[:end]:
        from blitzc.formatter import command

        return command.run(argv)
    parser = argument_parser()
    arguments, program_arguments = parser.parse_args(argv[:end]), argv[end + 1 :]
    informed = inform(arguments)
    if arguments.new:
        if arguments.source:
            parser.error("--new takes a folder, and no source")
        return new_project(arguments.new)
    if arguments.lsp or arguments.dap:
        if arguments.source or arguments.output or arguments.bundle or informed:
            option = "--lsp" if arguments.lsp else "--dap"
            parser.error(f"{option} takes its sources from the editor, and writes nothing else")
        return serve_editor(arguments)
    if informed and not arguments.source:
        return 0
    if not (project := find_project(arguments.source)):
        if not arguments.quiet:
            parser.error(f"name a source file, or run blitzc in a folder with a {FILE}")
        return 0
    apply_project(project, arguments)
    if problem := conflict(arguments, program_arguments):
        parser.error(problem)

    if arguments.watch:
        return watch(parser.parse_args(argv[:end]), program_arguments)

    sources = Sources(arguments.source, arguments.encoding, arguments.dialect)
    program = checked_program(sources, arguments)
    if program is None:
        return 1
    if arguments.list_missing:
        list_missing(program, sources, platform.target_named(arguments.target))
    if arguments.check:
        return 0

    target = platform.target_named(arguments.target)
    if not arguments.bundle and not arguments.emit_llvm:
        check_target(target, program, arguments.output)
    progress.QUIET.set(arguments.quiet)
    options = options_of(arguments, project)
    if not arguments.output:
        return build_and_run(program, sources, options, program_arguments)
    if arguments.bundle:
        from blitzc.bundle import write_bundle

        write_bundle(
            program,
            sources,
            options,
            arguments.output,
            arguments.media,
            packages=project.packages,
            compress_textures=arguments.compress_textures,
        )
        return 0
    check_output(arguments.output, sources)
    write = driver.write_ir if arguments.emit_llvm else driver.build
    write(program, sources, options, arguments.output)
    return 0


def serve_editor(arguments: argparse.Namespace) -> int:
    if arguments.lsp:
        from blitzc.lsp import server

        return server.serve(arguments)
    from blitzc.dap import session

    return session.serve(arguments)


def checked_program(sources: Sources, arguments: argparse.Namespace) -> typed.Program | None:
    """Print the program's errors and warnings, and return it unless it has errors."""
    diagnostics = Diagnostics()
    program = driver.analyse(
        sources,
        diagnostics,
        warnings=arguments.warnings,
        debug=arguments.debug,
        userlibs=arguments.userlibs,
        fingerprints=not arguments.check,
    )
    for diagnostic in sorted(diagnostics.errors + diagnostics.warnings):
        print(sources.render(diagnostic), file=sys.stderr)
    if len(diagnostics.errors) >= MAX_ERRORS:
        print(f"blitzc: stopped after {MAX_ERRORS} errors", file=sys.stderr)
    return program


def options_of(arguments: argparse.Namespace, project: Project) -> driver.Options:
    return driver.Options(
        platform.target_named(arguments.target),
        arguments.debug,
        arguments.quiet,
        arguments.profile,
        identity=project.identity,
        watch=arguments.watch,
    )


def watch(given: argparse.Namespace, program_arguments: list[str]) -> int:
    """`given` has the options alone, since the project's settings may change too."""
    from blitzc.watch import Version, WatchedFiles, run_watched

    def load(files: WatchedFiles) -> Version | None:
        arguments = deepcopy(given)
        if not (project := find_project(arguments.source)):
            raise BuildError(f"there is no {FILE} any more")
        apply_project(project, arguments)
        files.add_settings(project.main.parent, arguments.userlibs)
        sources = Sources(arguments.source, arguments.encoding, arguments.dialect, files.read)
        if not (program := checked_program(sources, arguments)):
            return None
        options = options_of(arguments, project)
        check_target(options.target, program, None)
        return Version(program, sources, options)

    progress.QUIET.set(given.quiet)
    return run_watched(load, program_arguments)


def new_project(folder: Path) -> int:
    from blitzc.new_project import write_new_project

    write_new_project(folder)
    print(f"Wrote a game into {folder}. To play it, run blitzc in that folder.")
    return 0


def inform(arguments: argparse.Namespace) -> bool:
    """Print what the options ask to be told, and return whether they asked."""
    lines = []
    if arguments.version:
        from importlib.metadata import version

        lines.append(f"blitzc {version('blitzc')}")
    if arguments.keywords or arguments.syntax:
        lines += KEYWORDS + (TSS_KEYWORDS if arguments.dialect == TSS else [])
        lines += (c.quick_help() if arguments.syntax else c.name for c in Commands().values())
    if arguments.list_commands:
        commands = sorted(Commands().values(), key=lambda command: command.name.lower())
        lines += (f"{c.name:24} {c.signature()} ; {c.documentation}" for c in commands)
    sys.stdout.writelines(f"{line}\n" for line in lines)
    return bool(lines)


def list_missing(program: typed.Program, sources: Sources, target: Target) -> None:
    from blitzc.bundle.userlibs import unprovided
    from blitzc.reachable import reachable_commands

    for command, binding in unprovided(reachable_commands(program), sources.main.path, target):
        print(f"{command.name}: {binding.library} {binding.symbol}")


def check_target(target: Target, program: typed.Program, output: Path | None) -> None:
    system = target.system.title()
    if target != machine.native_target():
        if not output:
            raise BuildError(f"a program for {system} cannot run here, so it needs -o")
        if driver.needs_host(program, target):
            raise BuildError(
                f"on {system} this program needs blitzc's runtime beside it\n"
                "Add --bundle, and name a folder with -o"
            )
    if output and (meant := platform.system_by_suffix(output)) and meant != target.system:
        note = f"{output} is built for {system}; for {meant.title()}, add --target {meant}"
        print(f"blitzc: note: {note}", file=sys.stderr)


def build_and_run(
    program: typed.Program, sources: Sources, options: driver.Options, arguments: list[str]
) -> int:
    source = sources.main.path
    with scratch_folder() as folder:
        executable = folder / f"{source.stem}{options.target.executable_suffix}"
        driver.build(program, sources, options, executable)
        # The executable is in a temporary folder; the program's own files are beside its source.
        return machine.run_program(executable, [source.absolute(), *arguments], source.parent)
