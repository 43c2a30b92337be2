"""Which files make up each part of a kit. `python -m tools.pins` writes the list."""

import tomllib
from functools import cache
from pathlib import Path
from typing import NamedTuple

FILE = Path(__file__).with_suffix(".toml")
# The version of Python in every bundle.
PYTHON = "3.12"


class Pin(NamedTuple):
    file: str
    """The name of a wheel on PyPI, or a package's path in conda-forge."""
    sha256: str
    size: int


Parts = dict[str, list[Pin]]


@cache
def parts(system: str, architecture: str) -> Parts:
    """Return them by name. There are none for a processor without a kit."""
    own = tomllib.loads(FILE.read_text()).get(f"{system}-{architecture}", {})
    return {name: [Pin(**pin) for pin in pins] for name, pins in own.items()}
