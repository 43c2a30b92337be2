"""The Python objects that a program holds by handles."""

from blitzrt.errors import BlitzError
from blitzrt.native import KEPT_BY_THE_HOST, bad_handle, lib

ANY = "object"


class PythonObjects:
    """A tag is the name that a .decls file gives a kind of object."""

    def __init__(self) -> None:
        self.held: dict[int, tuple[object, str]] = {}

    def hold(self, value: object, tag: str) -> int:
        if value is None:
            return 0
        handle = lib.bb_handle_new(lib.BB_KIND_PYTHON_OBJECT, KEPT_BY_THE_HOST)
        self.held[handle] = value, tag
        return handle

    def find(self, tag: str, handle: int) -> object:
        try:
            value, own = self.held[handle]
        except KeyError:
            raise bad_handle(handle, lib.BB_KIND_PYTHON_OBJECT) from None
        if own != tag and own.lower() != tag.lower() and ANY not in (own.lower(), tag.lower()):
            raise BlitzError(f"it takes a {tag}, and this handle is that of a {own}")
        return value

    def free(self, handle: int) -> None:
        if handle:
            self.find(ANY, handle)
            lib.bb_handle_free(handle)
            del self.held[handle]

    def close(self) -> None:
        """Python is never finalised, so this is what closes their files."""
        while self.held:
            self.held.popitem()
