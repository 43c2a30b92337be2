"""Fetches a file over HTTP, on any thread."""

import ssl
import string
from contextlib import suppress
from http.client import HTTPException
from pathlib import Path
from urllib import request
from urllib.error import HTTPError
from urllib.parse import quote

import truststore

from blitzrt.drafts import replacing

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
        self._draft: Path | None = None

    def abandon(self) -> None:
        """Clear up for a program that ends in the middle of it."""
        if self._draft and self._draft != self._path:
            with suppress(OSError):
                self._draft.unlink()

    def run(self) -> str | None:
        """Return why it has failed, if it has."""
        try:
            self._fetch()
        except HTTPError as error:
            return f"the server answers {error.code}"
        except (OSError, ValueError, HTTPException) as error:
            cause = getattr(error, "reason", error)
            return getattr(cause, "strerror", None) or str(cause)
        return None

    def _fetch(self) -> None:
        url, received = quote(self._url, string.punctuation), 0
        opening = web_opener().open(url, timeout=PATIENCE_SECONDS)
        with opening as response, replacing(self._path) as file:
            self._draft = Path(file.name)
            while chunk := response.read1(CHUNK):
                self.size = received
                received += file.write(chunk)
            if response.length:
                raise ValueError("it was cut short")
        self.size = received
