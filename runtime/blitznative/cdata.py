"""Names for annotating cffi's objects. Their meaning is in cdata.pyi."""

from typing import Generic, TypeVar

Item = TypeVar("Item")


class CData:
    pass


class Pointer(CData, Generic[Item]):
    pass
