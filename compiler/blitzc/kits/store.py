"""The folder of kits. An entry appears by renaming, so it is either whole or absent."""

import os
import re
import shutil
import time
from collections.abc import Callable
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from blitzc.cache import default_folder
from blitzc.diagnostics import BuildError
from blitzc.kits import progress

VARIABLE = "BLITZLLVM_KITS"
DAYS_KEPT = 90  # after an entry's last use
# Entries, and what a killed build left of one.
OUR_FOLDERS = re.compile(r".+-[0-9a-f]{12}(\.draft)?(\.unused)?")


class UnavailableError(BuildError):
    """A part is not in the cache, and cannot be fetched or made."""


def folder() -> Path:
    return Path(os.environ.get(VARIABLE) or default_folder() / "kits").absolute()


def entry(name: str, key: str, fill: Callable[[Path], object]) -> Path:
    """Return a folder that `fill` has filled, now or earlier. `key` is all that went into it."""
    path = folder() / f"{name}-{sha256(key.encode()).hexdigest()[:12]}"
    with suppress(OSError):  # it may be absent, or read-only
        os.utime(path)
    try:
        if not path.is_dir():
            make(path, name, fill)
    except OSError as error:
        reason = error.strerror or error
        raise UnavailableError(f"cannot prepare {name} in {folder()}: {reason}") from None
    return path


def make(path: Path, name: str, fill: Callable[[Path], object]) -> None:
    import filelock

    path.parent.mkdir(parents=True, exist_ok=True)
    lock = filelock.FileLock(path.with_name(f".{path.name}.lock"))
    try:
        lock.acquire(timeout=1)
    except filelock.Timeout:
        progress.note(f"waiting for another build to prepare {name}")
        lock.acquire()
    draft = path.with_name(f".{path.name}.draft")
    try:
        if not path.is_dir():
            shutil.rmtree(draft, ignore_errors=True)  # which a killed build may have left
            draft.mkdir()
            fill(draft)
            draft.rename(path)
    finally:
        shutil.rmtree(draft, ignore_errors=True)
        lock.release()


def prune() -> None:
    """Remove what has long gone unused. A folder that the user has named may be all they have."""
    oldest = time.time() - DAYS_KEPT * 24 * 60 * 60
    for path in [] if os.environ.get(VARIABLE) else list(folder().glob("*")):
        with suppress(OSError):
            if OUR_FOLDERS.fullmatch(path.name) and path.is_dir() and path.stat().st_mtime < oldest:
                # Under its own name, it must not be left half removed.
                unused = path.with_name(path.name.removesuffix(".unused") + ".unused")
                shutil.rmtree(path.rename(unused))
