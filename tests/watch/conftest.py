import os
import subprocess
import sys
import textwrap
import time
from pathlib import Path
from queue import Queue
from threading import Thread

import pytest

PATIENCE = 90  # seconds


class Watched:
    """`blitzc main.bb --watch`, with its stdout and stderr as one stream of lines."""

    def __init__(self, folder):
        self.folder = folder
        self.process = None
        self.lines = Queue()
        self.seen = []

    def save(self, text, name="main.bb"):
        self.write(textwrap.dedent(text).lstrip("\n"), name)

    def edit(self, old, new, name="main.bb"):
        text = (self.folder / name).read_text()
        assert old in text
        self.write(text.replace(old, new), name)

    def write(self, text, name):
        """In one step: on a busy machine, blitzc would find the file empty and say so."""
        draft = self.folder.with_name(f"{self.folder.name}.draft")
        draft.write_text(text)
        draft.replace(self.folder / name)

    def start(self, text, *options):
        self.save(text)
        self.process = subprocess.Popen(
            [Path(sys.executable).with_name("blitzc"), "main.bb", "--watch", *options],
            cwd=self.folder,
            env={**os.environ, "BLITZLLVM_HEADLESS": "1"},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )
        Thread(target=self.read, daemon=True).start()

    def read(self):
        with self.process.stdout as stream:
            for line in stream:
                self.lines.put(line.rstrip())
        self.lines.put(None)

    def until(self, text):
        """Return the next line that holds the text."""
        deadline = time.monotonic() + PATIENCE
        while True:
            line = self.lines.get(timeout=PATIENCE)
            assert line is not None and time.monotonic() < deadline, self.seen[-20:]
            self.seen.append(line)
            if text in line:
                return line

    @property
    def restarts(self):
        return [line for line in self.seen if "restarting" in line]


@pytest.fixture
def watched(tmp_path):
    session = Watched(tmp_path)
    yield session
    if session.process:
        session.process.terminate()
        session.process.wait(PATIENCE)
