"""All that differs between operating systems, for the compiler.

Two systems matter, and they need not be the same: the one that blitzc runs on, which is `machine`,
and the one that it builds for, which is a `Target`. Each system is a package with these modules:

machine    how to run processes there, and which target is native to it
linking    how to link for it: a `Linker`
bundling   what the files of a bundle for it are like: a `Bundler`
lending    what a bundle that is made there may borrow: a `Lender`
"""

import sys
from pathlib import Path
from typing import Protocol

from blitzc.platform import linux, windows
from blitzc.platform.bundling import Bundler, Lender
from blitzc.platform.target import Target
from blitzc.platform.toolchain import Executable, Identity, Toolchain

if sys.platform == "linux":
    from blitzc.platform.linux import machine
elif sys.platform == "win32":
    from blitzc.platform.windows import machine
else:
    raise ImportError(f"blitzc does not run on {sys.platform}")

__all__ = [
    "Bundler",
    "Executable",
    "Identity",
    "Linker",
    "Target",
    "Toolchain",
    "bundler",
    "linker",
    "machine",
]

SYSTEMS = ("linux", "windows")
PORTABLE_GLIBC = "2.28"


def target_named(system: str | None) -> Target:
    """None stands for the one that blitzc runs on."""
    native = machine.native_target()
    if system in (None, native.system):
        return native
    return windows.target() if system == "windows" else linux.target("x86_64", PORTABLE_GLIBC)


def system_by_suffix(executable: Path) -> str | None:
    """Return the system whose programs are named like this one, if the name tells."""
    target = windows.target()
    return target.system if executable.suffix.lower() == target.executable_suffix else None


class Linker(Protocol):
    PLATFORM_SOURCES: str
    """The folder of runtime/platform that it takes."""
    C_LIBRARY_FILES: list[str]
    """Patterns for those that a Toolchain needs, among all that zig makes."""

    def needs_zig(self, target: Target) -> bool:
        """If not, this machine's C compiler links, with the runtime that CMake built."""

    def zig_options(self, target: Target) -> list[str]: ...

    def c_library_probes(self) -> list[list[str]]:
        """Return options for links after which zig has made all of the C library."""

    def python_development_files(self, prefix: Path) -> tuple[Path, list[Path]]:
        """Return the folder of a Python's headers, and what to link its embedding with."""

    def link(
        self, objects: list[bytes], output: Path, kind: Executable, target: Target, tools: Toolchain
    ) -> None: ...

    def link_library(self, inputs: list[Path], output: Path, tools: Toolchain) -> None: ...


def linker(target: Target) -> Linker:
    if target.system == "windows":
        from blitzc.platform.windows import linking as for_windows

        return for_windows
    from blitzc.platform.linux import linking as for_linux

    return for_linux


def bundler(target: Target) -> Bundler:
    from blitzc.platform.linux import bundling as for_linux
    from blitzc.platform.windows import bundling as for_windows

    return for_windows if target.system == "windows" else for_linux


def lender() -> Lender | None:
    """Windows has nothing that a bundle may pass on."""
    from blitzc.platform.linux import lending

    return lending if machine.native_target().system == "linux" else None


def portable(target: Target) -> Target:
    """Return the target whose programs run on the most machines like this one."""
    return linux.target(target.architecture, PORTABLE_GLIBC) if target.system == "linux" else target
