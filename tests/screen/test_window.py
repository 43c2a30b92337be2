"""Real windows on a private X server, worked with xdotool and looked at from outside."""

import os
import shutil
import subprocess
import textwrap
import time
from contextlib import closing, contextmanager

import numpy as np
import pytest
from PIL import ImageGrab
from Xlib.display import Display
from Xlib.protocol.event import ClientMessage
from Xlib.X import NONE

from harness import Blitz

pytestmark = pytest.mark.skipif(
    not (shutil.which("Xvfb") and shutil.which("xdotool")), reason="needs Xvfb and xdotool"
)

RED, GREEN, BLUE, BLACK = (255, 0, 0), (0, 255, 0), (0, 0, 255), (0, 0, 0)
MARK = (255, 0, 255)

# At each press of F1, runs the command whose number is in a file, and answers on stderr.
PUPPET = """
    AppTitle "Puppet"
    Graphics 200, 100, 16, 2
    DebugLog "ready"
    Repeat
        Repeat : Delay 1 : Until KeyHit(59)
        file = ReadFile("command") : command = ReadLine(file) : CloseFile file
        answer$ = ""
        Select command
        {cases}
        End Select
        DebugLog "=" + answer
    Forever
"""
COMMANDS = {
    "window": "Graphics 200, 100, 16, 2",
    "resizable": "Graphics 200, 100, 16, 3",
    "full screen": "Graphics 200, 200, 16, 1",
    "front": "ClsColor 255, 0, 0 : Cls : Color 10, 128, 200 : Rect 0, 0, 10, 10",
    "back": "SetBuffer BackBuffer() : ClsColor 0, 255, 0 : Cls",
    "flip": "Flip",
    "animate": "ClsColor 255, 0, 0 : Color 0, 255, 0 : Rect 0, 0, 200, 100 : Delay 150"
    ' : DebugLog "=" : While Not KeyHit(60) : Cls : Delay 5 : Rect 0, 0, 200, 100 : Wend',
    "plot": "Color 0, 0, 255 : Repeat : Plot 100, 50 : Until FileType(Chr(88))",
    "gamma": "SetGamma 255, 0, 0, 0, 0, 255 : UpdateGamma",
    "3d": "Graphics3D 200, 100, 0, 2 : CameraClsColor CreateCamera(), 0, 0, 255 : RenderWorld"
    " : Color 255, 0, 0 : Rect 0, 0, 10, 10 : Flip",
    "keys": 'answer = KeyDown(200) + " " + KeyHit(30) + " " + KeyHit(157) + " " + KeyHit(30)',
    "typed": 'For i = 1 To 6 : answer = answer + GetKey() + " " : Next',
    "wait key": "answer = WaitKey()",
    "input": 'answer = Input("> ")',
    "mouse": 'answer = MouseX() + " " + MouseY()',
    "buttons": 'answer = MouseDown(2) + " " + MouseHit(1) + " " + GetMouse() + " " + MouseZSpeed()',
    "look": 'answer = MouseXSpeed() + " " + MouseYSpeed() : MoveMouse 100, 50',
    "hide pointer": "HidePointer",
    "show pointer": "ShowPointer",
    "pace": "t = MilliSecs() : For i = 0 To 12 : Flip : Next : answer = MilliSecs() - t",
    "joystick": "answer = JoyType(15) + WaitJoy(15)",
    "modes": 'answer = GfxModeExists(800, 400, 32) + " " + GfxModeExists(1920, 1080, 32)'
    ' + " " + GfxModeExists(1280, 1024, 16)',
}


