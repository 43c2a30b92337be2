"""The decorator of the classes that make up trees."""

from dataclasses import dataclass
from typing import TypeVar, dataclass_transform

T = TypeVar("T")


@dataclass_transform(eq_default=False)
def node(cls: type[T]) -> type[T]:
    """A dataclass that is compared by identity, and is quick to define and to make."""
    cls.__doc__ = cls.__doc__ or cls.__name__  # or dataclass would work one out, slowly
    return dataclass(eq=False, repr=False, slots=True)(cls)
