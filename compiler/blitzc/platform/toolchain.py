"""What a linker works with, and what it is asked to make."""

import subprocess
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

from blitzc.diagnostics import BuildError


class Toolchain(NamedTuple):
    runtime: Path
    """The folder of our static libraries."""
    zig: Path | None = None
    """Without it, the machine's own C compiler links, with its own C library."""
    c_library: Path = Path()


class Identity(NamedTuple):
    """What a file manager shows of an executable, where its format has a place for that."""

    name: str = ""
    version: str = ""
    icon: Path | None = None


class Executable(NamedTuple):
    has_host: bool
    """It then has all of the runtime, and exports it for cffi."""
    is_graphical: bool = False
    is_debug: bool = False
    identity: Identity = Identity()


def run_tool(job: str, command: Sequence[str | Path | None], **options: Any) -> None:
    done = subprocess.run(
        list(map(str, command)),
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
        errors="replace",
        check=False,
        # Or, under an editor on Windows, each would flash a console.
        creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        **options,
    )
    if done.returncode:
        raise BuildError(f"{job} failed:\n{done.stderr.strip()}")
