"""SetWindowMode and ResizeGraphics keep everything, and a headless run has sensible answers."""

import numpy as np
import pytest
from PIL import Image

RED, GREEN, BLUE, BLACK = [255, 0, 0], [0, 255, 0], [0, 0, 255], [0, 0, 0]

WORLD = """
    Graphics3D {size}, 0, {mode}
    texture = CreateTexture(8, 8, 4097)
    SetBuffer TextureBuffer(texture) : ClsColor 0, 200, 90 : Cls : Rect 0, 0, 4, 4
    image = CreateImage(6, 6) : SetBuffer ImageBuffer(image) : ClsColor 250, 20, 20 : Cls
    back = BackBuffer() : SetBuffer back
    SetFont LoadFont("Arial", 20) : Color 255, 255, 0
    camera = CreateCamera(CreatePivot()) : MoveEntity camera, 0, 0, -4 : AmbientLight 200, 200, 200
    cube = CreateCube() : EntityTexture cube, texture : TurnEntity cube, 20, 30, 0
    RenderWorld : Rect 1, 1, 3, 3 : Flip : RenderWorld
    HideEntity camera : {change} : ShowEntity camera
    SetBuffer back : RenderWorld : DrawImage image, 70, 50 : Text 2, 2, "Hi" : Flip
"""


@pytest.mark.parametrize(
    ("size", "mode", "change"),
    [
        ("40, 30", 2, "ResizeGraphics 80, 60"),
        ("200, 70", 1, "ResizeGraphics 80, 60"),
        ("80, 60", 2, "SetWindowMode 1 : SetWindowMode 4"),
        ("50, 90", 1, "SetWindowMode 3 : ResizeGraphics 1, 1 : ResizeGraphics 80, 60"),
    ],
)
def test_the_picture_is_that_of_a_program_which_began_so(blitz, size, mode, change):
    expected = blitz.picture(WORLD.format(size="80, 60", mode=2, change="Cls"))
    assert len(np.unique(expected.reshape(-1, 3), axis=0)) >= 5
    found = blitz.picture(WORLD.format(size=size, mode=mode, change=change), debug=True)
    assert np.array_equal(found, expected)


@pytest.mark.parametrize("mode", [1, 2])
def test_what_fits_of_the_buffers_stays(blitz, mode):
    source = f"""
        Graphics3D 20, 20, 0, {mode}
        CameraClsColor CreateCamera(), 0, 0, 255 : RenderWorld : Color 255, 0, 0 : Plot 2, 3
        ResizeGraphics 30, 10
        Flip
    """
    picture = blitz.picture(source)
    assert picture.shape == (10, 30, 3)
    assert picture[[3, 9, 9], [2, 19, 20]].tolist() == [RED, BLUE, BLACK]


@pytest.mark.parametrize("mode", [1, 2])
def test_blending_goes_on_across_a_new_size(blitz, mode):
    picture = blitz.picture(f"""
        Graphics3D 20, 20, 0, {mode} : CreateCamera() : RenderWorld
        SetBlend 3 : Color 255, 0, 0 : Rect 0, 0, 99, 99
        ResizeGraphics 40, 30
        Color 0, 0, 255 : Rect 10, 0, 99, 99 : Flip
    """)
    assert picture[15, [9, 19, 39]].tolist() == [RED, [255, 0, 255], BLUE]


def test_the_origin_and_smaller_viewports_stay(blitz):
    picture = blitz.picture("""
        Graphics3D 20, 20, 0, 2
        CameraClsColor CreateCamera(), 0, 0, 255
        inset = CreateCamera() : CameraViewport inset, 0, 0, 5, 5 : CameraClsColor inset, 0, 255, 0
        EntityOrder inset, -1
        Viewport 10, 10, 5, 5 : Origin 12, 12
        ResizeGraphics 40, 40
        RenderWorld : Color 255, 0, 0 : Rect 0, 0, 99, 99 : Flip
    """)
    along_the_diagonal = picture[[4, 5, 11, 12, 14, 15, 39], [4, 5, 11, 12, 14, 15, 39]]
    assert along_the_diagonal.tolist() == [GREEN, BLUE, BLUE, RED, RED, BLUE, BLUE]


def test_a_locked_buffer_and_a_current_image_survive(blitz):
    source = """
        Graphics 8, 8, 0, 2 : back = BackBuffer()
        image = CreateImage(4, 4) : SetBuffer ImageBuffer(image)
        LockBuffer back : WritePixelFast 7, 7, $112233, back
        ResizeGraphics 300, 200
        WritePixelFast 299, 199, $445566, back
        Print Hex(ReadPixelFast(7, 7, back)) + " " + Hex(ReadPixelFast(299, 199, back))
        UnlockBuffer back
        Print GraphicsBuffer() = ImageBuffer(image)
    """
    assert blitz.lines(source, debug=True) == ["FF112233 FF445566", "1"]


def test_keys_stay_held_and_hit(blitz):
    source = """
        Graphics 8, 8, 0, 2 : Flip
        SetWindowMode 1 : ResizeGraphics 9, 9
        Print KeyDown(30) + " " + KeyHit(30) + " " + GetKey()
    """
    assert blitz.lines(source, keys="30@1-5") == ["1 1 97"]


def test_the_answers_of_a_headless_run(blitz):
    source = """
        Print GetWindowMode() + " " + WindowWidth() + " " + WindowHeight() + " " + InFocus()
        Graphics 64, 48, 0, 4 : Write GetWindowMode()
        For mode = 1 To 4 : SetWindowMode mode : Write GetWindowMode() : Next
        ResizeGraphics 70, 50 : Print " " + WindowWidth() + " " + WindowHeight()
        SetWindowDisplay 2
        Print CountDisplays() + " " + PrimaryDisplay() + " " + GetWindowDisplay()
        For d = 0 To 2
            Write DisplayName(d) + "," + DisplayWidth(d) + "," + DisplayHeight(d) + ","
            Print DisplayRefreshRate(d) + "," + DisplayScale(d)
        Next
        Print DesktopWidth() + " " + DesktopHeight() + " " + DPIScaleX() + " " + DPIScaleY()
        Write MouseLocked() : Write RawInputEnabled() : LockMouse : RawInput 5 : Graphics 8, 8
        Write MouseLocked() : Write RawInputEnabled() : UnlockMouse : RawInput 0
        Write MouseLocked() : Print RawInputEnabled()
    """
    assert blitz.lines(source) == [
        "2 400 300 1",
        "41234 70 50",
        "1 1 1",
        *(",0,0,0,0.0", "Headless,1920,1080,60,1.0", ",0,0,0,0.0"),
        "1920 1080 1.0 1.0",
        "001100",
    ]


def test_an_icon_may_be_any_picture_or_missing(blitz):
    for name in "icon.png", "icon.ico":
        Image.new("RGBA", (600, 40)).save(blitz.folder / name)
    source = 'Print AppIcon("ICON.png") + " " + AppIcon("icon.ico") + " " + AppIcon("none.png")'
    process = blitz.run(source, debug=True)
    assert process.stdout == "1 1 0\n"
    assert 'cannot load "none.png": there is no such file' in process.stderr


@pytest.mark.parametrize(
    ("source", "words"),
    [
        ("SetWindowMode 0", "SetWindowMode: the mode must be 1 (full screen), 2 (window), 3"),
        ("SetWindowMode 6", "or 4 (borderless), not 6"),
        ("ResizeGraphics 0, 9", "ResizeGraphics: a screen has 1 to 16384 pixels a side, not 0 x 9"),
    ],
)
def test_errors(blitz, source, words):
    assert words in blitz.error(source)
