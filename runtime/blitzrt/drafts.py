"""Writes a file so that an older one stays whole if anything goes wrong."""

import os
import shutil
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from blitzrt.platform import system


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """Give a draft, which takes the file's place if the block ends without an exception."""
    if path.exists() and not path.is_file():
        with path.open("wb") as device:
            yield device
        return
    path = Path(os.path.realpath(path))
    draft = path.with_name(f".draft-{threading.get_native_id()}.part")
    try:
        with draft.open("wb") as file:
            yield file
        if path.exists():
            path.open("ab").close()  # renaming alone would get past a read-only file
            shutil.copymode(path, draft)
        system.replace_file(draft, path)
    finally:
        draft.unlink(missing_ok=True)
