"""Sound through a private PulseAudio server, recorded from its sink. There is no display."""

import re
import shutil
import subprocess
import tempfile
from contextlib import ExitStack, contextmanager
from pathlib import Path

import numpy as np
import pytest
import soundfile

from devices.support import environment, eventually, start
from sound_files import RATE

LEVELS = (0.5, -0.25)
PROGRAM = """
    Graphics 32, 32, 0, 2 : Flip
    sound = LoadSound("levels.wav") : LoopSound sound : PlaySound sound
    DebugLog "playing"
    While FileType("stop") = 0 : Delay 10 : Wend
    End
"""


@pytest.fixture
def variables():
    if not (shutil.which("pulseaudio") and shutil.which("parec")):
        pytest.skip("needs pulseaudio and pulseaudio-utils")
    # pytest's own folders may be too long for a socket's name.
    with tempfile.TemporaryDirectory() as home:
        Path(home, "no-cards.conf").touch()
        yield {
            "HOME": home,
            "XDG_RUNTIME_DIR": home,
            "XDG_CONFIG_HOME": home,
            "PULSE_SERVER": f"unix:{home}/socket",
            "DBUS_SESSION_BUS_ADDRESS": f"unix:path={home}/no-bus",
            "ALSA_CONFIG_PATH": f"{home}/no-cards.conf",
            "BLITZLLVM_HEADLESS": "0",
        }


@contextmanager
def helper(command, variables):
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(command, env=environment(variables), **options) as process:
        try:
            yield process
        finally:
            process.kill()


@contextmanager
def server(variables):
    socket = Path(variables["HOME"], "socket")
    modules = [
        f"module-null-sink sink_name=speakers format=float32le rate={RATE}",
        f"module-native-protocol-unix socket={socket} auth-anonymous=1",
    ]
    options = ["-n", "--exit-idle-time=-1", "--use-pid-file=no", "--disable-shm"]
    loads = [f"--load={module}" for module in modules]
    socket.unlink(missing_ok=True)
    with helper(["pulseaudio", *options, *loads], variables):
        eventually(socket.exists)
        yield


@contextmanager
def playing(blitz, variables):
    soundfile.write(blitz.folder / "levels.wav", np.full((100, 2), LEVELS), RATE)
    with start(blitz.build(PROGRAM, debug=True), variables) as process:
        assert "playing\n" in process.stderr
        yield
        (blitz.folder / "stop").touch()
        assert process.wait(timeout=60) == 0


def await_levels(variables):
    command = ["parec", "--device=speakers.monitor", "--format=float32le", "--latency-msec=20"]
    with helper([*command, f"--rate={RATE}"], variables) as recorder:

        def is_heard():
            block = np.frombuffer(recorder.stdout.read(8 * RATE // 10), np.float32).reshape(-1, 2)
            assert len(block), "the recording ended"
            return np.allclose(block, LEVELS, atol=1e-4)

        eventually(is_heard)


def test_sound_comes_back_when_the_server_restarts(blitz, variables):
    with ExitStack() as program:
        with server(variables):
            program.enter_context(playing(blitz, variables))
            await_levels(variables)
        with server(variables):
            await_levels(variables)
            program.close()


def test_a_server_that_starts_late_is_found_and_may_go_again(blitz, variables):
    with playing(blitz, variables), server(variables):
        await_levels(variables)


def test_the_server_holds_enough_sound_to_outlast_a_busy_moment(blitz, variables):
    def holds_20_ms():
        command = ["pactl", "list", "sink-inputs"]
        listing = subprocess.check_output(command, env=environment(variables | {"LC_ALL": "C"}))
        return any(int(usec) > 20_000 for usec in re.findall(rb"Buffer Latency: (\d+)", listing))

    with server(variables), playing(blitz, variables):
        eventually(holds_20_ms)


def test_a_run_that_is_asked_to_be_headless_stays_away(blitz, variables):
    with server(variables), playing(blitz, variables | {"BLITZLLVM_HEADLESS": "1"}):
        command = ["pactl", "list", "short", "sink-inputs"]
        assert subprocess.check_output(command, env=environment(variables)) == b""
