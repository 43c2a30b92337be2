"""The folder in which the compiler leaves patches. blitzc/watch/session.py is the other side."""

import json
import os
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from blitzrt.drafts import replacing


def tell(message: str) -> None:
    print(f"blitzc: {message}", file=sys.stderr, flush=True)


class Patch(NamedTuple):
    code: bytes
    entry: str
    exports: list[str]
    functions: list[str]
    lines_before: int


class Mailbox:
    def __init__(self) -> None:
        self.folder = Path(os.environ["BLITZLLVM_WATCH_FOLDER"])
        self.taken = 0

    def new_patches(self) -> Iterator[Patch]:
        while (path := self.folder / f"{self.taken + 1}.json").exists():
            self.taken += 1
            yield Patch(path.with_suffix(".object").read_bytes(), **json.loads(path.read_bytes()))

    def is_told_to_stop(self) -> bool:
        return (self.folder / "stop").exists()

    def ask_for_restart(self, reason: str) -> None:
        with replacing(self.folder / "restart") as stream:
            stream.write(reason.encode())
