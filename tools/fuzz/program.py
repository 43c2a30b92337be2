"""Makes this process a running Blitz program, in the current folder."""

import ctypes
import importlib
import os
import subprocess
from pathlib import Path

import blitznative


def load_runtime() -> ctypes.CDLL:
    """Call this before importing anything of blitzrt."""
    library = Path("program.so").absolute()
    archives = [blitznative.LIB / f"libblitz{part}.a" for part in ("core", "engine")]
    whole = ["-Wl,--whole-archive", *map(str, archives), "-Wl,--no-whole-archive"]
    source = [f"-I{blitznative.INCLUDE}", str(Path(__file__).with_name("program.c"))]
    subprocess.run(["cc", "-O2", "-shared", "-fPIC", *source, *whole, "-o", library], check=True)
    return ctypes.CDLL(str(library), os.RTLD_GLOBAL)


def start_host(runtime: ctypes.CDLL, *, draws: bool = False) -> None:
    """Unless it `draws`, RenderWorld stops at the finished draw list, which is far quicker."""
    os.environ["BLITZLLVM_HEADLESS"] = "1"
    runtime.bb_settings_load()
    importlib.import_module("blitzrt.boot")
    if not draws:
        vars(importlib.import_module("blitzrt.hooks.drawing"))["draw_pass"] = lambda *_: None
    # No file may end the program, not even with a runtime error.
    runtime.bb_at_exit(ctypes.CDLL(None).abort)
