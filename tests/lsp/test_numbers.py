"""The other number types, Out and InOut, and the shipped constants, in an editor."""

import pytest
from lsprotocol import types as lsp

from blitzc.lsp import navigation

ABOVE = """\
;#pragma modern
Include "<mouse.bb>"
Const THIRD## = 1.d / 3
Global mask:UByte = 0xF0ui8
Function Split:Void(value%%, Out high:UInt, InOut low:UInt = 1)
    high = value Shr 32 : low = low + value
End Function
"""


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("Print ¦THIRD", "Const THIRD## = 0.3333333333333333"),
        ("Print ¦mask", "Global mask:UByte"),
        ("¦Split 1, a:UInt", "Function Split:Void(value%%, Out high:UInt, InOut low:UInt=1)"),
        ("Print ¦ULong(1)", "ULong:ULong(value)"),
        ("Print ¦BB_MOUSE_RIGHT", "Const BB_MOUSE_RIGHT = 2"),
    ],
)
def test_hover(editor, line, expected):
    assert editor.type(ABOVE + line).hover().splitlines()[0] == expected
    assert editor.problems() == []
    editor.ask_everything()


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("Local x:Lon¦", ["Long", "ULong"]),
        ("x = SatUI¦", ["SatUInt"]),
        ("x = BB_MOUSE_L¦", ["BB_MOUSE_LEFT"]),
        ('Include "<jo¦', ["<joystick.bb>"]),
    ],
)
def test_completion(editor, line, expected):
    assert editor.type(ABOVE + line).completions() == expected


def test_a_colon_before_a_type_does_not_end_a_call(editor):
    assert "*InOut low:UInt=1*" in editor.type(ABOVE + "Split 1, a:UInt, ¦").signature()


def test_colours(editor):
    colours = editor.type(ABOVE).colours()
    assert {("0xF0ui8", "number"), ("1.d", "number")} <= set(colours)
    assert {("UByte", "keyword"), ("Out", "keyword"), ("Void", "keyword")} <= set(colours)


def test_an_out_argument_is_a_write(editor):
    editor.type(ABOVE + "Local ¦a:UInt : Split a, a")
    kinds = [each.kind for each in navigation.highlights(*editor.place)]
    assert kinds[1:] == [lsp.DocumentHighlightKind.Read, lsp.DocumentHighlightKind.Write]
