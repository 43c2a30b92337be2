"""The command line."""

import argparse
import os
import sys
from collections.abc import Sequence
from pathlib import Path

from blitzc import driver, platform, typed
from blitzc.commands import Commands
from blitzc.diagnostics import MAX_ERRORS, BuildError, Diagnostics, InternalError
from blitzc.encoding import encoding_named
from blitzc.kits import progress
from blitzc.lexer import KEYWORDS
from blitzc.outputs import scratch_folder
from blitzc.platform import Identity, Target, machine
from blitzc.project import FILE, Project, find_project
from blitzc.source import Sources

SOURCE_SUFFIXES = (".bb", ".decls")


def encoding_option(name: str) -> str:
    if encoding := encoding_named(name):
        return encoding
    raise argparse.ArgumentTypeError(
        f"'{name}' is no encoding that blitzc has; name one like utf-8, 1251, shift-jis or gbk"
    )


def argument_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="blitzc",
        usage="blitzc [options] [game.bb] [-o game | -- arguments]",
        description="Compiles a Blitz3D program. Without -o or -c, runs it in the source's folder.",
        prefix_chars="-+",
        allow_abbrev=False,
    )
    add = parser.add_argument
    add("source", nargs="?", type=Path, help="the main file, or a project's folder")
    add("--new", type=Path, metavar="FOLDER", help="write a small game to start from")
    add("-o", dest="output", type=Path, metavar="FILE", help="write the executable here")
    add("-d", dest="debug", action="store_true", help="debug build: every check, and a call stack")
    add("-c", dest="check", action="store_true", help="only check the source")
    add("--warn", action="store_true", help="warn of traps, such as a variable never written")
    add(
        "--userlibs",
        action="append",
        default=[],
        type=Path,
        metavar="FOLDER",
        help="read the .decls files here too",
    )
    add(
        "--encoding",
        type=encoding_option,
        metavar="NAME",
        help="what the bytes of strings mean: utf-8, 1251, shift-jis... (default: 1252)",
    )
    add("--target", choices=platform.SYSTEMS, help="the system to build for (default: this one)")
    add("--profile", action="store_true", help="tell, as the program ends, where its time went")
    add("--bundle", action="store_true", help="write a folder that runs without Python or blitzc")
    add(
        "--media",
        action="append",
        default=[],
        type=Path,
        metavar="PATH",
        help="copy this folder or file into the bundle",
    )
    add("--emit-llvm", action="store_true", help="write LLVM IR in place of an executable")
    add("-q", "+q", dest="quiet", action="store_true", help="show no progress")
    add("--list-commands", action="store_true", help="list the commands, with what each does")
    add("-k", dest="keywords", action="store_true", help="list keywords and commands, for editors")
    add("+k", dest="syntax", action="store_true", help="the same, with each command's parameters")
    add("-v", "--version", action="store_true", help="show the version")
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    """Return the exit status."""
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
    except BuildError as error:
        message = str(error)
    except OSError as error:
        message = f"{error.filename}: {error.strerror}" if error.filename else str(error)
    except MemoryError:
        message = "out of memory"
    except Exception as error:
        message = InternalError.explain(error)
    print(f"blitzc: error: {message}", file=sys.stderr)
    return 1


def run(argv: list[str]) -> int:
    end = argv.index("--") if "--" in argv else len(argv)
    parser = argument_parser()
    arguments, program_arguments = parser.parse_args(argv[:end]), argv[end + 1 :]
    informed = inform(arguments)
    if arguments.new:
        if arguments.source:
            parser.error("--new takes a folder, and no source")
        return new_project(arguments.new)
    if informed and not arguments.source:
        return 0
    if not (project := find_project(arguments.source)):
        if not arguments.quiet:
            parser.error(f"name a source file, or run blitzc in a folder with a {FILE}")
        return 0
    apply_project(project, arguments)
    if problem := conflict(arguments, program_arguments):
        parser.error(problem)

    sources, diagnostics = Sources(arguments.source, arguments.encoding), Diagnostics()
    program = driver.analyse(sources, diagnostics, warn=arguments.warn, userlibs=arguments.userlibs)
    sources.warn_of_undeclared_utf8(diagnostics)
    for diagnostic in sorted(diagnostics.errors + diagnostics.warnings):
        print(sources.render(diagnostic), file=sys.stderr)
    if len(diagnostics.errors) >= MAX_ERRORS:
        print(f"blitzc: stopped after {MAX_ERRORS} errors", file=sys.stderr)
    if program is None:
        return 1
    if arguments.check:
        return 0

    target = platform.target_named(arguments.target)
    if not arguments.bundle and not arguments.emit_llvm:
        check_target(target, program, arguments.output)
    progress.QUIET.set(arguments.quiet)
    options = driver.Options(target, arguments.debug, arguments.quiet, arguments.profile)
    options = options._replace(identity=Identity(project.name, project.version, project.icon))
    if not arguments.output:
        return build_and_run(program, sources, options, program_arguments)
    if arguments.bundle:
        from blitzc.bundle import write_bundle

        write_bundle(program, sources, options, arguments.output, arguments.media)
        return 0
    check_output(arguments.output, sources)
    write = driver.write_ir if arguments.emit_llvm else driver.build
    write(program, sources, options, arguments.output)
    return 0


