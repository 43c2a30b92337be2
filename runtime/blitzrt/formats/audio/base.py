"""What all decoders of sound have in common."""

import ctypes
import importlib.util
from abc import ABC, abstractmethod
from collections.abc import Mapping
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np
from blitznative.constants import BB_MIX_RATE
from numpy.typing import NDArray

from blitzrt.formats import MissingLibraryError
from blitzrt.platform import system

Samples: TypeAlias = NDArray[np.int16]
"""Of shape (frames, 1 or 2)."""


class Decoder(ABC):
    """Any one thread at a time may use it."""

    rate = BB_MIX_RATE
    width = 2
    is_song = False
    """Whether it is played from notes. A song goes on after its end, from where it loops."""

    @abstractmethod
    def read(self, frames: int) -> Samples:
        """Return up to so many frames, and none at the end, which damage may bring early."""

    @abstractmethod
    def close(self) -> None: ...


def file_in_package(package: str, name: str) -> Path | None:
    """Find one without importing the package."""
    spec = importlib.util.find_spec(package)
    paths = (Path(folder, name) for folder in (spec and spec.submodule_search_locations) or ())
    return next(filter(Path.is_file, paths), None)


def open_library(name: str, functions: Mapping[str, tuple[Any, ...]]) -> ctypes.CDLL:
    """Load a system library, given the result and parameter types of its functions."""
    file, package = system.LIBRARIES[name]
    try:
        return declare(ctypes.CDLL(file), functions)
    except OSError as error:
        raise MissingLibraryError(f"it needs {file}. {system.how_to_install(package)}") from error


def declare(library: ctypes.CDLL, functions: Mapping[str, tuple[Any, ...]]) -> ctypes.CDLL:
    for symbol, (result, *parameters) in functions.items():
        function = getattr(library, symbol)
        function.restype, function.argtypes = result, parameters
    return library
