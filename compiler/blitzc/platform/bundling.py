"""What bundles ask of a system: as their target, and as the machine that makes them."""

from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple, Protocol

from blitzc.platform.target import Target


class NoLibraryError(Exception):
    """A file has the name of a library, and other content."""


class PythonLayout(NamedTuple):
    """Where the parts of a kit's Python are."""

    executable: Path
    library: Path
    stdlib: Path
    compiled_modules: Path
    other_libraries: list[Path]


class Licences(NamedTuple):
    """Those of the files that a bundle borrows from this machine."""

    notices: dict[str, Path]
    """By package, as are the files."""
    files: dict[str, list[Path]]
    cited: dict[str, Path]
    """The licences whose text the notices leave out."""
    unknown: list[Path]
    """The files without a notice."""


class Bundler(Protocol):
    """Knows a target's files, whatever system blitzc runs on."""

    DISTRIBUTES_LIBRARIES: bool
    """Whether a library that is not at hand is likely to be one of the system's packages."""

    def libpython_place(self, version: str) -> Path:
        """Return where it goes, within a bundle's folder of libraries."""

    def python_layout(self, prefix: Path, version: str) -> PythonLayout: ...

    def is_library(self, path: Path) -> bool: ...

    def name_for_loader(self, library: Path) -> str:
        """Return the name by which others import it."""

    def is_systems_own(self, name: str) -> bool: ...

    def is_compilers_own(self, name: str) -> bool:
        """Whether it is of a C or C++ runtime that programs have to bring along."""

    def imports_of(self, binary: Path) -> list[str]:
        """Return the names of the libraries that it needs in order to load."""

    def delayed_imports_of(self, binary: Path) -> list[str]:
        """Return those that it loads at their first use, and seeks beside the executable."""

    def looks_beside_itself(self, library: Path) -> bool:
        """Whether the loader seeks its imports in its own folder."""

    def without_debugging(self, library: Path) -> bytes: ...

    def shortcoming(self, library: Path, target: Target) -> str | None:
        """Say why not every machine of the target can load it, in words that follow its name."""

    def name_clashes(self, places: Iterable[Path]) -> list[str]:
        """Say which of these files the system cannot hold."""


class Lender(Protocol):
    """Finds what a bundle borrows from this machine."""

    def reach(self) -> str:
        """Say what players need for a bundle that is made of this machine's parts."""

    def python_folders(self) -> tuple[Path, Path]:
        """Return where Python's standard library is, and where its compiled modules are."""

    def find_library(self, name: str) -> Path:
        """`name` is a key of blitznative.platform.LIBRARIES."""

    def find_fonts(self, pattern: str) -> list[Path]: ...

    def find_sound_font(self) -> Path: ...

    def libraries_behind(self, binaries: Iterable[Path]) -> dict[str, Path]:
        """Return by name all that the loader would open for them, less the system's own."""

    def loading_order(self, libraries: dict[str, Path]) -> list[str]: ...

    def licences_of(self, files: Iterable[Path]) -> Licences: ...