class Desktop:
    """One running program, and the display that it is on."""

    def __init__(self, display, process, folder):
        self.display, self.process, self.folder = display, process, folder

    def xdotool(self, *arguments):
        environment = {**os.environ, "DISPLAY": self.display}
        command = ["xdotool", *map(str, arguments)]
        return subprocess.check_output(command, env=environment, text=True, timeout=60).strip()

    def window(self, title="Puppet"):
        return self.xdotool("search", "--sync", "--onlyvisible", "--name", title)

    def begin(self, command):
        (self.folder / "command").write_text(str(list(COMMANDS).index(command)))
        self.xdotool("key", "F1")

    def answer(self):
        for line in self.process.stderr:
            if line.startswith("="):
                return line[1:].strip()
            print(line)
        raise AssertionError("the program has ended")

    def ask(self, command):
        self.begin(command)
        return self.answer()

    def picture(self):
        return np.asarray(ImageGrab.grab(xdisplay=self.display))

    def wait_until(self, condition):
        deadline = time.monotonic() + 30
        while not condition(self.picture()):
            assert time.monotonic() < deadline
            time.sleep(0.02)

    def wait_to_see(self, colours):
        """`colours` maps a point of the desktop to its colour."""
        self.wait_until(
            lambda picture: all(tuple(picture[y, x]) == rgb for (x, y), rgb in colours.items())
        )


@contextmanager
def running(display, folder, source):
    environment = {**os.environ, "DISPLAY": display, "BLITZLLVM_HEADLESS": "0"}
    with subprocess.Popen(
        [Blitz(folder).build(source, debug=True)],
        cwd=folder,
        env=environment,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        text=True,
    ) as process:
        try:
            yield Desktop(display, process, folder)
        finally:
            process.kill()


class TestOneProgram:
    """Its window of 200 x 100 lies at 300, 150."""

    @pytest.fixture(scope="class")
    @classmethod
    def program(cls, display, tmp_path_factory):
        cases = "\n".join(f"Case {i}\n{code}" for i, code in enumerate(COMMANDS.values()))
        source = textwrap.dedent(PUPPET).format(cases=cases)
        with running(display, tmp_path_factory.mktemp("puppet"), source) as desktop:
            assert "ready" in desktop.process.stderr.readline()
            yield desktop

    @pytest.fixture
    def puppet(self, program):
        program.xdotool("mousemove", 400, 200, "windowfocus", "--sync", program.window())
        program.ask("window")
        return program

    def test_the_front_buffer_shows_with_unconverted_colours(self, puppet):
        puppet.ask("front")
        puppet.wait_to_see({(309, 159): (10, 128, 200), (310, 160): RED, (499, 249): RED})
        puppet.ask("gamma")
        puppet.wait_to_see({(310, 160): BLUE})

    def test_animation_on_the_front_buffer_does_not_flicker(self, puppet):
        puppet.ask("animate")
        puppet.wait_to_see({(400, 200): GREEN})
        seen = [tuple(puppet.picture()[200, 400]) for _ in range(30)]
        puppet.xdotool("key", "F2")
        puppet.answer()
        assert seen.count(GREEN) > len(seen) / 2  # a stalled program is shown as it is

    def test_drawing_shows_in_a_loop_that_never_polls(self, puppet):
        puppet.begin("plot")
        puppet.wait_to_see({(400, 200): BLUE})
        (puppet.folder / "X").touch()
        puppet.answer()

    def test_3d_with_2d_on_top(self, puppet):
        puppet.ask("3d")
        puppet.wait_to_see({(309, 159): RED, (310, 160): BLUE})

    def test_a_full_screen_keeps_its_aspect_and_maps_the_mouse(self, puppet):
        puppet.ask("full screen")
        puppet.ask("front")
        puppet.wait_to_see({(199, 200): BLACK, (200, 200): RED, (599, 399): RED, (600, 0): BLACK})
        puppet.ask("back")
        puppet.wait_to_see({(400, 200): RED})
        puppet.ask("flip")
        puppet.wait_to_see({(400, 200): GREEN})
        puppet.xdotool("mousemove", 240, 100)
        assert puppet.ask("mouse") == "20 50"
        puppet.ask("look")
        assert puppet.ask("look") == "0 0"
        assert puppet.ask("modes") == "1 0 1"

    def test_a_resizable_window_scales_its_picture(self, puppet):
        puppet.ask("resizable")
        puppet.ask("front")
        puppet.xdotool("windowsize", "--sync", puppet.window(), 400, 200)
        puppet.wait_to_see({(319, 169): (10, 128, 200), (320, 170): RED, (699, 349): RED})

    def test_keys(self, puppet):
        puppet.xdotool("key", "a", "shift+a", "Control_R", "ctrl+c", "Return", "keydown", "Up")
        assert puppet.ask("keys") == "1 2 1 0"
        puppet.xdotool("keyup", "Up")
        assert puppet.ask("keys") == "0 0 0 0"
        assert puppet.ask("typed") == "97 65 3 13 28 0"

    def test_wait_key_passes_over_keys_that_type_nothing(self, puppet):
        puppet.begin("wait key")
        puppet.xdotool("key", "Shift_L", "F5", "space")
        assert puppet.answer() == "32"

    def test_input_is_edited_in_the_window(self, puppet):
        puppet.begin("input")
        puppet.xdotool("key", "x", "Escape", "a", "b", "c", "Left", "BackSpace", "Z", "Home")
        puppet.xdotool("key", "Delete", "1", "End", "exclam")
        puppet.wait_until(lambda picture: picture[150:163, 340:348].any())
        puppet.xdotool("key", "Return")
        assert puppet.answer() == "1Zc!"

    def test_mouse(self, puppet):
        puppet.xdotool("mousemove", 312, 184, "click", 1, "click", 1, "mousedown", 3)
        puppet.xdotool("click", 4, "click", 4, "click", 4, "click", 5)
        assert puppet.ask("mouse") == "12 34"
        assert puppet.ask("buttons") == "1 2 1 2"
        puppet.xdotool("mouseup", 3)

    def test_the_pointer_is_hidden_and_shown(self, puppet):
        with closing(Display(puppet.display)) as server:
            window = server.create_resource_object("window", int(puppet.window()))
            for command, has_the_usual_one in ("hide pointer", False), ("show pointer", True):
                puppet.ask(command)
                puppet.wait_until(
                    lambda _, wanted=has_the_usual_one: window.xtest_compare_cursor(NONE) == wanted
                )

    def test_mouse_look(self, puppet):
        puppet.ask("look")
        for _ in range(2):
            puppet.xdotool("mousemove_relative", "--", 7, -3)
            assert puppet.ask("look") == "7 -3"
        assert puppet.ask("look") == "0 0"

    def test_flip_is_never_faster_than_the_display(self, puppet):
        assert int(puppet.ask("pace")) >= 190

    def test_an_empty_joystick_port_does_not_wait(self, puppet):
        assert puppet.ask("joystick") == "0"


