"""A program may have any name that Blitz3D leaves free, whatever blitzc has added under it."""

import pytest

import systems
from blitzc.commands import Commands
from blitzc.lexer import TSS_KEYWORDS

WORDS = ["Dialect", "In", "InOut", "Out", "Pointer", "Void", "Blitz_Print", *TSS_KEYWORDS]
NAMES = [command.name for command in Commands().values() if command.is_extension] + WORDS

# Each declares the name that stands in place of @, and prints 7.
CALLS = """
    v = 1 : @ 2
    @(1) : If v : @ v : EndIf
    Print @(3)
"""
USES = {
    "function": "Function @(n) : total = total + n : Return total : End Function" + CALLS,
    "function without parameters": """
        Function @$() : total = total + 2 : Return total + 1 : End Function
        v = total : @
        @() : Print @$()
    """,
    "variable": """
        Local v_@ : @ = 2
        v_@ = @ : @ = @ + v_@
        For v = 1 To v_@ : @ = @ + v : Next
        Print @
    """,
    "global and parameter": """
        Global @# = 3
        Function Sum_@(@, b) : Return @ + b : End Function
        Function Last_@(a, @ = 1) : @ = @ + a : Return @ : End Function
        Print Last_@(Sum_@(@, @))
    """,
    "constant": "Const @ = 7 : Print @",
    "array": "Dim @(2) : v = total : @(1) = 3 : @(2) = 4 : Print @(1) + @(2)",
    "label": """
        Goto @ : Print "passed over"
        .@ Data 7
        Restore @ : Read v : Print v
    """,
    "type and field": """
        Type @ : Field a : Field @ : End Type
        @.@ = New @ : @\\@ = 7
        For each_@.@ = Each @ : Print each_@\\@ : Next
    """,
}


def program(use):
    return "Global total\n" + "".join(f"total = 0\n{use.replace('@', name)}\n" for name in NAMES)


@pytest.mark.parametrize("use", USES)
def test_the_programs_own_name_wins(blitz, use):
    assert blitz.lines(program(USES[use])) == ["7"] * len(NAMES)


def test_so_does_one_that_it_declares_in_a_userlib(blitz):
    (userlibs := blitz.folder / "userlibs").mkdir()
    (userlibs / "own.decls").write_text(
        '.lib "own"\n' + "".join(f'{name}%(n) : "Count"\n' for name in NAMES)
    )
    source = "int Count(int n) { static int total; return total = total % 7 + n; }"
    systems.current.build_library(source, userlibs / "own")
    assert blitz.lines(program(CALLS)) == ["7"] * len(NAMES)
