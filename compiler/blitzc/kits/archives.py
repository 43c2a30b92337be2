"""Unpacks wheels and conda packages."""

import tarfile
import tempfile
from pathlib import Path
from typing import IO
from zipfile import ZipFile

# Holds a folder for each conda package, with its licences and the list of its files.
CONDA_RECORDS = "conda-records"


def unpack(archive: IO[bytes], name: str, folder: Path) -> None:
    with ZipFile(archive) as outer:
        if name.endswith(".conda"):
            unpack_conda(outer, name.removesuffix(".conda"), folder)
        else:
            unpack_zip(outer, folder)


def unpack_zip(archive: ZipFile, folder: Path) -> None:
    for member in archive.infolist():
        path = Path(archive.extract(member, folder))
        if member.external_attr >> 16 & 0o100:
            path.chmod(0o755)


def unpack_conda(archive: ZipFile, stem: str, folder: Path) -> None:
    import zstandard

    records = folder / CONDA_RECORDS / stem.rsplit("-", 2)[0]
    for half in ("pkg", "info"):
        # Where links cannot be made, tarfile copies their targets, for which it has to seek.
        with (
            archive.open(f"{half}-{stem}.tar.zst") as packed,
            tempfile.TemporaryFile(dir=folder) as plain,
        ):
            zstandard.ZstdDecompressor().copy_stream(packed, plain)
            plain.seek(0)
            with tarfile.open(fileobj=plain) as tar:
                tar.extraction_filter = getattr(tarfile, "data_filter", None)  # since 3.11.4
                for member in tar:
                    if not member.name.startswith("info/"):
                        tar.extract(member, folder)
                    elif member.name.startswith(("info/licenses/", "info/paths.json")):
                        tar.extract(member, records)
