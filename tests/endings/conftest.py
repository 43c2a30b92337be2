import os
import signal
import subprocess
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest

import systems
from harness import Blitz


@pytest.fixture(scope="session")
def executable(tmp_path_factory):
    source = Path(__file__).with_name("endings.bb").read_text()
    built = Blitz(tmp_path_factory.mktemp("endings")).build(source)
    systems.current.give_console(built)
    return built


@pytest.fixture
def start(executable, tmp_path):
    """Starts a part of endings.bb in the test's folder; headless, unless DISPLAY is given."""

    @contextmanager
    def started(part, *, through=(), stdout=subprocess.PIPE, **variables):
        headless = "0" if "DISPLAY" in variables else "1"
        with subprocess.Popen(
            [*through, executable, part],
            cwd=tmp_path,
            env={**os.environ, "BLITZLLVM_HEADLESS": headless, **variables},
            stdin=subprocess.PIPE,
            stdout=stdout,
            stderr=subprocess.PIPE,
            text=True,
            start_new_session=True,
        ) as process:
            try:
                yield process
            finally:
                with suppress(ProcessLookupError):
                    os.killpg(process.pid, signal.SIGKILL)

    return started
