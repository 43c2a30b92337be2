"""Whatever a program is doing, a signal ends it with its files and saves written and no message."""

import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

import systems
from endings.support import assert_nothing_is_lost, await_ready

BLITZC = Path(sys.executable).with_name("blitzc")


def assert_ends_by(number, process):
    process.send_signal(number)
    assert process.wait(60) == systems.current.status_after(number)
    assert (process.stdout.read(), process.stderr.read()) == ("", "")


@pytest.mark.parametrize(
    "part", ["computing", "allocating", "Delay", "WaitTimer", "Input", "starting", "rendering"]
)
def test_ctrl_c(start, tmp_path, part):
    with start(part) as process:
        await_ready(process)
        assert_ends_by(signal.SIGINT, process)
    assert_nothing_is_lost(tmp_path)


@pytest.mark.parametrize("part", ["WaitKey", "window-Input"])
def test_ctrl_c_with_a_window(start, tmp_path, display, part):
    with start(part, DISPLAY=display) as process:
        await_ready(process)
        assert_ends_by(signal.SIGINT, process)
    assert_nothing_is_lost(tmp_path)


def test_ctrl_c_with_loads_and_saves_in_flight(start, tmp_path):
    with start("in-flight", BLITZLLVM_SCREENSHOT="shot.png") as process:
        await_ready(process)
        assert_ends_by(signal.SIGINT, process)
    assert_nothing_is_lost(tmp_path, saves=4)
    assert (tmp_path / "shot.png").exists()


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGHUP])
def test_other_signals(start, tmp_path, number):
    with start("computing") as process:
        await_ready(process)
        assert_ends_by(number, process)
    assert_nothing_is_lost(tmp_path)


def test_nohup_is_respected(start):
    with start("Delay", through=["nohup"]) as process:
        await_ready(process)
        process.send_signal(signal.SIGHUP)
        assert_ends_by(signal.SIGTERM, process)


def test_a_reader_that_goes_away(start, tmp_path):
    with start("printing") as process:
        await_ready(process)
        process.stdout.close()
        assert process.wait(60) == systems.current.status_after(signal.SIGPIPE)
        assert process.stderr.read() == ""
    assert_nothing_is_lost(tmp_path)


def run_compiler(folder, *arguments):
    (folder / "temporary").mkdir()
    return subprocess.Popen(
        [BLITZC, "game.bb", *arguments],
        cwd=folder,
        env={**os.environ, "TMPDIR": folder / "temporary", "BLITZLLVM_CACHE": folder / "cache"},
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
    )


@pytest.mark.parametrize(
    ("send", "number"), [(os.killpg, signal.SIGINT), (os.kill, signal.SIGTERM)]
)
def test_blitzc_lets_the_program_that_it_runs_end_itself(tmp_path, send, number):
    (tmp_path / "game.bb").write_text(
        'WriteLine WriteFile("log.txt"), "kept" : Print "ready" : Delay 0 : Repeat : Forever'
    )
    with run_compiler(tmp_path) as process:
        await_ready(process)
        send(process.pid, number)
        assert process.communicate(timeout=60) == ("", "")
    assert process.returncode == 128 + number
    assert_nothing_is_lost(tmp_path)
    assert not list((tmp_path / "temporary").iterdir())


def test_ctrl_c_in_the_compiler(tmp_path):
    body = "".join(f"If Rand(9) = {line} Then Print {line}\n" for line in range(100))
    functions = (f"Function F{n}()\n{body}End Function\nF{n}\n" for n in range(40))
    (tmp_path / "game.bb").write_text("".join(functions))
    (tmp_path / "game").write_text("older")
    with run_compiler(tmp_path, "-o", "game") as process:
        while "libllvmlite" not in Path(f"/proc/{process.pid}/maps").read_text():
            assert process.poll() is None
            time.sleep(0.002)
        os.killpg(process.pid, signal.SIGINT)
        assert process.communicate(timeout=60) == ("", "")
    assert process.returncode == 128 + signal.SIGINT
    assert [path.read_text() for path in tmp_path.glob("*game")] == ["older"]
    assert not list(tmp_path.glob(".*"))
