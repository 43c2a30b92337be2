"""Keeps the IR of a large program's functions from one build to the next."""

import pickle
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import blitznative
from blitzc import typed
from blitzc.cache import Cache, default_folder
from blitzc.lowering.reuse import Lowered


def compiler_stamp() -> list[tuple[int, int]]:
    """Changes with the version, and with any edit of the compiler in a checkout."""
    package = Path(__file__).parent
    paths = [*package.rglob("*.py"), *package.rglob("*.ll"), *blitznative.FOLDER.glob("*.*")]
    return [(stat.st_mtime_ns, stat.st_size) for stat in map(Path.stat, sorted(paths))]


@contextmanager
def remembered(program: typed.Program, settings: object) -> Iterator[dict[str, Lowered]]:
    """Yield the functions of the latest build with these settings. Changes to them are kept."""
    cache, key = Cache(default_folder()), ascii((settings, compiler_stamp()))
    main, functions = pickle.loads(found) if (found := cache.get(key)) else ("", {})
    if main != program.main.fingerprint:
        functions = {}
    before = set(functions)
    yield functions
    if functions.keys() != before:
        cache.put(key, pickle.dumps((program.main.fingerprint, functions)))