def new_project(folder: Path) -> int:
    from blitzc.new_project import write_new_project

    write_new_project(folder)
    print(f"Wrote a game into {folder}. To play it, run blitzc in that folder.")
    return 0


def apply_project(project: Project, arguments: argparse.Namespace) -> None:
    """Fill in what the options have left open."""
    arguments.source = project.main
    arguments.encoding = arguments.encoding or project.encoding
    arguments.warn = arguments.warn or project.warns
    arguments.userlibs += project.userlibs
    if arguments.bundle:
        arguments.media += project.media
        if project.bundles and not arguments.output and not arguments.check:
            project.bundles.mkdir(exist_ok=True)
            arguments.output = project.bundles / platform.target_named(arguments.target).system


def conflict(arguments: argparse.Namespace, program_arguments: list[str]) -> str | None:
    if arguments.emit_llvm and arguments.bundle:
        return "--emit-llvm and --bundle exclude each other"
    if (arguments.emit_llvm or arguments.bundle) and not arguments.output:
        return f"{'--bundle' if arguments.bundle else '--emit-llvm'} needs -o"
    if arguments.media and not arguments.bundle:
        return "--media needs --bundle"
    if program_arguments and (arguments.output or arguments.check):
        return "arguments after -- are for a program that is run, so without -o or -c"
    return None


def inform(arguments: argparse.Namespace) -> bool:
    """Print what the options ask to be told, and return whether they asked."""
    lines = []
    if arguments.version:
        from importlib.metadata import version

        lines.append(f"blitzc {version('blitzc')}")
    if arguments.keywords or arguments.syntax:
        lines += KEYWORDS
        lines += (c.quick_help() if arguments.syntax else c.name for c in Commands().values())
    if arguments.list_commands:
        commands = sorted(Commands().values(), key=lambda command: command.name.lower())
        lines += (f"{c.name:24} {c.signature()} ; {c.documentation}" for c in commands)
    sys.stdout.writelines(f"{line}\n" for line in lines)
    return bool(lines)


def check_target(target: Target, program: typed.Program, output: Path | None) -> None:
    system = target.system.title()
    if target != machine.native_target():
        if not output:
            raise BuildError(f"a program for {system} cannot run here, so it needs -o")
        if driver.needs_host(program):
            raise BuildError(
                f"on {system} this program needs blitzc's runtime beside it\n"
                "Add --bundle, and name a folder with -o"
            )
    if output and (meant := platform.system_by_suffix(output)) and meant != target.system:
        note = f"{output} is built for {system}; for {meant.title()}, add --target {meant}"
        print(f"blitzc: note: {note}", file=sys.stderr)


def check_output(output: Path, sources: Sources) -> None:
    is_source = output.exists() and any(output.samefile(file.path) for file in sources.files)
    if is_source or output.suffix.lower() in SOURCE_SUFFIXES:
        raise BuildError(f"-o {output} names a source file")
    if output.is_dir():
        raise BuildError(f"-o {output} names a folder")
    if not output.parent.is_dir():
        raise BuildError(f"-o {output}: there is no folder {output.parent}")


def build_and_run(
    program: typed.Program, sources: Sources, options: driver.Options, arguments: list[str]
) -> int:
    source = sources.main.path
    with scratch_folder() as folder:
        executable = folder / f"{source.stem}{options.target.executable_suffix}"
        driver.build(program, sources, options, executable)
        # The executable is in a passing folder; the program's own files are beside its source.
        return machine.run_program(executable, [source.absolute(), *arguments], source.parent)
