"""What MavLess and TSS let a program learn about its mistakes."""

import re

import pytest


@pytest.mark.parametrize("debug", [False, True])
def test_each_kind_of_slip_is_logged_once_and_the_latest_is_kept(blitz, debug):
    source = """
        Print "[" + ErrorLog() + GetException() + "]"
        For i = 1 To 3 : FreeBank 7 : FreeTimer 9 : Next
        Print ErrorLog() : Print ErrorLog() : Print "[" + ErrorLog() + "]"
        Print GetException()
        ClearException : Print "[" + GetException() + "]"
        FreeBank 7 : Print GetException() + "[" + ErrorLog() + "]"
    """
    bank = "FreeBank: bank does not exist: 7 is not a handle"
    timer = "FreeTimer: timer does not exist: 9 is not a handle"
    assert blitz.lines(source, debug=debug) == ["[]", bank, timer, "[]", timer, "[]", bank + "[]"]


@pytest.mark.parametrize("debug", [False, True])
def test_a_program_for_mavless_skips_commands_with_bad_handles(blitz, debug):
    source = """
        Graphics3D 8, 8
        parent = CreatePivot() : cube = CreateCube(parent) : MoveEntity cube, 3, 0, 0
        gone = CreateCamera() : FreeEntity gone
        FreeEntity 0 : EntityParent cube, 0 : TFormPoint 1, 0, 0, cube, 0
        Print TFormedX() + " " + GetParent(cube) + " [" + ErrorLog() + "]"
        EntityType 0, 1 : CameraZoom gone, 2 : BrushFX 0, 1 : TextureBlend 0, 2
        Print EntityDistance(cube, gone) + " " + CopyEntity(0) + " " + CountVertices(0)
        Print "[" + EntityName(gone) + "]"
        Print ErrorLog() : Print ErrorLog()
    """
    assert blitz.lines(source, debug=debug) == [
        "4.0 0 []",
        "0.0 0 0",
        "[]",
        "EntityType: entity does not exist: its handle is 0",
        "CameraZoom: entity does not exist: it has been freed",
    ]


def test_a_program_words_its_own_crash(blitz):
    said = blitz.error("""
        InitErrorMsgs 4, True
        SetErrorMsg 3, "last: _CaughtError_" : SetErrorMsg 0, "first" : SetErrorMsg 4, "no room"
        SetErrorMsg 1, "_AvailPhys_ MB"
        FreeBank 7 : MemoryAccessViolation
    """)
    lines = r"4: error: MemoryAccessViolation: first\n\d+ MB\nlast: FreeBank: bank does not exist"
    assert re.search(lines, said)
    assert "no room" not in said


def test_a_message_that_no_player_would_see_is_a_note(blitz):
    process = blitz.run('MessageBox "Title", "Some words" : Print "after"')
    assert (process.stdout, process.stderr) == ("after\n", "note: Title: Some words\n")
