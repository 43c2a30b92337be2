"""The blitzc installation whose host a program starts."""

import sys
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


def this_installation() -> Installation:
    fingerprint = (blitznative.FOLDER / "fingerprint.txt").read_text()
    folder = str(blitznative.FOLDER)
    return Installation(machine.shared_python(), sys.executable, folder, "", fingerprint)