def test_waiting_for_a_key_opens_a_window_with_what_was_printed(display, tmp_path):
    with running(display, tmp_path, 'Print "Press a key" : WaitKey') as desktop:
        desktop.wait_until(lambda picture: picture[50:63, 200:288].any())
        desktop.xdotool("key", "space")
        assert desktop.process.wait(30) == 0


@pytest.mark.parametrize("loop", ["KeyHit 1", "WaitTimer timer"])
def test_closing_the_window_ends_the_program_cleanly(display, tmp_path, loop):
    source = f"""
        AppTitle "Closable" : Graphics 200, 100, 0, 2 : timer = CreateTimer(1)
        ClsColor 255, 0, 255 : Cls
        Repeat : {loop} : Forever
    """
    with running(display, tmp_path, source) as desktop:
        desktop.wait_to_see({(400, 200): MARK})
        ask_to_close(display, int(desktop.window("Closable")))
        assert desktop.process.wait(30) == 0
        assert desktop.process.stderr.read() == ""


def test_a_paused_program_wakes_to_answer_the_close_button(display, tmp_path):
    source = """
        AppTitle "Paused" : Graphics 200, 100, 0, 6 : DisableClose : ClsColor 255, 0, 255 : Cls
        Repeat : Flip : Until CloseRequested()
        Flip : Delay 20 : DebugLog "saved"
    """
    with running(display, tmp_path, source) as desktop:
        desktop.xdotool("mousemove", 0, 0)
        desktop.wait_to_see({(400, 200): MARK})
        ask_to_close(display, int(desktop.window("Paused")))
        assert desktop.process.wait(30) == 0
        assert "saved" in desktop.process.stderr.read()


def ask_to_close(display, window):
    """Send what a window manager sends for a click on the close button."""
    connection = Display(display)
    message = ClientMessage(
        window=window,
        client_type=connection.intern_atom("WM_PROTOCOLS"),
        data=(32, [connection.intern_atom("WM_DELETE_WINDOW"), 0, 0, 0, 0]),
    )
    connection.send_event(window, message)
    connection.sync()
    connection.close()
