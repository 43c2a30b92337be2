"""ExecFile starts programs without a shell, and hands documents to those that open them."""

import subprocess
import time

import pytest

import systems

# Tells what it was given, but only after the program that started it has ended.
WITNESS = """
    While FileType("go") = 0 : Delay 20 : Wend
    f = WriteFile("told") : WriteLine f, GetEnv("PASSED") + CommandLine() : CloseFile f
    CreateDir "done"
"""


@pytest.fixture
def told(tmp_path):
    """Returns what `My Tools/editor.exe` was given by a program in Shift-JIS."""
    editor, game = tmp_path / "My Tools/editor", tmp_path / "game"
    editor.parent.mkdir()
    editor.with_suffix(".bb").write_text(f'ChangeDir "{systems.current.shown(tmp_path)}"{WITNESS}')
    assert systems.current.build(editor.with_suffix(".bb"), editor, "--encoding", "utf-8") == 0
    editor.unlink()

    def run(source):
        game.with_suffix(".bb").write_bytes(source.encode("cp932"))
        assert systems.current.build(game.with_suffix(".bb"), game, "--encoding", "932") == 0
        unseen = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        subprocess.run(game, cwd=tmp_path, timeout=60, check=True, **unseen)
        (tmp_path / "go").touch()
        deadline = time.monotonic() + 60
        while not (tmp_path / "done").exists():
            assert time.monotonic() < deadline
            time.sleep(0.05)
        return (tmp_path / "told").read_text().rstrip()

    return run


def test_a_program_gets_its_words_and_variables(told, tmp_path):
    source = r"""
        q$ = Chr(34) : SetEnv "PASSED", "表:"
        ExecFile q + "my tools\EDITOR" + q + " " + q + "two ソ" + q + " %OS%&x >out"
    """
    assert told(source) == '表:"two ソ" %OS%&x >out'
    assert not (tmp_path / "out").exists()


def test_a_document_goes_to_its_program(told, wine, tmp_path):
    shown = systems.current.shown
    editor = f'"{shown(tmp_path / "My Tools/editor.exe")}" "%1"'
    for key, value in {".level": "level", r"level\shell\open\command": editor}.items():
        subprocess.run(wine.command("reg", "add", rf"HKCR\{key}", "/f", "/d", value), check=True)
    (tmp_path / "one.level").touch()
    assert told('ExecFile "one.level"') == shown(tmp_path / "one.level")
