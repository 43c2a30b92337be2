"""TextInput and the clipboard without a window."""

from pathlib import Path

import numpy as np
import pytest

from harness import patched_host, read_picture

# Stands in for an input method, at the first frame of a key script.
INPUT_METHOD = """
import ctypes, sys, types
def act(frame, event, _):
    if event == "return" and frame.f_code.co_name == "begin_scripted_frame":
        from blitzrt.window.keyboard import Keyboard, sdl
        sys.setprofile(None)
        sentence = "\\u65e5\\u672c\\u8a9e".encode() * 40
        {}
sys.setprofile(act)
"""
CONFIRMS = INPUT_METHOD.format("Keyboard().on_text(types.SimpleNamespace(text=sentence))")
COMPOSES = INPUT_METHOD.format("""
        long = sdl.SDL_Event(sdl.SDL_TEXTEDITING_EXT)
        long.editExt.text = address = sdl.SDL_calloc(1, 400)
        ctypes.memmove(address, sentence, len(sentence))
        Keyboard().on_composition(long)
""")


@pytest.mark.parametrize("encoding", ["utf-8", "cp932", "gbk"])
def test_backspace_takes_a_whole_character(run, encoding):
    source = """
        Graphics 64, 64 : name$ = "表表"
        For frame = 1 To 5 : name = TextInput(name) : Print name : Flip : Next
    """
    keys = "14@1,30@2,28@3,203@3,29@4,14@4,14@5,48@5"
    assert run(source, encoding, BLITZLLVM_KEYS=keys) == ["表", "表a", "表a", "", "b"]


def test_get_key_is_as_before_once_no_text_is_read(blitz):
    source = 'Graphics 64, 64 : TextInput "" : Flip : Flip : Print GetKey()'
    assert blitz.lines(source, keys="29@3,14@3") == ["8"]


def test_a_long_sentence_arrives_whole(run, tmp_path):
    with patched_host(CONFIRMS, tmp_path):
        assert run('Print TextInput("")', "utf-8", BLITZLLVM_KEYS="1@9") == ["日本語" * 40]


def test_a_long_composition_is_shown_and_not_typed(run, tmp_path):
    source = 'Print TextInput("[") + "]" + TextComposition()'
    with patched_host(COMPOSES, tmp_path):
        assert run(source, "utf-8", BLITZLLVM_KEYS="1@9") == ["[]" + "日本語" * 40]


def test_a_full_queue_cuts_no_character_in_two(run, tmp_path):
    source = "Repeat : key = GetKey() : If key Then typed$ = typed + Chr(key)\nUntil key = 0\n"
    with patched_host(CONFIRMS, tmp_path):
        assert run(source + "Print typed", "utf-8", BLITZLLVM_KEYS="1@9") == ["日本語" * 3 + "日"]


def test_a_program_without_a_window_has_a_clipboard_of_its_own(blitz):
    source = """
        Print "[" + GetClipboardContents() + TextComposition() + "]"
        SetClipboardContents "one" : SetClipboardContents "two" : Print GetClipboardContents()
    """
    assert blitz.lines(source) == ["[]", "two"]


def test_an_area_has_no_negative_size(blitz):
    error = blitz.error("TextInputArea 0, 0, -1, 5")
    assert "TextInputArea: the size must not be negative, but is -1 x 5" in error


def test_the_example_sends_what_is_typed(run, tmp_path):
    source = (Path(__file__).parents[2] / "examples/chat.bb").read_text("utf-8")
    variables = {"BLITZLLVM_FRAMES": "6", "BLITZLLVM_SCREENSHOT": "chat.png"}
    run(source, "utf-8", declared=False, BLITZLLVM_KEYS="35@1,23@2,28@3", **variables)
    picture = read_picture(tmp_path / "chat.png")
    rows, columns = np.nonzero((picture == (30, 100, 190)).all(axis=2))
    # "hi" is 0.778 of an em of 21 pixels wide, and a line is 24 high.
    assert (np.ptp(columns) + 1, np.ptp(rows) + 1) == (16 + 1 + 24, 24 + 24)
    bubble = picture[rows.min() : rows.max(), columns.min() : columns.max()]
    assert len(np.unique(bubble[..., 0])) > 10
