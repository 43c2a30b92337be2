"""Compiled units and lowered functions, kept under a hash of all that went into them.

A file appears by renaming and ends with a checksum, so neither builds that run at once nor a killed
one can leave a wrong entry. The cache is a convenience: if it cannot be used, builds go on.
"""

import os
import re
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

import llvmlite

from blitzc.code_map import MARK
from blitzc.outputs import replacing
from blitzc.units import Unit

MAX_BYTES = 256 << 20
CHECKSUM_SIZE = 32
# Entries, and what a killed build left of one. The folder may hold other things too.
OUR_FILES = re.compile(r"\.?[0-9a-f]{64}\.unit.*")


def default_folder() -> Path:
    if folder := os.environ.get("BLITZLLVM_CACHE"):
        return Path(folder)
    import platformdirs

    return platformdirs.user_cache_path("blitzc", appauthor=False)


class Cache:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        stages = ("backend.py", "dwarf.py", "code_map.py")
        backend = "".join(Path(__file__).with_name(name).read_text() for name in stages)
        self.settings = f"{llvmlite.__version__} {MARK.format} {backend}"

    def path(self, key: Unit | str) -> Path:
        text = key if isinstance(key, str) else f"{key.target} {key.effort} {key.ir}"
        return self.folder / f"{sha256(f'{self.settings} {text}'.encode()).hexdigest()}.unit"

    def get(self, key: Unit | str) -> bytes | None:
        path = self.path(key)
        try:
            content = path.read_bytes()
            os.utime(path)
        except OSError:
            return None
        code, checksum = content[:-CHECKSUM_SIZE], content[-CHECKSUM_SIZE:]
        return code if sha256(code).digest() == checksum else None

    def put(self, key: Unit | str, code: bytes) -> None:
        with suppress(OSError):
            self.folder.mkdir(parents=True, exist_ok=True)
            with replacing(self.path(key)) as draft:
                draft.write_bytes(code + sha256(code).digest())

    def trim(self) -> None:
        """Remove the entries that have gone unused the longest, until the rest fit."""
        with suppress(OSError), os.scandir(self.folder) as entries:
            ours = [entry for entry in entries if OUR_FILES.fullmatch(entry.name)]
            total = 0
            for entry in sorted(ours, key=lambda entry: -entry.stat().st_mtime):
                total += entry.stat().st_size
                if total > MAX_BYTES:
                    Path(entry).unlink(missing_ok=True)
