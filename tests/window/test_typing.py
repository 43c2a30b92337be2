"""TextInput, Input and the clipboard, with a real keyboard, input method and second program."""

import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

import numpy as np
import pytest

import systems
from harness import Blitz
from window.desktops import QUIET, answer, environment, eventually, require, server, x11

# F1 or a right click prints the text, F2 copies it, F3 prints the clipboard, and F4 runs Input.
PROGRAM = """\
\N{BYTE ORDER MARK}Graphics 200, 150, 0, 2 : SetFont LoadFont("DejaVu Sans", 20) : SetBlend 1
Repeat
    typed$ = TextInput(typed)
    TextInputArea 10, 20, 30, 40
    If composed$ <> TextComposition() Then composed = TextComposition() : Print "(" + composed + ")"
    If KeyHit(59) Or MouseHit(2) Then Print "[" + typed + "]"
    If KeyHit(60) Then SetClipboardContents typed + Chr(10) + "end" : Print "copied"
    If KeyHit(61) Then Print "[" + Replace(GetClipboardContents(), Chr(10), "/") + "]"
    If KeyHit(62) Then Print "ready" : Cls : Locate 20, 20 : Print "[" + Input() + "]"
    ClsColor 255, 0, 255 : Cls : Flip : Delay 1
Forever
"""


@pytest.fixture(scope="module")
def executable(tmp_path_factory):
    return Blitz(tmp_path_factory.mktemp("program")).build(PROGRAM.encode().decode("latin-1"))


@contextmanager
def focused(desktop, executable, **variables):
    with desktop.start(executable, LC_ALL="C.UTF-8", **variables) as process:
        desktop.focus(desktop.await_size(200, 150))
        yield process


def answer_to(desktop, process, *keys):
    desktop.xdotool("key", "--delay", "60", *keys)
    return answer(process)


def await_answer(desktop, process, key, expected):
    eventually(lambda: answer_to(desktop, process, key) == expected)


def test_text_input_edits_whole_characters(executable):
    with x11("ru") as desktop, focused(desktop, executable) as process:
        desktop.xdotool("key", "Cyrillic_ya", "Cyrillic_zhe", "BackSpace", "Left", "Cyrillic_en")
        await_answer(desktop, process, "F1", "[ян]")
        desktop.xdotool("key", "--delay", "200", "ctrl+BackSpace", "Cyrillic_a")
        await_answer(desktop, process, "F1", "[а]")  # noqa: RUF001


def test_a_held_key_repeats(executable):
    with x11() as desktop, focused(desktop, executable) as process:
        desktop.xdotool("keydown", "a", "sleep", "1.5", "keyup", "a")
        assert answer_to(desktop, process, "F1").startswith("[aaa")


def test_the_program_pastes_what_it_has_copied(desktop, executable):
    with focused(desktop, executable) as process:
        desktop.xdotool("key", "h", "i")
        await_answer(desktop, process, "F1", "[hi]")
        assert answer_to(desktop, process, "F2") == "copied"
        assert answer_to(desktop, process, "F3") == "[hi/end]"


def test_the_clipboard_is_shared_with_other_programs(executable):
    require("xclip")
    xclip = "xclip", "-selection", "clipboard"
    with x11("de") as desktop, focused(desktop, executable) as process:
        desktop.xdotool("key", "odiaeresis")
        await_answer(desktop, process, "F1", "[ö]")
        assert answer_to(desktop, process, "F2") == "copied"
        eventually(lambda: desktop.run(*xclip, "-out") == "ö\nend")

        copied = "日本\r\nسلم 😀\r\n".encode()
        subprocess.run(xclip, input=copied, env=environment(DISPLAY=desktop.display), **QUIET)
        await_answer(desktop, process, "F3", "[日本/سلم 😀/]")
        assert answer_to(desktop, process, "F4") == "ready"
        desktop.xdotool("key", "odiaeresis", "Home", "ctrl+v", "BackSpace", "Return")
        assert [answer(process), answer(process)][-1].endswith("[日本 سلم ö]")


def test_the_caret_of_input_follows_right_to_left_letters(executable):
    def white_columns(full):
        is_white = (np.asarray(desktop.picture().crop(line)) == 255).all(axis=2)
        return np.flatnonzero(is_white.all(axis=0) if full else is_white.any(axis=0)).tolist()

    with x11("il") as desktop, focused(desktop, executable) as process:
        box = desktop.box()
        line = box.x, box.y + 20, box.x + 200, box.y + 40
        assert answer_to(desktop, process, "F4") == "ready"
        desktop.xdotool("key", "hebrew_shin", "hebrew_shin", "hebrew_shin")
        eventually(lambda: white_columns(True) == [20] and white_columns(False)[-1] > 50)
        desktop.xdotool("key", "Home")
        eventually(lambda: white_columns(True)[:1] >= [55])


@contextmanager
def korean_input_method(desktop):
    """Yield the variables that lead a program to it."""
    require("dbus-daemon", "ibus-daemon")
    if systems.on_windows() or not Path("/usr/share/ibus/component/hangul.xml").exists():
        pytest.skip("needs ibus-hangul, and Linux")
    with tempfile.TemporaryDirectory() as home:
        variables = {
            "HOME": home,
            "XDG_CONFIG_HOME": home,
            "XDG_CACHE_HOME": home,
            "GSETTINGS_BACKEND": "memory",
            "DBUS_SESSION_BUS_ADDRESS": f"unix:path={home}/session",
            "XMODIFIERS": "@im=ibus",
        }
        whole = environment(DISPLAY=desktop.display, **variables)
        bus = ["dbus-daemon", "--session", f"--address=unix:path={home}/session"]
        ibus = [
            "ibus-daemon",
            "--panel=disable",
            "--emoji-extension=disable",
            "--config=/usr/libexec/ibus-memconf",
            f"--address=unix:path={home}/ibus.socket",
        ]

        def choose_korean():
            subprocess.run(["ibus", "engine", "hangul"], env=whole, **QUIET)
            return (
                subprocess.run(["ibus", "engine"], env=whole, capture_output=True).stdout.strip()
                == b"hangul"
            )

        with server(bus, env=whole):
            eventually(Path(home, "session").exists)
            with server(ibus, env=whole):
                eventually(choose_korean)
                yield variables


def test_an_input_method_composes_syllables(executable):
    with (
        x11() as desktop,
        korean_input_method(desktop) as variables,
        focused(desktop, executable, **variables) as process,
    ):
        assert answer_to(desktop, process, "shift+space", "g") == "(ㅎ)"
        assert answer_to(desktop, process, "k") == "(하)"
        assert answer_to(desktop, process, "s") == "(한)"
        assert answer_to(desktop, process, "BackSpace") == "(하)"
        assert answer_to(desktop, process, "space") == "()"
        desktop.xdotool("click", 3)
        assert answer(process).replace(" ", "") == "[하]"
