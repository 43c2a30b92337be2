"""Pixel commands and CopyRect."""

import numpy as np
import pytest
from numpy.testing import assert_array_equal

NUMBERED = "For y = 0 To 23 : For x = 0 To 31 : WritePixelFast x, y, y * 256 + x : Next : Next\n"
NUMBERS = np.add.outer(np.arange(24) * 256, np.arange(32))


def test_only_the_slow_commands_mind_origin_and_viewport(blitz):
    assert blitz.lines("""
        image = CreateImage(8, 8) : MaskImage image, 1, 2, 3 : SetBuffer ImageBuffer(image)
        Origin 2, 2 : Viewport 0, 0, 4, 4
        WritePixel 1, 1, $112233 : WritePixel 2, 2, $445566 : WritePixelFast 6, 6, $778899
        Print Hex(ReadPixelFast(3, 3)) : Print Hex(ReadPixelFast(4, 4))
        Print Hex(ReadPixelFast(6, 6)) : Print Hex(ReadPixel(1, 1)) : Print Hex(ReadPixel(4, 4))
        CopyPixel 1, 1, 0, 0, 0 : Print Hex(ReadPixelFast(2, 2))
        CopyPixelFast 6, 6, 0, 9, 9, BackBuffer() : Print Hex(ReadPixel(9, 9, BackBuffer()))
    """) == ["FF112233", "FF000000", "FF778899", "FF112233", "FF010203", "FF112233", "FF778899"]


@pytest.mark.parametrize("debug", [False, True])
def test_fast_commands_stay_inside_the_buffer(draw, debug):
    (picture,) = draw(
        """
        LockBuffer : WritePixelFast 0, 0, 7
        WritePixelFast 32, 0, 1 : WritePixelFast -1, 1, 1 : WritePixelFast 0, 24, 1
        WritePixelFast 0, -2147483647, 1
        CopyPixelFast 0, 0, 0, 32, 0 : CopyPixelFast -1, 0, 0, 1, 1
        If ReadPixelFast(32, 0) Or ReadPixelFast(0, -1) Then WritePixel 5, 5, 1
    """,
        debug=debug,
    )
    assert picture.sum() == picture[0, 0] == 7


def test_lines_are_the_only_shapes_drawn_on_a_locked_buffer(draw):
    (picture,) = draw("""
        Cls : Plot 0, 20
        LockBuffer : Plot 1, 1 : Rect 2, 2, 4, 4 : Oval 8, 8, 6, 6 : Line 0, 20, 1, 20
        UnlockBuffer : Plot 3, 22
    """)
    assert np.argwhere(picture).tolist() == [[20, 0], [20, 1], [22, 3]]


@pytest.mark.parametrize(
    ("statement", "message"),
    [
        (
            "UnlockBuffer : WritePixelFast 0, 0, 1",
            "error: WritePixelFast: the buffer is not locked",
        ),
        ("UnlockBuffer : ReadPixelFast 0, 0", "error: ReadPixelFast: the buffer is not locked"),
        ("CopyPixelFast 0, 0, 0, 0, 0, other", "error: CopyPixelFast: the buffer is not locked"),
        ("Plot 0, 0", "warning: Plot: the buffer is locked"),
        ("Oval 0, 0, 2, 2", "warning: Oval: the buffer is locked"),
    ],
)
def test_a_debug_build_checks_locks(blitz, statement, message):
    source = f"""
        SetBuffer ImageBuffer(CreateImage(2, 2)) : other = ImageBuffer(CreateImage(2, 2))
        UnlockBuffer : Plot 0, 0 : LockBuffer : LockBuffer : UnlockBuffer
        WritePixelFast 0, 0, ReadPixelFast(1, 1) : Line 0, 0, 1, 1
        {statement}
    """
    assert f"program.bb:4: {message}" in blitz.run(source, debug=True).stderr


def test_fast_commands_follow_the_buffer_as_it_changes(blitz):
    assert blitz.lines("""
        a = CreateImage(4, 4) : b = CreateImage(4, 4) : TFormFilter False
        SetBuffer ImageBuffer(a) : WritePixelFast 1, 1, 1
        SetBuffer ImageBuffer(b) : WritePixelFast 1, 1, 2
        buffer = ImageBuffer(a)
        Print ReadPixelFast(1, 1, buffer) And 255
        ScaleImage a, 4, 4
        Print ReadPixelFast(1, 1, buffer) And 255 : Print ReadPixelFast(7, 7, buffer) And 255
        Print ReadPixelFast(1, 1) And 255
        FreeImage b
        Print GraphicsBuffer() = FrontBuffer() : Print ReadPixelFast(1, 1) And 255
    """) == ["1", "0", "1", "2", "1", "0"]


