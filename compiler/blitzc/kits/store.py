"""The folder of kits. An entry appears by renaming, so it is either whole or absent."""

import os
import shutil
from collections.abc import Callable
from hashlib import sha256
from pathlib import Path

from blitzc.cache import default_folder
from blitzc.diagnostics import BuildError
from blitzc.kits import progress


class UnavailableError(BuildError):
    """A part is not in the cache, and cannot be fetched or made."""


def folder() -> Path:
    return Path(os.environ.get("BLITZLLVM_KITS") or default_folder() / "kits").absolute()


def entry(name: str, key: str, fill: Callable[[Path], object]) -> Path:
    """Return a folder that `fill` has filled, now or earlier. `key` is all that went into it."""
    path = folder() / f"{name}-{sha256(key.encode()).hexdigest()[:12]}"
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
