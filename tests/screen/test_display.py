"""Modes, Flip and the variables of headless runs."""

import os
import signal
import subprocess

import pytest

from harness import read_picture

RED, GREEN, BLACK = [255, 0, 0], [0, 255, 0], [0, 0, 0]


def test_modes(blitz):
    assert blitz.lines("""
        Function Show()
            Write GraphicsWidth() + " " + GraphicsHeight() + " " + GraphicsDepth()
            Print " " + (GraphicsBuffer() = FrontBuffer()) + (GraphicsBuffer() = BackBuffer())
        End Function
        Show
        Graphics 320, 200, 16, 1 : Show
        Graphics3D 64, 48, 16, 2 : Show
        EndGraphics : Show
    """) == ["400 300 32 10", "320 200 16 10", "64 48 32 01", "400 300 32 10"]


def test_every_listed_mode_exists(blitz):
    *modes, rest = blitz.lines("""
        SetGfxDriver CountGfxDrivers()
        For i = 1 To CountGfxModes3D()
            w = GfxModeWidth(i) : h = GfxModeHeight(i) : d = GfxModeDepth(i)
            Print w + " " + h + " " + d + " " + (GfxMode3DExists(w, h, d) And GfxMode3D(i))
        Next
        Print Windowed3D() + " " + GfxModeExists(320, 240, 16) + " " + GfxModeExists(9999, 9, 32)
    """)
    assert {"640 480 16 1", "800 600 32 1"} <= set(modes)
    assert all(mode.endswith(" 1") for mode in modes)
    assert rest == "1 1 0"


def test_there_is_one_driver_which_never_loses_its_buffers(blitz):
    assert blitz.lines("""
        Graphics 64, 48, 0, 1
        Print CountGfxDrivers() + " " + GfxDriver3D(1) + (CountGfxModes() = CountGfxModes3D())
        WritePixel 0, 0, 77 : BufferDirty FrontBuffer()
        Print GraphicsLost() + " " + (ReadPixel(0, 0) And 255)
        Repeat : beam = ScanLine() : Until beam > 23
        Repeat : Until ScanLine() < 24
        Print beam < 48
    """) == ["1 11", "0 77", "1"]


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("Graphics 0, 480", "Graphics: a screen has 1 to 16384 pixels a side"),
        ("Graphics3D 640, 480, 0, 5", "Graphics3D: the mode must be"),
    ],
)
def test_errors(blitz, source, message):
    assert message in blitz.error(source)


@pytest.mark.parametrize("mode", [1, 2])
def test_the_screen_shows_what_was_flipped_and_frames_add_up(blitz, mode):
    source = f"""
        Graphics 8, 1, 0, {mode}
        SetBuffer BackBuffer() : Color 255, 0, 0
        For x = 0 To 2 : Plot x, 0 : Flip : Next
        Plot 3, 0
    """
    assert blitz.picture(source)[0, :4].tolist() == [RED, RED, RED, BLACK]


@pytest.mark.parametrize("mode", [1, 2])
def test_the_front_buffer_shows_without_flip_and_survives_it(blitz, mode):
    source = f"""
        Graphics 8, 1, 0, {mode}
        WritePixelFast 0, 0, $FF0000 : Flip : WritePixelFast 1, 0, $FF00
        SetBuffer BackBuffer() : Plot 2, 0
    """
    assert blitz.picture(source)[0, :3].tolist() == [RED, GREEN, BLACK]


def test_only_a_full_screen_has_two_pictures(blitz):
    assert blitz.lines("""
        For mode = 1 To 2
            Graphics 8, 8, 0, mode
            WritePixel 0, 0, 5, BackBuffer()
            seen$ = seen + (ReadPixel(0, 0, FrontBuffer()) And 255)
        Next
        Print seen
    """) == ["05"]


@pytest.mark.parametrize("mode", [1, 2])
def test_flipping_3d_with_2d_on_top(blitz, mode):
    source = f"""
        Graphics3D 8, 8, 0, {mode}
        CameraClsColor CreateCamera(), 0, 255, 0 : Color 255, 0, 0
        For x = 0 To 7 : RenderWorld : Plot 3, 0 : Plot x, 0 : Flip : Next
    """
    assert blitz.picture(source, frames=3)[0, :4].tolist() == [GREEN, GREEN, RED, RED]


def test_headless_2d_needs_no_graphics_driver_and_never_waits(blitz, monkeypatch):
    monkeypatch.setenv("VK_ICD_FILENAMES", "/nonexistent")
    source = """
        Graphics 64, 16 : Text 0, 0, "Hello"
        Print WaitKey() + WaitMouse() + WaitJoy()
        For i = 1 To 100000 : VWait : Next
        Repeat : Flip : Forever
    """
    assert blitz.picture(source, frames=10000).any()


def test_gamma(blitz):
    source = """
        Graphics 8, 1 : WritePixel 0, 0, $102030
        For i = 0 To 255 : SetGamma i, i, i, 255 - i, i * 100, i / 2 : Next
        If GammaRed(5) = 250 And GammaGreen(5) = 255 And GammaBlue(5) = 2 Then UpdateGamma
    """
    assert blitz.picture(source)[0, 0].tolist() == [239, 255, 24]


def test_without_a_display_there_is_a_note(blitz, monkeypatch):
    monkeypatch.delenv("DISPLAY", raising=False)
    monkeypatch.delenv("WAYLAND_DISPLAY", raising=False)
    process = blitz.run("Graphics 8, 8 : WaitKey : Graphics 8, 8 : Flip", headless=0)
    assert process.returncode == 0
    assert len(process.stderr.splitlines()) == process.stderr.count("headless") == 1


def test_a_program_that_is_stopped_leaves_its_screenshot(blitz):
    executable = blitz.build(
        """
        Graphics 8, 8 : WritePixel 0, 0, $FF0000
        Repeat : If Not KeyHit(1) Then DebugLog "waiting" : Delay 10
        Forever
    """,
        debug=True,
    )
    screenshot = blitz.folder / "stopped.png"
    environment = {**os.environ, "BLITZLLVM_HEADLESS": "1", "BLITZLLVM_SCREENSHOT": screenshot}
    with subprocess.Popen([executable], env=environment, stderr=subprocess.PIPE) as process:
        process.stderr.readline()
        process.terminate()
        assert process.wait(30) == -signal.SIGTERM
    assert read_picture(screenshot)[0, 0].tolist() == RED


def test_a_screenshot_that_cannot_be_saved_is_an_error(blitz):
    assert "cannot save the screenshot" in blitz.error("Graphics 8, 8", screenshot="no/such.png")
