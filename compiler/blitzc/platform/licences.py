"""The licences of what a bundle takes from a system."""

from pathlib import Path
from typing import NamedTuple


class Licences(NamedTuple):
    notices: dict[str, Path]
    """By package, as are the files."""
    files: dict[str, list[Path]]
    cited: dict[str, Path]
    """The licences whose text the notices leave out."""
    unknown: list[Path]
    """The files without a notice."""
