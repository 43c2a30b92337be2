"""Puts shaders together from the files in wgsl/, which may use names of include/blitz."""

from functools import cache
from pathlib import Path

import blitznative

FOLDER = Path(__file__).with_name("wgsl")


@cache
def source(*names: str) -> str:
    paths = [blitznative.FOLDER / "shared.wgsl", *(FOLDER / f"{name}.wgsl" for name in names)]
    return "\n".join(path.read_text() for path in paths)
