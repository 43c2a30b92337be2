"""Lets readers take a file at its word, and blames the file for what then goes wrong."""

import struct
import zlib
from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np

from blitzrt.formats import FormatError

SIGNS_OF_DAMAGE = (
    ArithmeticError,
    AttributeError,
    IndexError,
    TypeError,
    ValueError,
    struct.error,
    zlib.error,
)


@contextmanager
def reporting_damage() -> Iterator[None]:
    """A missing entry, or a value of the wrong kind or size, means that the file is damaged."""
    try:
        with np.errstate(all="ignore"):
            yield
    except KeyError as error:
        raise FormatError(f"it is damaged ({error} is missing or unknown)") from error
    except SIGNS_OF_DAMAGE as error:
        raise FormatError(f"it is damaged ({error})") from error
