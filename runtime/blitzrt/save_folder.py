"""The place where the system keeps a user's saves."""

import re

import platformdirs

from blitzrt.encoding import decode, path_for_program, with_slashes
from blitzrt.errors import BlitzError
from blitzrt.native import note, resolve_path

LONGEST_NAME = 100
# Windows' rules hold everywhere, so that a game does not first fail on a player's machine.
FORBIDDEN = re.compile(r'[\x00-\x1f<>:"|?*]')
DEVICE = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\..*)?", re.IGNORECASE)


def check_name(name: str) -> None:
    if not 1 <= len(name) <= LONGEST_NAME:
        raise BlitzError(f"the name must have 1 to {LONGEST_NAME} characters, not {len(name)}")
    if FORBIDDEN.search(name):
        raise BlitzError('the name cannot hold < > : " | ? * or a control character')
    for part in name.split("/"):
        if not part or part.endswith((".", " ")) or DEVICE.fullmatch(part):
            raise BlitzError(f'"{name}" is no name for a folder, such as "Game" or "Studio/Game"')


def make_save_folder(name: bytes) -> bytes:
    """Return "", which leads to the current folder, if it cannot be made."""
    name = with_slashes(name).removesuffix(b"/")
    check_name(decode(name))
    home = platformdirs.user_data_path(roaming=True)
    folder = resolve_path(path_for_program(home.as_posix()) + b"/" + name)
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        note(f"SaveFolder cannot make {folder}: {error.strerror}")
        return b""
    return path_for_program(folder.as_posix()) + b"/"
