"""TSS's commands on entities, pictures, fonts and sounds."""

import wave

import numpy as np
from PIL import Image, ImageFont

import systems


def test_what_entities_cameras_and_sounds_tell(blitz):
    with wave.open(str(blitz.folder / "beep.wav"), "wb") as beep:
        beep.setparams((1, 2, 8000, 0, "NONE", ""))
        beep.writeframes(bytes(64))
    source = """
        Graphics3D 8, 8, 0, 2
        a = CreatePivot() : ScaleEntity a, 2, 3, -4 : b = CreatePivot(a) : ScaleEntity b, 5, 6, 7
        For all = 0 To 1
            Print EntityScaleX(b, all) + " " + EntityScaleY(b, all) + " " + EntityScaleZ(b, all)
        Next
        PositionEntity b, 1, 1, 1 : Print EntityDistanceSquared(a, b)
        HideEntity a : Print EntityHidden(a) + " " + EntityHidden(b)
        c = CreateCamera() : CameraRange c, 2, 30 : CameraFogRange c, 4, 50
        Print GetCameraRangeNear(c) + " " + GetCameraRangeFar(c)
        Print GetCameraFogRangeNear(c) + " " + GetCameraFogRangeFar(c)
        s = LoadSound("beep.wav") : Write VerifySound(s) : FreeSound s : Print VerifySound(s)
    """
    expected = ["5.0 6.0 7.0", "10.0 18.0 -28.0", "29.0", "1 0", "2.0 30.0", "4.0 50.0", "10"]
    assert blitz.lines(source) == expected


def test_stretching_takes_the_nearest_pixel(blitz):
    pixels = np.random.default_rng(1).integers(1, 256, (4, 6, 3), np.uint8)
    pixels[1, 2] = 0
    picture = Image.fromarray(pixels)
    picture.save(blitz.folder / "p.png")
    screen = blitz.picture("""
        Graphics 64, 48, 0, 2 : ClsColor 9, 9, 9 : Cls : i = LoadImage("p.png")
        DrawBlockStretch i, -3, 0, 18, 12
        DrawImageStretch i, 20, 0, 18, 12
        CopyRectStretch -2, 0, 8, 4, 40, 0, 16, 8, ImageBuffer(i)
        CopyRectStretch 0, 0, 15, 12, 0, 14, 5, 4
        SetBlend 3 : DrawBlockStretch i, 0, 24, 24, 16
    """)
    tripled = np.asarray(picture.resize((18, 12), Image.Resampling.NEAREST))
    assert (screen[:12, :15] == tripled[:, 3:]).all()
    assert (screen[:12, 20:38] == np.where(tripled == 0, 9, tripled)).all()
    assert (screen[:8, 40:44] == 9).all()
    assert (screen[:8, 44:56] == pixels.repeat(2, 0).repeat(2, 1)).all()
    assert (screen[14:18, :5] == pixels[:, 1:]).all()
    drawn = np.argwhere((screen[20:] != 9).any(axis=2))
    assert (*drawn.min(axis=0), *drawn.max(axis=0)) == (4, 0, 19, 23)


def test_the_current_font_can_be_put_back(blitz):
    source = """
        Graphics 8, 8, 0, 2
        usual = CurrentFont() : large = LoadFont(FontPath("Arial"), 40) : SetFont large
        Print (CurrentFont() = large) + " " + FontHeight()
        SetFont usual : FreeFont usual : SetFont CurrentFont() : Print FontHeight()
        Print FontPath("No such face") + FileType(FontPath("Courier New"))
        Print FontPath("Arial")
    """
    *lines, path = blitz.lines(source)
    assert lines == ["1 40", "13", "1"]
    if not systems.on_windows():
        assert ImageFont.truetype(path).getname()[0] in ("Arial", "Liberation Sans")
