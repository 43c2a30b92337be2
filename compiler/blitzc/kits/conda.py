"""Fetches packages of conda-forge, which has CPython for every target."""

import asyncio
import os
import shutil
import tempfile
from hashlib import file_digest
from pathlib import Path
from types import SimpleNamespace
from typing import IO

from blitzc.kits import records
from blitzc.kits.pins import Pin
from blitzc.kits.progress import Advance
from blitzc.kits.store import UnavailableError

PATIENCE_SECONDS = 30


def fetch(pin: Pin, folder: Path, advance: Advance) -> None:
    try:
        from rattler.package_streaming import extract
    except ImportError:  # it has no wheel for every processor
        raise UnavailableError("that needs a package: pip install py-rattler") from None

    with tempfile.TemporaryDirectory(dir=folder) as scratch:
        archive, contents = Path(scratch, Path(pin.file).name), Path(scratch, "contents")
        with archive.open("w+b") as file:
            asyncio.run(download(pin, file, advance))
            file.seek(0)
            if file_digest(file, "sha256").hexdigest() != pin.sha256:
                raise UnavailableError(f"{archive.name} arrived damaged, and was discarded")
        extract(archive, contents)
        record = contents / records.FOLDER / archive.name.rsplit("-", 2)[0]
        record.mkdir(parents=True)
        (contents / "info").rename(record / "info")
        shutil.copytree(
            contents, folder, symlinks=True, copy_function=os.replace, dirs_exist_ok=True
        )


async def download(pin: Pin, file: IO[bytes], advance: Advance) -> None:
    import rattler
    from rattler.package_streaming import download_to_writer

    channel = rattler.Channel(os.environ.get("BLITZLLVM_CONDA_CHANNEL") or "conda-forge")
    client = rattler.Client.default_client(max_retries=1)
    writer = SimpleNamespace(write=lambda chunk: advance(file.write(chunk)))
    transfer = asyncio.create_task(download_to_writer(client, channel.base_url + pin.file, writer))
    arrived = -1
    while not transfer.done() and file.tell() > arrived:
        arrived = file.tell()
        await asyncio.wait([transfer], timeout=PATIENCE_SECONDS)
    if not transfer.done():
        raise UnavailableError(f"nothing arrived for {PATIENCE_SECONDS} seconds")
    if error := transfer.exception():
        if file.tell():
            raise UnavailableError(f"it broke off after {file.tell()} of {pin.size} bytes")
        reason = str(error).splitlines()[0]
        raise UnavailableError(f"{channel.name or 'the channel'} did not deliver it ({reason})")
