"""A program's sockets by handle, and the settings that they share."""

from collections.abc import Callable
from typing import TypeVar

from blitzrt.errors import BlitzError
from blitzrt.native import bad_handle, lib, load_failed
from blitzrt.network.sockets import Socket

SocketT = TypeVar("SocketT", bound=Socket)


class Sockets:
    def __init__(self) -> None:
        self.by_handle: dict[int, Socket] = {}
        self.found_addresses: list[str] = []
        self.udp_seconds = 0.0
        self.read_seconds = 10.0
        self.accept_seconds = 0.0

    def open(self, make: Callable[[], Socket], name: bytes = b"") -> int:
        """Return the new socket's handle, or 0 if the system refuses.

        A refusal is recorded under `name`, unless it is to be expected and has none.
        """
        try:
            socket = make()
        except OSError as error:
            if name:
                load_failed(lib.BB_KIND_STREAM, name, error.strerror or str(error))
            return 0
        handle: int = lib.bb_socket_new()
        self.by_handle[handle] = socket
        return handle

    def require(self, handle: int, kind: type[SocketT]) -> SocketT:
        socket = self.by_handle.get(handle)
        if not isinstance(socket, kind):
            if not lib.bb_handle_peek(handle, lib.BB_KIND_STREAM):
                raise bad_handle(handle, lib.BB_KIND_STREAM)
            actual = socket.description if socket else "file"
            raise BlitzError(f"{kind.description} does not exist: the handle is that of a {actual}")
        return socket

    def close(self, handle: int, kind: type[Socket]) -> None:
        if handle:
            self.require(handle, kind).close()
            del self.by_handle[handle]
            lib.bb_socket_free(handle)
