"""What MavLess and TSS let a program learn about its mistakes."""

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
