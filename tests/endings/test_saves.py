"""However a program is ended, the player has the old save or the new one, whole."""

import signal

import numpy as np
import pytest
from Xlib import X
from Xlib.display import Display
from Xlib.protocol.event import ClientMessage

import systems
from endings.support import assert_nothing_is_lost, await_ready

OLD = b"old save" * 9000
NEW = np.arange(1, 100_001, dtype="<i4").tobytes()


@pytest.fixture
def save(tmp_path):
    path = tmp_path / "save.dat"
    path.write_bytes(OLD)
    return path


def end_by(number, process):
    await_ready(process)
    process.send_signal(number)
    output, errors = process.communicate(timeout=60)
    assert (process.returncode, output) == (systems.current.status_after(number), "")
    return errors


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
@pytest.mark.parametrize("part", ["saving", "saving-without-a-pause"])
def test_a_signal_lets_a_save_finish(start, save, part, number):
    with start(part) as process:
        end_by(number, process)
    assert save.read_bytes() == NEW
    assert_nothing_is_lost(save.parent)


def test_the_files_of_one_save_stay_together(start, save):
    with start("saving-two-files") as process:
        end_by(signal.SIGINT, process)
    assert (save.read_bytes(), save.with_name("index").read_bytes()) == (NEW, b"new\r\n")


def test_the_close_button_lets_a_save_finish(start, save, display):
    connection = Display(display)
    with start("saving-in-a-window", DISPLAY=display) as process:
        await_ready(process)
        windows = connection.screen().root.query_tree().children
        window = next(window for window in windows if window.get_wm_name() == "Ending")
        close = [connection.intern_atom("WM_DELETE_WINDOW"), X.CurrentTime, 0, 0, 0]
        kind = connection.intern_atom("WM_PROTOCOLS")
        window.send_event(ClientMessage(window=window, client_type=kind, data=(32, close)))
        connection.sync()
        assert process.wait(60) == 0
    connection.close()
    assert save.read_bytes() == NEW


@pytest.mark.parametrize("part", ["saving-slowly", "changing"])
def test_a_save_that_takes_too_long_is_undone(start, save, part):
    with start(part) as process:
        assert "keeps its older contents" in end_by(signal.SIGINT, process)
    assert save.read_bytes() == OLD
    assert save.with_name("save.dat.unfinished").read_bytes()[:4] in (NEW[:4], b"\7\0\0\0")


def test_an_error_in_the_middle_of_a_save_undoes_it(start, save):
    with start("failing-to-save") as process:
        assert process.wait(60) == 1
    assert save.read_bytes() == OLD


def test_a_save_that_pauses_past_the_size_of_the_older_one_does_not_lose_it(start, save):
    save.write_bytes(b"old")
    with start("pausing") as process:
        assert "save.dat.previous" in end_by(signal.SIGINT, process)
    assert save.read_bytes() == b"\7\0\0\0"
    assert save.with_name("save.dat.previous").read_bytes() == b"old"


@pytest.mark.parametrize(("part", "written"), [("logging", b"new\r\n"), ("logging-bytes", b"A\n")])
def test_a_log_keeps_what_was_written(start, tmp_path, part, written):
    (tmp_path / "game.log").write_bytes(b"of the run before\r\n")
    with start(part) as process:
        end_by(signal.SIGINT, process)
    assert (tmp_path / "game.log").read_bytes() == written
    assert (tmp_path / "game.log.previous").read_bytes() == b"of the run before\r\n"
