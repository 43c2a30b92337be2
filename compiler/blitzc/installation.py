"""The blitzc installation whose host a program starts."""

import importlib.util
import sys
from pathlib import Path
from typing import NamedTuple

import blitznative
from blitzc.platform import machine


class Installation(NamedTuple):
    """The BBInstallation of include/blitz/program.h."""

    libpython: str
    python: str
    native_folder: str
    bundled_libraries: str = ""
    fingerprint: str = ""


NO_INSTALLATION = Installation("", "", "")


def host_folder() -> Path:
    spec = importlib.util.find_spec("blitzrt")
    assert spec and spec.origin
    return Path(spec.origin).parent


def this_installation() -> Installation:
    fingerprint = (blitznative.FOLDER / "fingerprint.txt").read_text()
    paths = Path(machine.shared_python()), Path(sys.executable), blitznative.FOLDER
    libpython, python, folder = (path.as_posix() for path in paths)  # as the runtime has them
    return Installation(libpython, python, folder, "", fingerprint)
