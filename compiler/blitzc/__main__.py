"""The `blitzc` command: prepares the process, and only then imports the compiler."""

import gc
import os
import signal
import sys
from typing import NoReturn


def console() -> NoReturn:
    # A stream that the caller has closed would give its descriptor to one of our files.
    for name in ("stdin", "stdout", "stderr"):
        if getattr(sys, name) is None:
            setattr(sys, name, open(os.devnull, "r+"))  # noqa: PTH123, SIM115
    # Neither collecting the compiler's trees nor tearing them down is worth the time.
    gc.disable()
    try:
        from blitzc.cli import main

        os._exit(main())
    except KeyboardInterrupt:
        os._exit(128 + signal.SIGINT)


if __name__ == "__main__":
    console()
