"""BLITZLLVM_KEYS with gamepads and the close button, and the examples that use them."""

from pathlib import Path
from uuid import uuid4

import numpy as np
import pytest

EXAMPLES = Path(__file__).parents[2] / "examples"


def each_frame(blitz, expression, keys, frames, before=""):
    source = f"{before}\nFor frame = 1 To {frames} : Print {expression} : Flip : Next"
    return blitz.lines(source, keys=keys)


def joined(*expressions):
    return ' + " " + '.join(expressions)


def test_buttons(blitz):
    asked = joined("JoyDown(1)", "JoyHit(1)", "GamepadDown(1)", "GamepadHit(1)", "GetJoy()")
    assert each_frame(blitz, asked, "j1@2-3,j1@4,j10@5", 5) == [
        *("0 0 0 0 0", "1 1 1 1 1", "1 0 1 0 0", "1 1 1 1 1", "0 0 0 0 10"),
    ]


def test_the_direction_pad_is_a_hat_and_buttons_that_only_gamepad_commands_know(blitz):
    pad = '"" + ' + " + ".join(f"GamepadDown({button})" for button in range(11, 15))
    asked = joined(pad, "JoyHat()", "JoyDown(11)", "GetJoy()")
    assert each_frame(blitz, asked, "j11@2-3,j14@3-4,j13@5-6,j12@6", 6) == [
        *("0000 -1 0 0", "1000 0 0 0", "1001 315 0 0"),
        *("0001 270 0 0", "0010 180 0 0", "0110 135 0 0"),
    ]


def test_sticks_and_triggers(blitz):
    axes = "X", "Y", "RightX", "RightY", "LeftTrigger", "RightTrigger", "Z", "Pitch", "XDir"
    keys = "jx=-1@1-2,jy=.5@1,jrx=+0.25@1,jry=1@1,jlt=0.25@1,j16@1,jx=0.125@2"
    assert each_frame(blitz, joined(*(f"Joy{axis}()" for axis in axes)), keys, 3) == [
        "-1.0 0.5 0.25 1.0 0.25 1.0 -0.75 45.0 -1",
        "0.125 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0",
        "0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0",
    ]


def test_a_trembling_trigger_is_one_hit(blitz):
    keys = "jlt=0.45@1-4,jlt=0.55@2,jlt=0.55@4"
    asked = joined("GamepadDown(15)", "GamepadHit(15)")
    assert each_frame(blitz, asked, keys, 5) == ["0 0", "1 1", "1 0", "1 0", "0 0"]


def test_the_dead_zone_is_round_and_leaves_the_whole_range(blitz):
    keys = "jx=0.1@1,jy=0.1@1,jx=0.36@2,jy=-0.48@2,jx=1@3,jrx=0.6@3"
    asked = joined(*(f"Int(Joy{axis}() * 100)" for axis in ("X", "Y", "RightX")))
    assert each_frame(blitz, asked, keys, 3, "JoyDeadZone 0.2") == ["0 0 0", "30 -40 0", "100 0 50"]


def test_several_gamepads_come_and_go(blitz):
    asked = joined("JoyCount()", "JoyType(1)", "JoyDown(2, 1)", "(JoyID(1) = id)", "JoyName(1)")
    assert each_frame(blitz, asked, "1:j2@1-3,1:joff@2", 3, "id = JoyID(1)") == [
        *("2 1 1 1 Scripted gamepad", "1 0 0 0 ", "2 1 1 0 Scripted gamepad"),
    ]


def test_flushing_and_waiting(blitz):
    source = """
        FlushJoy : Print GamepadHit(1) + JoyHit(1) : Flip
        Print WaitJoy() : While JoyDown(2) : Wend : Print "up"
    """
    assert blitz.lines(source, keys="j1@1,j2@2") == ["0", "2", "up"]


def test_a_script_without_gamepads_has_none_and_starts_as_late_as_ever(blitz):
    source = """
        JoyVibrate 0, 1, 1 : StopJoyVibrate
        Print JoyCount() + JoyName() + JoyID() + JoyCanVibrate() + GamepadButtonName(8)
        Graphics 8, 8 : Print KeyHit(28)
    """
    assert blitz.lines(source, keys="28@1") == ["000Start", "1"]


def test_the_close_button_ends_a_program_unless_it_is_disabled(blitz):
    assert each_frame(blitz, "frame", "close@3", 9) == ["1", "2"]
    source = """
        DisableClose
        For frame = 1 To 9
            If frame <> 2 Then Write CloseRequested()
            If frame = 4 Then EnableClose
            Flip
        Next
    """
    assert blitz.lines(source, keys="close@2,close@3,close@6") == ["0200"]


@pytest.mark.parametrize(
    "item", ["j0@1", "j17@1", "jx=2@1", "jlt=-1@1", "jz=1@1", "jx@1", "16:j1@1", "close", "j@1"]
)
def test_a_bad_item_is_named(blitz, item):
    assert blitz.error("Flip", keys=f"28@1,{item}").rstrip().endswith(f'not "{item}"')


@pytest.mark.parametrize(
    ("source", "words"),
    [
        ("JoyDeadZone 1", "JoyDeadZone: the radius must be at least 0 and less than 1, not 1"),
        ("JoyVibrate 0, 1, 1, -5", "JoyVibrate: the time cannot be negative"),
        ("GamepadButtonName(17)", "buttons run from 1 to 16, so there is no 17"),
    ],
)
def test_errors(blitz, source, words):
    assert words in blitz.error(source)


def test_the_gamepad_example(blitz):
    source = (EXAMPLES / "gamepad.bb").read_text()
    picture = blitz.picture(source, keys="jx=1@1-20,jrt=1@11-20,j1@5,j8@25", debug=True)
    rows, columns = np.nonzero((picture == (255, 170, 40)).all(axis=2))
    assert (columns.mean(), rows.mean()) == pytest.approx((320 + 10 * 2 + 10 * 8, 200), abs=1)


def test_the_saving_example(blitz):
    # Wine keeps its saves from one run of the tests to the next.
    source = (EXAMPLES / "saving.bb").read_text().replace("blitzc example", uuid4().hex)
    assert blitz.lines(source, keys="57@1,57@3,close@5", debug=True) == ["Saved 2"]
    assert blitz.lines(source, keys="57@1,1@2", debug=True) == ["Saved 3"]


def test_the_window_example(blitz):
    source = (EXAMPLES / "window.bb").read_text()
    red, _, blue = blitz.picture(source, keys="87@2,68@3,68@4,1@5", debug=True)[200, 320]
    assert red > 2 * blue
