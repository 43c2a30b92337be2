"""`blitzc --format`."""

import argparse
import os
import shutil
import sys
from collections.abc import Iterator
from pathlib import Path

from blitzc.arguments import add_source_options
from blitzc.diagnostics import BuildError
from blitzc.formatter import SyntaxErrors, formatted
from blitzc.formatter.soundness import Settings
from blitzc.outputs import replacing
from blitzc.source import read_bytes, refuse_unreadable

STDIN = Path("-")


def argument_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        "blitzc",
        "blitzc --format [--check] PATH...",
        "Rewrites sources in the one style. A file with syntax errors is left alone.",
        allow_abbrev=False,
    )
    add = parser.add_argument
    add("paths", nargs="+", type=Path, metavar="PATH", help="a source, a folder, or - for stdin")
    add("--format", action="store_true", help=argparse.SUPPRESS)
    add("--check", action="store_true", help="only list the files that would change")
    add("-q", action="store_true", help=argparse.SUPPRESS)
    add_source_options(parser)
    return parser


def run(argv: list[str]) -> int:
    """One file's failure does not keep the others from being formatted."""
    arguments = argument_parser().parse_intermixed_args(argv)
    settings, status = Settings(arguments.dialect, arguments.encoding, {}), 0
    for path in (each for given in arguments.paths for each in sources_in(given)):
        try:
            if format_file(path, settings, writes=not arguments.check) and arguments.check:
                sys.stdout.buffer.write(os.fsencode(f"{path}{os.linesep}"))
                status = 1
        except SyntaxErrors as errors:
            print(f"{errors}\nblitzc: {path} is left as it is", file=sys.stderr)
            status = 1
        except (BuildError, OSError) as error:
            cause = f"{path}: {error.strerror}" if isinstance(error, OSError) else error
            print(f"blitzc: error: {cause}", file=sys.stderr)
            status = 1
    return status


def sources_in(path: Path) -> Iterator[Path]:
    """Hidden folders are passed over."""
    if not path.is_dir():
        yield path
    for folder, folders, files in os.walk(path):
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        yield from (Path(folder, name) for name in sorted(files) if name.lower().endswith(".bb"))


def format_file(path: Path, settings: Settings, *, writes: bool) -> bool:
    """Return whether it differs from its style."""
    if path == STDIN:
        refuse_unreadable(path, data := sys.stdin.buffer.read())
    elif path.suffix.lower() in (".decls", ".toml"):
        raise BuildError(f"{path} is no Blitz source")
    else:
        data = read_bytes(path)
    result = formatted(path, data, settings.of(path))
    if writes and path == STDIN:
        sys.stdout.buffer.write(result)
    elif writes and result != data:
        if not os.access(path, os.W_OK):
            raise BuildError(f"{path} is read-only")
        with replacing(path.resolve()) as draft:  # so a link stays one
            draft.write_bytes(result)
            shutil.copymode(path, draft)
    return result != data
