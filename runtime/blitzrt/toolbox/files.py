"""Reads and writes settings and data whole."""

from blitzrt.drafts import replacing
from blitzrt.errors import BlitzError
from blitzrt.native import note, resolve_path

LARGEST_FILE = 64 << 20


def read_whole(file: bytes) -> bytes | None:
    path = resolve_path(file)
    try:
        if not path.is_file():
            return None
        if path.stat().st_size > LARGEST_FILE:
            raise BlitzError(f'"{path}" is larger than the limit of {LARGEST_FILE >> 20} MB')
        return path.read_bytes()
    except OSError:
        return None


def write_whole(file: bytes, content: bytes) -> None:
    path = resolve_path(file)
    try:
        with replacing(path) as draft:
            draft.write(content)
    except OSError as error:
        note(f'cannot write "{path}": {error.strerror}')
