"""Which graphics driver a program gets, and what it is told of it."""

import pytest
from PIL import ImageGrab

from devices.support import card_log, eventually, run, start

NAME_IN_USE = """
    Graphics3D 64, 64, 0, 2 : CreateCamera() : RenderWorld : Flip
    Print GfxDriverName(1) : Print TotalVidMem() Shr 20
    End
"""
# An orange cube on blue, under a green corner in 2D.
FLAG = """
    Graphics3D 200, 200, 0, 1 : CameraClsColor CreateCamera(), 0, 0, 200
    cube = CreateCube() : MoveEntity cube, 0, 0, 4
    EntityFX cube, 1 : EntityColor cube, 255, 128, 0
    For frame = 1 To 1000000
        RenderWorld : Color 0, 99, 0 : Rect 0, 0, 20, 20 : Flip
        If frame = 1 Then DebugLog "driver " + GfxDriverName(1)
    Next
"""


def show_flag(blitz, variables):
    """Wait until the desktop shows it, and return what was written on stderr until then."""

    def is_shown():
        desktop = ImageGrab.grab(xdisplay=variables["DISPLAY"])
        seen = [desktop.getpixel(place) for place in [(210, 10), (210, 390), (400, 200)]]
        return seen == [(0, 99, 0), (0, 0, 200), (255, 128, 0)]

    with start(blitz.build(FLAG, debug=True), variables) as process:
        said = ""
        for line in process.stderr:
            said += line
            if line.startswith("driver "):
                break
        assert process.poll() is None, said
        eventually(is_shown)
    return said


def test_a_card_is_preferred_and_tells_its_name_and_size(blitz, card):
    assert run(blitz.build(NAME_IN_USE), card) == (["Posing Card, Vulkan", "1000"], "")


def test_the_name_is_known_before_there_is_a_mode(blitz, card):
    assert run(blitz.build("Print GfxDriverName(1)"), card)[0] == ["Posing Card, Vulkan"]


def test_the_player_may_choose_another(blitz, card):
    program = blitz.build(NAME_IN_USE)
    (name, size), _ = run(program, card | {"BLITZLLVM_DRIVER": "LLVMpipe"})
    assert name.startswith("llvmpipe") and size != "1000"
    _, errors = run(program, card | {"BLITZLLVM_DRIVER": "Voodoo"}, status=1)
    assert 'BLITZLLVM_DRIVER is "Voodoo", but the drivers are "Posing Card, Vulkan", ' in errors


@pytest.mark.parametrize(
    ("fault", "words", "draws"),
    [
        ("age", "is too old", "llvmpipe"),
        ("start", "does not start", "llvmpipe"),
        ("surface", "cannot show pictures in the window", "llvmpipe"),
        ("swapchain", "cannot show pictures in the window", "Posing Card"),
    ],
)
def test_the_next_driver_takes_over(blitz, card, window, fault, words, draws):
    said = show_flag(blitz, card | window | {"CARD_FAULT": fault})
    assert f'"Posing Card, Vulkan" {words}, so "llvmpipe' in said
    assert f"driver {draws}" in said
    assert "panic" not in said


@pytest.mark.parametrize("fault", ["start", "surface", "swapchain"])
def test_when_the_only_driver_fails_it_is_named(blitz, card, window, fault):
    alone = {"VK_ICD_FILENAMES": card["VK_ICD_FILENAMES"].partition(":")[2], "CARD_FAULT": fault}
    no_dialog = {"BLITZLLVM_FRAMES": 9}
    _, errors = run(blitz.build(NAME_IN_USE), card | window | alone | no_dialog, status=1)
    assert 'no graphics driver works: "Posing Card, Vulkan"' in errors
    assert "panic" not in errors and "Traceback" not in errors


@pytest.mark.parametrize(
    ("driver", "name"),
    [
        ("card", "Posing Card, Vulkan"),
        ("opengl", ", OpenGL"),
        ("old_opengl", ", OpenGL"),
    ],
)
def test_each_driver_shows_the_picture_in_a_window(blitz, window, request, driver, name):
    assert name in show_flag(blitz, request.getfixturevalue(driver) | window)


def test_a_window_need_not_be_opaque(blitz, card, window):
    """Vulkan promises a surface some mode of alpha, but no particular one."""
    assert "driver Posing Card" in show_flag(blitz, card | window | {"CARD_NO_OPAQUE": 1})


def test_opengl_takes_over_from_a_real_driver_that_cannot_present(
    blitz, window, opengl, swiftshader
):
    """SwiftShader has no surfaces for Xlib."""
    said = show_flag(blitz, opengl | swiftshader | window)
    assert '"SwiftShader' in said and ', OpenGL" is used' in said


def test_a_missing_driver_says_what_to_install(blitz, no_driver):
    _, errors = run(blitz.build(NAME_IN_USE), no_driver, status=1)
    assert "no Vulkan or OpenGL driver" in errors and "mesa-vulkan-drivers" in errors
    assert "Traceback" not in errors


def test_headless_2d_needs_no_driver(blitz, no_driver):
    source = """
        Graphics 8, 8 : ClsColor 1, 2, 3 : Cls
        Print Hex(ReadPixel(4, 4)) : Print GfxDriverName(1)
    """
    assert run(blitz.build(source), no_driver)[0] == ["FF010203", "Primary Display Driver"]


@pytest.mark.parametrize(
    ("waits", "swapchains"),
    [
        ("frame And 1", ["swapchain"]),
        ("False", ["swapchain"]),
        ("frame <> 50", ["swapchain", "waiting swapchain"]),
        ("frame < 50", ["swapchain", "waiting swapchain", "swapchain"]),
    ],
)
def test_the_swapchain_follows_a_habit_and_not_each_flip(blitz, card, window, waits, swapchains):
    source = f"Graphics 64, 64, 0, 2 : For frame = 1 To 70 : Flip {waits} : Next : End"
    run(blitz.build(source), card | window)
    assert card_log(blitz.folder) == swapchains


def test_numbers_of_drivers_and_modes_are_checked_only_under_debug(blitz):
    source = """
        Graphics 64, 64, 0, 2
        SetGfxDriver 2 : SetGfxDriver 0
        final = CountGfxModes()
        Print GfxDriver3D(2) : Print GfxDriverName(0) = GfxDriverName(1) : Print GfxMode3D(-1)
        Print GfxModeWidth(0) = GfxModeWidth(1)
        Print GfxModeHeight(final + 1) = GfxModeHeight(final)
        Print GfxModeDepth(final + 9) = GfxModeDepth(final)
    """
    release = blitz.run(source)
    assert (release.returncode, release.stdout.split(), release.stderr) == (0, ["1"] * 6, "")
    assert "SetGfxDriver: there is no driver 2" in blitz.run(source, debug=True).stderr
    wrong_mode = blitz.run("Print GfxModeWidth(0)", debug=True)
    assert "GfxModeWidth: there is no mode 0" in wrong_mode.stderr
