"""Runs the program, and answers each change of its files with a patch or a restart.

The two processes meet in a folder; blitzrt/watching/mailbox.py is the other side. We write
N.object and then N.json for patch N, or `stop`. The program writes `restart`, with the reason.
"""

import gc
import json
import os
import shutil
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from itertools import count
from pathlib import Path

from blitzc import driver
from blitzc.diagnostics import BuildError, InternalError
from blitzc.outputs import replacing, scratch_folder
from blitzc.platform import machine
from blitzc.watch.files import WatchedFiles
from blitzc.watch.patches import Patch, Running, Version, reason_to_restart

MAILBOX_VARIABLE = "BLITZLLVM_WATCH_FOLDER"
POLL_SECONDS = 0.03
SECONDS_TO_STOP = 1.0

Load = Callable[[WatchedFiles], Version | None]
Process = subprocess.Popen[bytes]


def tell(message: str) -> None:
    print(f"blitzc: {message}", file=sys.stderr, flush=True)


class Run:
    """One life of the program."""

    def __init__(self, version: Version, folder: Path) -> None:
        self.folder, self.source = folder, version.sources.main.path
        self.executable = folder / f"{self.source.stem}{version.options.target.executable_suffix}"
        self.mailbox = folder / "mailbox"
        self.mailbox.mkdir(parents=True)
        try:
            module = driver.build(*version, self.executable)
        except Exception:
            shutil.rmtree(folder, ignore_errors=True)
            raise
        variables = {name for name, item in module.shared.items() if not item.is_function}
        self.running = Running(version, variables)
        self.sent = 0
        self.unsent: list[Patch] = []
        self.restart_request: str | None = None  # the program's own reason, once it has given one

    def play(self, arguments: list[str], meanwhile: Callable[[Process], None]) -> int:
        os.environ[MAILBOX_VARIABLE] = str(self.mailbox)
        command: list[Path | str] = [self.source.absolute(), *arguments]
        return machine.run_program(
            self.executable, command, self.source.parent, meanwhile=meanwhile
        )

    def patch(self, version: Version) -> None:
        """Each builds on those before it, so one that could not be written goes with the next."""
        self.unsent.append(self.running.patch_to(version))
        while self.unsent:
            described, number = self.unsent[0]._asdict(), self.sent + 1
            (self.mailbox / f"{number}.object").write_bytes(described.pop("code"))
            with replacing(self.mailbox / f"{number}.json") as draft:
                draft.write_text(json.dumps(described))
            self.sent, self.unsent = number, self.unsent[1:]

    def has_just_asked_to_restart(self) -> bool:
        with suppress(FileNotFoundError):
            self.restart_request = (self.mailbox / "restart").read_text("utf-8")
            (self.mailbox / "restart").unlink()
            return True
        return False

    def stop(self, process: Process) -> None:
        (self.mailbox / "stop").touch()
        try:
            process.wait(SECONDS_TO_STOP)
        except subprocess.TimeoutExpired:
            process.terminate()


class Session:
    def __init__(self, load: Load, files: WatchedFiles, first: Version, folder: Path) -> None:
        self.load, self.files = load, files
        self.folders = (folder / str(number) for number in count())
        self.run = Run(first, next(self.folders))

    def play(self, arguments: list[str]) -> int:
        while True:
            run = self.run
            status = run.play(arguments, self.attend)
            if self.run is run or status == machine.INTERRUPTED_STATUS:
                return status
            shutil.rmtree(run.folder, ignore_errors=True)

    def attend(self, process: Process) -> None:
        """Return when the program has ended, or `run` is the one to follow it."""
        while process.poll() is None:
            time.sleep(POLL_SECONDS)
            try:
                following = self.answer_changes()
            except Exception as error:
                is_worded = isinstance(error, BuildError | OSError)
                tell(f"error: {error if is_worded else InternalError.explain(error)}")
                self.wait_for_mending()
                continue
            if following and process.poll() is None:
                self.run.stop(process)
                self.run = following
                return

    def answer_changes(self) -> Run | None:
        run = self.run
        version = earlier = run.running.version
        if not run.has_just_asked_to_restart():
            if not self.files.take_changes():
                return None
            if not (newer := self.load(self.files)):
                self.wait_for_mending()
                return None
            self.files.drop_folders()
            version = newer
        if reason := run.restart_request or reason_to_restart(earlier, version):
            tell(f"restarting, since {reason}")
            return Run(version, next(self.folders))
        run.patch(version)
        gc.collect()
        return None

    def wait_for_mending(self) -> None:
        tell("the program goes on as it was")
        self.files.add_folders()
        gc.collect()


def run_watched(load: Load, arguments: list[str]) -> int:
    """Return the exit status of the program, when it ends by itself."""
    files = WatchedFiles()
    if not (first := load(files)):
        return 1
    with scratch_folder() as folder:
        return Session(load, files, first, folder).play(arguments)
