import socket

import pytest


@pytest.fixture
def port():
    """A port of the test's own: held, so that no one else gets it, yet free to listen on."""
    with socket.socket() as holder:
        holder.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, True)
        holder.bind(("127.0.0.1", 0))
        yield holder.getsockname()[1]
