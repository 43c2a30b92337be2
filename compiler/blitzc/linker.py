"""Object code to an executable, through the system's C compiler."""

import shutil
import subprocess
import sys
import tempfile
from contextlib import ExitStack
from pathlib import Path
from typing import NamedTuple

import blitznative
from blitzc.diagnostics import BuildError

LIBRARIES = ["-lm", "-ldl", "-pthread", "-static-libgcc"]


class Installation(NamedTuple):
    """The BBInstallation of include/blitz/program.h."""

    libpython: str
    python: str
    native_folder: str
    bundled_libraries: str = ""
    fingerprint: str = ""


NO_INSTALLATION = Installation("", "", "")


def this_installation() -> Installation:
    from find_libpython import find_libpython

    libpython = find_libpython()
    if not libpython:
        version = f"{sys.version_info.major}.{sys.version_info.minor}"
        raise BuildError(
            "this program needs Python's shared library, which was not found\n"
            f"On Debian or Ubuntu: apt install libpython{version}"
        )
    fingerprint = (blitznative.FOLDER / "fingerprint.txt").read_text()
    return Installation(libpython, sys.executable, str(blitznative.FOLDER), "", fingerprint)


def link(objects: list[bytes], output: Path, *, with_host: bool) -> None:
    """A program with a host has all of the runtime, and shows it to cffi's dlopen(None)."""
    compiler = shutil.which("cc") or shutil.which("gcc") or shutil.which("clang")
    if not compiler:
        raise BuildError(
            "linking needs a C compiler, and there is no cc, gcc or clang\n"
            "On Debian or Ubuntu: apt install gcc libc6-dev"
        )
    core, engine = (blitznative.LIB / f"libblitz{part}.a" for part in ("core", "engine"))
    whole = ["-Wl,--whole-archive", core, engine, "-Wl,--no-whole-archive", "-rdynamic"]
    runtime = whole if with_host else [core]
    options = ["-pie", "-Wl,-z,noexecstack"] + (
        ["-fuse-ld=gold"] if shutil.which("ld.gold") else []
    )

    # Files without names leave nothing behind, however the build ends.
    with ExitStack() as files:
        descriptors = [files.enter_context(tempfile.TemporaryFile()).fileno() for _ in objects]
        inputs = [Path(f"/proc/self/fd/{descriptor}") for descriptor in descriptors]
        for path, code in zip(inputs, objects, strict=True):
            path.write_bytes(code)
        command = [compiler, *options, "-o", output.absolute(), *inputs, *runtime, *LIBRARIES]
        linked = subprocess.run(
            list(map(str, command)),
            pass_fds=descriptors,
            capture_output=True,
            text=True,
            errors="replace",
            check=False,
        )
    if linked.returncode:
        hint = "\nOn Debian or Ubuntu: apt install gcc libc6-dev" if "crt" in linked.stderr else ""
        raise BuildError(f"linking failed:\n{linked.stderr.strip()}{hint}")
