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

LONGEST_SONG_SECONDS = 24 * 3600
SKIPPED_AT_ONCE = 1 << 14
RUN_UP_FRAMES = 2 * BB_MIX_RATE
"""A module is played unheard for so long before a place that is sought, so that its notes sound."""


class Decoder(ABC):
    """Any one thread at a time may use it."""

    rate = BB_MIX_RATE
    width = 2
    is_song = False
    """Whether it is played from notes. A song goes on after its end, from where it loops."""
    length = 0
    """Of one pass, in frames. It may be a guess, and is 0 for what cannot be sought."""
    loops = False
    """Set before the first read, where one pass is to follow another without a gap."""

    @abstractmethod
    def read(self, frames: int) -> Samples:
        """Return up to so many frames, and none at the end, which damage may bring early."""

    @abstractmethod
    def close(self) -> None: ...

    def seek(self, frame: int) -> None:
        """Go on from a frame that lies within the length."""
        raise NotImplementedError

    def go_round(self) -> int:
        """After the end: go on from where the piece loops, and return that frame."""
        self.seek(0)
        return 0

    def skip(self, frames: int) -> None:
        while frames > 0 and (count := len(self.read(min(frames, SKIPPED_AT_ONCE)))):
            frames -= count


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
