"""Fetches a file over HTTP, on a thread of its own."""

import ssl
import string
import threading
from contextlib import suppress
from http.client import HTTPException
from pathlib import Path
from typing import BinaryIO
from urllib import request
from urllib.error import HTTPError
from urllib.parse import quote

import truststore

from blitzrt.drafts import replacing
from blitzrt.native import note

PATIENCE_SECONDS = 30
CHUNK = 1 << 16


def web_opener() -> request.OpenerDirector:
    """Unlike urllib's own it opens no local files, and trusts the system's certificates."""
    opener = request.OpenerDirector()
    for handler in (
        request.ProxyHandler(),
        request.UnknownHandler(),
        request.HTTPHandler(),
        request.HTTPSHandler(context=truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)),
        request.HTTPDefaultErrorHandler(),
        request.HTTPRedirectHandler(),
        request.HTTPErrorProcessor(),
    ):
        opener.add_handler(handler)
    opener.addheaders = [("User-Agent", "blitzc")]
    return opener


class Download:
    def __init__(self, url: str, path: Path) -> None:
        self._url, self._path = url, path.absolute()
        self.size = 0
        """How many bytes have come. It reaches the whole only once the file is in its place."""
        self.has_succeeded = self._is_abandoned = False
        self._draft: BinaryIO | None = None

    def start(self, command: str) -> threading.Thread:
        thread = threading.Thread(target=self._run, args=[command], name="download", daemon=True)
        thread.start()
        return thread

    def abandon(self) -> None:
        """Clear up for a program that ends in the middle of it."""
        self._is_abandoned = True
        if self._draft and Path(self._draft.name) != self._path:
            with suppress(OSError):
                self._draft.close()  # Windows deletes no file that is open
                Path(self._draft.name).unlink()

    def _run(self, command: str) -> None:
        try:
            self._fetch()
        except HTTPError as error:
            cause = f"the server answers {error.code}"
        except (OSError, ValueError, HTTPException) as error:
            reason = getattr(error, "reason", error)
            cause = getattr(reason, "strerror", None) or str(reason)
        else:
            self.has_succeeded = True
            return
        if not self._is_abandoned:
            note(f"{command} cannot fetch {self._url}: {cause}")

    def _fetch(self) -> None:
        url, received = quote(self._url, string.punctuation), 0
        opening = web_opener().open(url, timeout=PATIENCE_SECONDS)
        with opening as response, replacing(self._path) as file:
            self._draft = file
            while chunk := response.read1(CHUNK):
                self.size = received
                received += file.write(chunk)
            if response.length:
                raise ValueError("it was cut short")
        self.size = received
