"""All that differs between operating systems, for the compiler.

Two systems matter, and they need not be the same: the one that blitzc runs on, which is `machine`,
and the one that it builds for, which is a `Target`. Each system is a package with these modules:

machine    how to run processes there, and which target is native to it
linking    how to link for it: a `Linker`
bundling   what a bundle for it takes: a `Bundler`
"""

import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Protocol

from blitzc.platform.licences import Licences
from blitzc.platform.target import Target

if sys.platform == "linux":
    from blitzc.platform.linux import machine
else:
    raise ImportError(f"blitzc does not run on {sys.platform}")

__all__ = ["Bundler", "Linker", "Target", "bundler", "linker", "machine"]


class Linker(Protocol):
    def link(self, objects: list[bytes], output: Path, *, with_host: bool) -> None:
        """A program with a host has all of the runtime, and exports it for cffi."""


class Bundler(Protocol):
    def python_folders(self) -> tuple[Path, Path]:
        """Return where Python's standard library is, and where its compiled modules are."""

    def is_library(self, path: Path) -> bool: ...

    def find_library(self, name: str) -> Path:
        """`name` is a key of blitznative.platform.LIBRARIES."""

    def find_fonts(self, pattern: str) -> list[Path]: ...

    def find_sound_font(self) -> Path: ...

    def libraries_behind(self, binaries: Iterable[Path]) -> dict[str, Path]:
        """Return by name all that the loader would open for them, less the system's own."""

    def loading_order(self, libraries: dict[str, Path]) -> list[str]: ...

    def strip_debugging(self, binaries: Iterable[Path]) -> None: ...

    def licences_of(self, files: Iterable[Path]) -> Licences: ...


def linker(target: Target) -> Linker:
    from blitzc.platform.linux import linking

    return {"linux": linking}[target.system]


def bundler(target: Target) -> Bundler:
    from blitzc.platform.linux import bundling

    return {"linux": bundling}[target.system]
