"""The options of the command line, and how a project's settings fill them in."""

import argparse
from pathlib import Path

from blitzc import dialects, platform, warning_names
from blitzc.encoding import encoding_named
from blitzc.project import Project


def encoding_option(name: str) -> str:
    if encoding := encoding_named(name):
        return encoding
    raise argparse.ArgumentTypeError(
        f"'{name}' is no encoding that blitzc has; name one like utf-8, 1251, shift-jis or gbk"
    )


def warning_option(option: str) -> str:
    if problem := warning_names.problem_with(option):
        raise argparse.ArgumentTypeError(problem)
    return option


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
    add(
        "-W",
        dest="warnings",
        action="append",
        default=[],
        type=warning_option,
        metavar="NAME",
        help="-Wname or -Wno-name for one warning, -Wall for all, -Werror to fail on them",
    )
    add(
        "--warn",
        dest="warnings",
        action="append_const",
        const="traps",
        help="warn of traps, such as a misspelt variable; the same as -Wtraps",
    )
    add(
        "--userlibs",
        action="append",
        default=[],
        type=Path,
        metavar="FOLDER",
        help="read the .decls files here too",
    )
    add(
        "--list-missing",
        action="store_true",
        help="with -c, list the DLL functions in use that have no stand-in or library",
    )
    add_source_options(parser)
    add("--target", choices=platform.SYSTEMS, help="the system to build for (default: this one)")
    add("--watch", action="store_true", help="run it, and apply edits of sources and media to it")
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
    add(
        "--compress-textures",
        action=argparse.BooleanOptionalAction,
        help="give the bundle compressed copies of its pictures, which load faster",
    )
    add("--emit-llvm", action="store_true", help="write LLVM IR in place of an executable")
    add("-q", "+q", dest="quiet", action="store_true", help="show no progress")
    add("--format", action="store_true", help="rewrite sources in one style: see --format -h")
    add("--lsp", action="store_true", help="be a language server, on stdin and stdout")
    add("--dap", action="store_true", help="be a debug adapter, on stdin and stdout")
    add("--stdio", action="store_true", help=argparse.SUPPRESS)  # which some editors add to that
    add("--list-commands", action="store_true", help="list the commands, with what each does")
    add("-k", dest="keywords", action="store_true", help="list keywords and commands, for editors")
    add("+k", dest="syntax", action="store_true", help="the same, with each command's parameters")
    add("-v", "--version", action="store_true", help="show the version")
    return parser


def add_source_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--encoding",
        type=encoding_option,
        metavar="NAME",
        help="what the bytes of strings mean: utf-8, 1251, shift-jis... (default: 1252)",
    )
    parser.add_argument(
        "--dialect",
        choices=dialects.OF_PROGRAMS,
        help="tss for a program written for Blitz3D TSS (default: classic)",
    )


def apply_project(project: Project, arguments: argparse.Namespace) -> None:
    """Fill in what the options have left open."""
    arguments.source = project.main
    arguments.encoding = arguments.encoding or project.encoding
    arguments.dialect = arguments.dialect or project.dialect
    arguments.warnings = [*project.warnings, *arguments.warnings]
    arguments.userlibs = [*arguments.userlibs, *project.userlibs]
    if arguments.bundle:
        arguments.media = [*arguments.media, *project.media]
        if arguments.compress_textures is None:
            arguments.compress_textures = project.compress_textures
        if project.bundles and not arguments.output and not arguments.check:
            project.bundles.mkdir(exist_ok=True)
            arguments.output = project.bundles / platform.target_named(arguments.target).system


def conflict(arguments: argparse.Namespace, program_arguments: list[str]) -> str | None:
    if arguments.emit_llvm and arguments.bundle:
        return "--emit-llvm and --bundle exclude each other"
    if (arguments.emit_llvm or arguments.bundle) and not arguments.output:
        return f"{'--bundle' if arguments.bundle else '--emit-llvm'} needs -o"
    if arguments.watch and (arguments.output or arguments.check or arguments.bundle):
        return "--watch runs the program, so without -o, -c or --bundle"
    if arguments.list_missing and not arguments.check:
        return "--list-missing needs -c"
    if arguments.media and not arguments.bundle:
        return "--media needs --bundle"
    if arguments.compress_textures and not arguments.bundle:
        return "--compress-textures needs --bundle"
    if program_arguments and (arguments.output or arguments.check):
        return "arguments after -- are for a program that is run, so without -o or -c"
    return None
