"""A web server on loopback."""

import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest


class Site(BaseHTTPRequestHandler):
    CONTENT = bytes(range(256)) * 1000

    def do_GET(self):
        redirections = {"/moved": "/a%20file", "/local": f"file://{__file__}"}
        if self.path in redirections:
            self.send_response(302)
            self.send_header("Location", redirections[self.path])
            self.end_headers()
        elif self.path in ("/a%20file", "/cut"):
            self.send_response(200)
            self.send_header("Content-Length", str(len(self.CONTENT) + (self.path == "/cut")))
            self.end_headers()
            self.wfile.write(self.CONTENT)
        elif self.path == "/endless":
            self.send_response(200)
            self.end_headers()
            self.wfile.write(self.CONTENT)
            with suppress(OSError):
                self.rfile.read()
        else:
            self.send_error(404)

    def log_message(self, *_):
        pass


@pytest.fixture
def site(monkeypatch):
    """It has an `address`, and the `content` of "/a file"."""
    monkeypatch.setenv("no_proxy", "*")
    with ThreadingHTTPServer(("127.0.0.1", 0), Site) as server:
        server.address, server.content = f"http://127.0.0.1:{server.server_port}", Site.CONTENT
        threading.Thread(target=server.serve_forever, args=[0.02]).start()
        yield server
        server.shutdown()
