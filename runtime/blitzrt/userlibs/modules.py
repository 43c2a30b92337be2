"""The functions of the user's own Python modules and packages."""

import difflib
import gc
import importlib
import importlib.util
import inspect
import io
import os
import sys
import traceback
from collections.abc import Sequence
from contextlib import suppress
from functools import cache, partial
from importlib.machinery import PathFinder
from pathlib import Path
from typing import Any

from blitzrt import parts
from blitzrt.encoding import decode
from blitzrt.errors import BlitzError
from blitzrt.native import ffi, lib
from blitzrt.userlibs import results
from blitzrt.userlibs.calls import Adapter, Conversion

FRAMES_SHOWN = 20


class OrderedOutput(io.FileIO):
    """Lets what the program has printed go first."""

    def write(self, content: Any) -> int:
        lib.bb_output_flush()
        return super().write(content)


def flush_files() -> None:
    """Python is never finalised, so what a module has left in a file's buffer would be lost."""
    for each in gc.get_objects():
        if issubclass(type(each), io.TextIOWrapper | io.BufferedWriter | io.BufferedRandom):
            with suppress(OSError, ValueError):  # it is closed
                each.flush()


@cache
def prepare_python() -> None:
    sys.dont_write_bytecode = True
    parts.on_exit.callback(flush_files)
    if sys.stdout:
        raw = OrderedOutput(sys.stdout.fileno(), "w", closefd=False)
        sys.stdout = io.TextIOWrapper(raw, "utf-8", "surrogateescape", write_through=True)


def is_bundled() -> bool:
    return bool(ffi.string(lib.bb_installation.bundled_libraries))


def own_folders(decls_folder: str) -> list[str]:
    beside_program = Path(os.fsdecode(ffi.string(lib.bb_path_of_program())), "userlibs")
    return [str(beside_program)] if is_bundled() else [str(Path(decls_folder)), str(beside_program)]


def import_name(module: str, folders: list[str]) -> str:
    """The folders are searched last, so that no file of the user's replaces one that the host
    needs. A module there that has such a name is loaded under another."""
    sys.path += (folder for folder in folders if folder not in sys.path)
    top, dot, rest = module.partition(".")
    own, usual = PathFinder.find_spec(top, folders), importlib.util.find_spec(top)
    if not own or not own.origin or not usual or usual.origin == own.origin:
        return module
    if (alias := f"userlib_{top}") not in sys.modules:
        spec = importlib.util.spec_from_file_location(alias, own.origin)
        assert spec and spec.loader
        sys.modules[alias] = importlib.util.module_from_spec(spec)
        spec.loader.exec_module(sys.modules[alias])
    return alias + dot + rest


def find_function(module: str, name: str, folders: list[str]) -> Any:
    try:
        found = importlib.import_module(import_name(module, folders))
    except ModuleNotFoundError as error:
        if not f"{module}.".startswith(f"{error.name}."):
            raise
        advice = f"install its package with {sys.executable} -m pip install"
        if is_bundled():
            advice = "list its package under 'packages' in blitz.toml, and bundle again"
        place = f"in {folders[0]} or among the packages"
        raise BlitzError(f'there is no Python module "{module}" {place}; {advice}') from None
    for part in name.split("."):
        if not hasattr(found, part):
            known = {each.lower().replace("_", ""): each for each in dir(found)}
            nearest = difflib.get_close_matches(part.lower().replace("_", ""), known, 1)
            hint = f'; did you mean "{known[nearest[0]]}"?' if nearest else ""
            raise BlitzError(f'the Python module "{module}" has no function "{name}"{hint}')
        found = getattr(found, part)
    if not callable(found):
        raise BlitzError(f'"{name}" of the Python module "{module}" is no function')
    return found


def check_count(function: Any, name: str, count: int) -> None:
    with suppress(ValueError):  # some built-in functions have no signature
        signature = inspect.signature(function)
        try:
            signature.bind(*range(count))
        except TypeError:
            counted = "1 parameter" if count == 1 else f"{count} parameters"
            message = f"it is declared with {counted}, but Python has {name}{signature}"
            raise BlitzError(message) from None


def in_words(folders: list[str], error: BaseException) -> BaseException:
    """Return an error with the exception's text, and the user's own frames, the innermost first."""
    if isinstance(error, SystemExit) and isinstance(error.code, int | None):
        lib.bb_stop((error.code or 0) & 0xFF)  # a negative status stands for a signal
    if isinstance(error, BlitzError):
        return error
    frames = [(f.filename, f.lineno, f.name) for f in traceback.extract_tb(error.__traceback__)]
    text = str(error)
    if isinstance(error, SyntaxError) and error.filename:
        frames.append((error.filename, error.lineno, "<module>"))
        text = error.msg
    lines = [
        f"{Path(Path(folder).name, Path(file).relative_to(folder)).as_posix()}:{line}: in {name}"
        for file, line, name in reversed(frames)
        for folder in dict.fromkeys(folders)
        if Path(file).is_relative_to(folder) and "site-packages" not in file
    ]
    heading = f"{type(error).__name__}: {text}".removesuffix(": ")
    return BlitzError("\n".join([heading, *lines[:FRAMES_SHOWN]]))


def as_str(text: bytes) -> str:
    return text.decode() if text.isascii() else decode(text)


def as_declared(
    module: str, name: str, decls_folder: str, result: str, sigils: Sequence[str]
) -> Adapter:
    folders, objects = own_folders(decls_folder), parts.python_objects()
    prepare_python()
    try:
        function = find_function(module, name, folders)
    except BaseException as error:  # importing runs the user's code
        raise in_words(folders, error) from None
    check_count(function, name, len(sigils))
    conversions: dict[int, Conversion] = {
        index: as_str if sigil == "$" else partial(objects.find, sigil[1:])
        for index, sigil in enumerate(sigils)
        if sigil[0] in "$."
    }
    finish = results.BY_SIGIL.get(result) or partial(objects.hold, tag=result[1:])
    return Adapter(function, conversions, finish, partial(in_words, folders))
