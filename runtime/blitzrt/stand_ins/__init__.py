"""What games call in 32-bit DLLs, done here. Each DLL has the module of its name in lower case."""

from collections.abc import Callable
from typing import TypeVar

Function = TypeVar("Function", bound=Callable[..., object])


def exported(*names: str) -> Callable[[Function], Function]:
    """Mark the stand-in for these exports. The compiler reads the mark from the source."""
    return lambda function: function
