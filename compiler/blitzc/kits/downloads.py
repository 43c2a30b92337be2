"""Fetches the parts of kits, each checked against its pins."""

import os
import re
import sys
import tempfile
from collections.abc import Callable, Iterator
from hashlib import sha256
from importlib.util import find_spec
from pathlib import Path
from typing import IO

from blitzc.diagnostics import BuildError
from blitzc.kits import pins, progress, store
from blitzc.kits.pins import Pin
from blitzc.platform import machine

TIMEOUT_SECONDS = 30
ATTEMPTS = 3
CHUNK_SIZE = 1 << 18


class UnavailableError(BuildError):
    """A part is not in the cache, and cannot be fetched."""


class CutShortError(OSError):
    """The server was there, so another attempt may do better."""


def zig() -> Path:
    """Return the program that compiles C and links for every target."""
    native = machine.native_target()
    [pin] = pinned("ziglang", native.system, native.architecture)
    record = "-".join(pin.file.split("-")[:2]) + ".dist-info"
    installed = find_spec("ziglang")
    site = Path(installed.origin).parents[1] if installed and installed.origin else None
    if not site or not (site / record).is_dir():
        site = part("ziglang", native.system, native.architecture)
    return site / "ziglang" / f"zig{native.executable_suffix}"


def python(system: str, architecture: str, version: str = pins.PYTHON) -> Path:
    """Return the prefix of a CPython. Only the default version comes with its libraries."""
    return part(f"python-{version}", system, architecture)


def part(name: str, system: str, architecture: str) -> Path:
    """Return the folder that its files are unpacked in."""
    files = pinned(name, system, architecture)

    def fill(folder: Path) -> None:
        from blitzc.kits.archives import unpack

        what = f"{name} for {system.title()}"
        try:
            with progress.fetching(what, sum(pin.size for pin in files)) as advance:
                for pin in files:
                    with tempfile.TemporaryFile(dir=folder) as archive:
                        download(pin, archive, advance)
                        unpack(archive, pin.file, folder)
        except KeyboardInterrupt:
            print(f"blitzc: interrupted; the next build will fetch {what}", file=sys.stderr)
            raise

    return store.entry(name, " ".join(pin.sha256 for pin in files), fill)


def pinned(name: str, system: str, architecture: str) -> list[Pin]:
    if files := pins.parts(system, architecture).get(name):
        return files
    raise UnavailableError(f"blitzc knows of no {name} for {system.title()} on {architecture}")


def download(pin: Pin, file: IO[bytes], advance: Callable[[int], object]) -> None:
    url, digest = address(pin), sha256()
    for chunk in persistently(url, pin.size):
        file.write(chunk)
        digest.update(chunk)
        advance(len(chunk))
    if digest.hexdigest() != pin.sha256:
        raise UnavailableError(f"{url} is not the expected file, and was discarded")


def address(pin: Pin) -> str:
    """A mirror is a URL or a folder that holds the files by their names."""
    mirror = os.environ.get("BLITZLLVM_MIRROR")
    if not mirror:
        return pin.url
    if not re.match(r"\w+://", mirror):
        mirror = Path(mirror).absolute().as_uri()
    return f"{mirror.rstrip('/')}/{pin.file}"


def persistently(url: str, size: int) -> Iterator[bytes]:
    """Yield the file's chunks, going on from where a broken connection left off."""
    arrived = 0
    for attempt in range(1, ATTEMPTS + 1):
        try:
            for chunk in chunks(url, arrived, size):
                arrived += len(chunk)
                yield chunk
            return
        except (OSError, ValueError) as error:
            if attempt == ATTEMPTS or not isinstance(error, CutShortError):
                reason = getattr(error, "reason", error)
                raise UnavailableError(
                    f"cannot fetch {url}: {getattr(reason, 'strerror', None) or reason}"
                ) from None


def chunks(url: str, start: int, end: int) -> Iterator[bytes]:
    import ssl
    from http import HTTPStatus
    from http.client import HTTPException
    from urllib.request import Request, urlopen

    import truststore

    request = Request(url, headers={"User-Agent": "blitzc"})
    if start:
        request.add_header("Range", f"bytes={start}-")
    certificates = truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    try:
        with urlopen(request, timeout=TIMEOUT_SECONDS, context=certificates) as response:
            position = start if response.status == HTTPStatus.PARTIAL_CONTENT else 0
            while position < end and (chunk := response.read(CHUNK_SIZE)):
                yield chunk[max(start - position, 0) :]
                position += len(chunk)
    except (HTTPException, ConnectionError, TimeoutError, ssl.SSLError) as error:
        raise CutShortError(f"the connection broke ({error})") from None
    if position < end:
        raise CutShortError(f"it ended after {position} of {end} bytes")
