"""The title and the keyboard of a real window."""

import os
import shutil
import subprocess

import pytest

from blitzc.cli import main as blitzc

pytestmark = pytest.mark.skipif(
    not all(map(shutil.which, ["Xvfb", "xdotool", "setxkbmap"])),
    reason="needs Xvfb, xdotool and setxkbmap",
)


@pytest.fixture(scope="module")
def russian_desktop():
    """The variables for an X server with a Russian keyboard."""
    command = ["Xvfb", "-displayfd", "1", "-noreset", "-screen", "0", "320x200x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            display = f":{server.stdout.readline().strip()}"
            variables = {**os.environ, "DISPLAY": display, "BLITZLLVM_HEADLESS": "0"}
            variables["LC_ALL"] = "C.UTF-8"
            subprocess.run(["setxkbmap", "ru"], env=variables, check=True)
            yield variables
        finally:
            server.terminate()


@pytest.mark.parametrize("encoding", ["cp1251", "cp932", "utf-8"])
def test_the_title_and_what_is_typed(russian_desktop, tmp_path, encoding):
    def xdotool(*arguments):
        return subprocess.check_output(["xdotool", *arguments], env=russian_desktop, timeout=60)

    source, program = tmp_path / "main.bb", tmp_path / "main"
    source.write_text('AppTitle "Game Ёж" : Graphics 320, 200, 0, 2 : Print Input()', encoding)
    assert blitzc([str(source), "-o", str(program), "--encoding", encoding]) == 0
    with subprocess.Popen(program, env=russian_desktop, stdout=subprocess.PIPE) as process:
        try:
            window = xdotool("search", "--sync", "--onlyvisible", "--name", "Game").strip()
            assert xdotool("getwindowname", window).decode() == "Game Ёж\n"
            xdotool("windowfocus", "--sync", window)
            keys = "Cyrillic_ya", "Cyrillic_zhe", "Cyrillic_en", "Left", "BackSpace", "Return"
            xdotool("key", "--delay", "50", *keys)
            assert process.communicate(timeout=60)[0].decode(encoding).split()[-1] == "ян"
        finally:
            process.kill()
