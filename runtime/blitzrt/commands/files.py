"""The rest of include/blitz/commands/files.h is in the core."""

import os
import shutil
from contextlib import suppress
from pathlib import Path

from blitzrt.encoding import path_for_program, to_system
from blitzrt.native import note, resolve_path


def create_file(filename: bytes) -> None:
    with suppress(OSError):  # as with CreateDir, a failure goes unreported
        resolve_path(filename).open("xb").close()


def delete_folder(folder: bytes) -> None:
    path = resolve_path(folder)
    if not folder.partition(b"\0")[0] or not os.path.isdir(path):  # noqa: PTH112 (never raises)
        return
    real = Path(os.path.realpath(path))
    try:
        if is_link(path):
            path.unlink()
        elif real == real.parent or Path(os.path.realpath(os.curdir)).is_relative_to(real):
            # Such a name comes of joining a variable that is empty.
            note(f'DeleteFolder leaves "{path}", which is a root or holds the working folder')
        else:
            shutil.rmtree(path, ignore_errors=True)
            if os.path.lexists(path):
                note(f'DeleteFolder cannot delete all of "{path}"')
    except OSError as error:
        note(f'DeleteFolder cannot delete "{path}": {error.strerror}')


def is_link(path: Path) -> bool:
    """Unlike Path.is_symlink, this counts the junctions of Windows."""
    try:
        path.readlink()
    except (OSError, ValueError):
        return False
    return True


def file_extension(file: bytes) -> bytes:
    return file.rpartition(b".")[2] if b"." in file else b""


def absolute_path(path: bytes) -> bytes:
    found = path_for_program(os.path.abspath(resolve_path(path)))  # noqa: PTH100 (keeps links)
    return found.removesuffix(b"/") + b"/" if path.endswith((b"/", b"\\")) else found


def unzip(archive: bytes, folder: bytes, password: bytes) -> None:
    from blitzrt.archives import unpack

    for problem in unpack(resolve_path(archive), resolve_path(folder), password):
        note(f'Unzip "{to_system(archive[:4096])}": {problem}')