def test_copy_rect_within_a_buffer_may_overlap(draw):
    shifts = [(3, 2), (-3, -2), (5, 0), (-5, 0)]
    scenes = (f"{NUMBERED}CopyRect 6, 6, 20, 10, {6 + x}, {6 + y}" for x, y in shifts)
    for picture, (x, y) in zip(draw(*scenes), shifts, strict=True):
        expected = NUMBERS.copy()
        expected[6 + y : 16 + y, 6 + x : 26 + x] = NUMBERS[6:16, 6:26]
        assert_array_equal(picture, expected)


def test_copy_rect_is_clipped_by_source_and_viewport_and_moved_by_the_handle(draw):
    clipped, moved, extreme = draw(
        "Viewport 0, 0, 32, 4 : CopyRect -2, 20, 10, 10, 0, 1, source",
        "HandleImage image, 1, 2 : Origin 10, 10 : CopyRect 4, 4, 2, 2, 0, 0, source",
        "CopyRect -2147483647, 0, 2147483647, 9, 2147483647, 0, source",
        set_up=f"image = CreateImage(32, 24) : source = ImageBuffer(image)\n"
        f"SetBuffer source\n{NUMBERED}",
    )
    assert_array_equal(clipped[1:4, 2:10], NUMBERS[20:23, :8])
    assert np.count_nonzero(clipped) == 24
    assert_array_equal(moved[8:10, 9:11], NUMBERS[4:6, 4:6])
    assert not extreme.any()


@pytest.mark.parametrize(
    "statement",
    ["SetBuffer 0", "SetBuffer stale", "WritePixelFast 0, 0, 0, stale", "LockBuffer live"],
)
def test_a_bad_buffer_is_an_error_that_names_the_command(blitz, statement):
    error = blitz.error(f"""
        live = CreateImage(2, 2) : image = CreateImage(2, 2) : stale = ImageBuffer(image)
        WritePixelFast 0, 0, 0, stale : FreeImage image
        {statement}
    """)
    assert f"error: {statement.split()[0]}: " in error


def test_2d_mixes_with_3d_and_textures_in_either_order(blitz):
    assert blitz.lines("""
        Global results$
        Function See(x, y) : results = results + Hex(ReadPixelFast(x, y)) + " " : End Function
        Graphics3D 32, 32, 0, 2
        camera = CreateCamera() : CameraClsColor camera, 0, 0, 255
        CameraViewport camera, 0, 0, 32, 16
        WritePixelFast 1, 1, $FF0000 : WritePixelFast 1, 20, $FF0000
        RenderWorld
        WritePixelFast 2, 2, $00FF00 : Color 0, 0, 0 : Plot 3, 3
        See 1, 1 : See 1, 20 : See 2, 2 : See 3, 3
        RenderWorld
        See 2, 2

        sprite = CreateImage(16, 1) : WritePixel 1, 0, $FFFF00, ImageBuffer(sprite)
        texture = CreateTexture(16, 16, 1 + 4096)
        SetBuffer TextureBuffer(texture) : ClsColor 9, 8, 7 : Cls : DrawImage sprite, 0, 0
        See 0, 0 : See 1, 0
        SetBuffer BackBuffer()
        RenderWorld
        DrawImage sprite, 0, 0
        Flip
        See 0, 0 : See 1, 0
        Print results
    """)[0].split() == [
        *("FF0000FF", "FFFF0000", "FF00FF00", "FF000000", "FF0000FF"),
        *("FF090807", "FFFFFF00", "FF0000FF", "FFFFFF00"),
    ]


def test_a_debug_build_draws_only_on_render_targets(blitz):
    source = "Graphics3D 8, 8, 0, 2 : SetBuffer TextureBuffer(CreateTexture(4, 4)) : Print 1"
    assert "4096" in blitz.error(source, debug=True)
    assert blitz.lines(source) == ["1"]
