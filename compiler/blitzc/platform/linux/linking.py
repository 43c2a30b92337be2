"""Links for Linux, through the system's C compiler."""

import shutil
import subprocess
import tempfile
from contextlib import ExitStack
from pathlib import Path

import blitznative
from blitzc.diagnostics import BuildError

LIBRARIES = ["-lm", "-ldl", "-pthread", "-static-libgcc"]


def link(objects: list[bytes], output: Path, *, with_host: bool) -> None:
    """The exported symbols are what cffi's dlopen(None) finds."""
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
