"""The commands: each prepares the process, and only then imports the compiler."""

import gc
import os
import signal
import sys
from importlib import import_module
from typing import NoReturn


def console() -> NoReturn:
    run("blitzc.cli")


def for_editors() -> NoReturn:
    run("blitzc.blitzcc")


def run(module: str) -> NoReturn:
    # A stream that the caller has closed would give its descriptor to one of our files.
    for name in ("stdin", "stdout", "stderr"):
        if getattr(sys, name) is None:
            setattr(sys, name, open(os.devnull, "r+"))  # noqa: PTH123, SIM115
    # Neither collecting the compiler's trees nor tearing them down is worth the time.
    gc.disable()
    try:
        os._exit(import_module(module).main())
    except KeyboardInterrupt:
        os._exit(128 + signal.SIGINT)


if __name__ == "__main__":
    console()
