"""Habits from other languages get one error, which says how Blitz spells the same."""

import re

import pytest

from blitzc.cli import main

THING = "Type Thing\nField x, other.Thing\nEnd Type\np.Thing = New Thing\n"
HABITS = [
    (THING + "p.x = 3", "a field is written p\\x"),
    (THING + "Print p.x", "a field is written p\\x"),
    (THING + "p.other.x = 3", "\\"),
    (THING + "p->x = 3", "a field is reached with '\\'"),
    (THING + "q.Thng = p", "did you mean 'Thing'?"),
    (THING + "q = New Thing", "declared like p.Thing"),
    (THING + "p = New Thing()", "no parentheses: New Thing"),
    (THING + "For Each p In Thing\nNext", "For p.T = Each T"),
    ("If x != 1 Then End", "'<>'"),
    ("If x == 1 Then End", "no '=='"),
    ("If !x Then End", "'Not'"),
    ("If x && y Then End", "'And' in place of '&&'"),
    ("If x || y Then End", "'Or' in place of '||'"),
    ('Print "a" & "b"', "'+' to join strings"),
    ("größe = 3", "names are ASCII"),
    ("Print 1 + 身長", "names are ASCII"),
    ("Print “hello”", "typographic quote"),
    ("x\xa0= 1", "non-breaking"),
    ("x = 1\u200b", "invisible"),
    ("x = \u22121", "typographic dash"),
    ("Print 'hello'", "double quotes"),
    ("x = 1 // one", "';'"),
    ("' one", "';'"),
    ("Rem one thing", "';'"),
    ('#include "a.bb"', 'Include "a.bb"'),
    ("x = $FFu", "0x or 0b"),
    ("x = &HFF", "$FF"),
    ("x = 5UL", "5Ui64"),
    ("x# = 1e5", "1e5f"),
    ("x# = 1f", "1.f"),
    ("score += 1", "score = score + ..."),
    ("score :- 1", "score = score - ..."),
    ("score++", "score = score + 1"),
    ("x := 1", "plain '='"),
    ("x = 1 << 2", "'Shl'"),
    ("x = 8 >> 2", "'Shr'"),
    ("x = 2 ** 3", "'^'"),
    ("x = y % 3", "'Mod'"),
    ("x = y ? 1 : 2", "use 'If'"),
    ("x = 1 + _", "next line"),
    ("_x = 1", "begins with a letter"),
    ('Print "a \\"b\\" c"', "Chr(34)"),
    ("Dim a[3]", "Dim a(...)"),
    ("Dim a(3)\nPrint a[1]", "a(...)"),
    ("Local a[3]\nPrint a(1)", "a[...]"),
    ("Global a(3)", "Dim a(...)"),
    ("Local x As Integer", "sigil"),
    ("x:Long = 1", ";#pragma modern"),
    ("Function F(p:Player) : End Function", "p.TypeName"),
    ("Local x:Int = 1", ";#pragma modern"),
    ("For i = 0 To 1\nNext i", "does not name its variable"),
    ("Select Case x\nEnd Select", "without 'Case'"),
    ("Select x\nCase 1\nCase Else\nEnd Select", "'Default'"),
    ("While 1\nExit While\nWend", "'Exit' stands alone"),
    ("While 1\nBreak\nWend", "'Exit'"),
    ("While 1\nIf x Then Continue\nWend", "no 'Continue'"),
    ("Function F()\nEndFunction", "ends with 'End Function'"),
    ("Var x = 1", "'Local'"),
    ("SuperStrict", "secure"),
]


@pytest.fixture
def errors(tmp_path, capsys):
    def run(source):
        (tmp_path / "game.bb").write_bytes(source)
        status = main(["-c", str(tmp_path / "game.bb")])
        found = re.findall(r":(\d+):(\d+): error: (.*)", capsys.readouterr().err)
        assert status == bool(found)
        return found

    return run


@pytest.mark.parametrize(("source", "words"), HABITS)
def test_one_error_gives_the_spelling(errors, source, words):
    ((_, _, message),) = errors(source.encode())
    assert words in message


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252"])
def test_the_first_letter_outside_ascii_is_pointed_at(errors, encoding):
    ((line, column, message),) = errors("\ngröße = 3".encode(encoding))
    assert (line, column, message.startswith("names are ASCII")) == ("2", "3", True)


def test_strings_and_comments_hold_no_habits(errors):
    ((_, _, message),) = errors(b'Prnt "x != 1" ; a += 1')
    assert "did you mean 'Print'" in message


def test_words_of_other_languages_stay_free_as_names(errors):
    assert errors(b"do = 1 : loop = 2 : Break\nFunction Break()\nEnd Function") == []
