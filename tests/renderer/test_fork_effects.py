"""Bump maps, filtering and fog as MavLess and TSS have them, against Direct3D's formulas."""

import math

import pytest

from harness import Blitz

PRELUDE = """
Graphics3D 64, 64, 0, 2
Global camera = CreateCamera()

; Fills the view, 10 units away.
Function Wall()
    mesh = CreateMesh() : surface = CreateSurface(mesh)
    For i = 0 To 3
        x = (i = 1 Or i = 2) : y = (i > 1)
        AddVertex surface, 20 * x - 10, 10 - 20 * y, 10, x, y
    Next
    AddTriangle surface, 0, 1, 2 : AddTriangle surface, 0, 2, 3
    EntityFX mesh, 1
    Return mesh
End Function

; Red tells u, and green tells v.
Function Ramp()
    texture = CreateTexture(256, 256)
    For i = 0 To 65535
        WritePixel i And 255, i Shr 8, (i And 255) Shl 16 Or (i And $FF00), TextureBuffer(texture)
    Next
    Return texture
End Function

; Rows of four black and four white texels in turn.
Function Stripes()
    texture = CreateTexture(64, 64, 9)
    For i = 0 To 4095
        WritePixel i And 63, i Shr 6, $FFFFFF * (i Shr 8 And 1), TextureBuffer(texture)
    Next
    Return texture
End Function

Function Show(x = 32, y = 32)
    RenderWorld
    Print ReadPixel(x, y) And $FFFFFF
End Function
"""


def colours(blitz: Blitz, source, **options):
    return [list(int(line).to_bytes(3)) for line in blitz.lines(PRELUDE + source, **options)]


def test_a_bump_map_shifts_only_the_next_layer(blitz):
    unshifted, shifted, with_luminance, two_below, last = colours(
        blitz,
        """
        bump = CreateTexture(1, 1) : WritePixel 0, 0, $FF33CC, TextureBuffer(bump)
        TextureBlend bump, 6
        white = CreateTexture(1, 1) : WritePixel 0, 0, $FFFFFF, TextureBuffer(white)
        m = Wall() : EntityTexture m, bump : EntityTexture m, Ramp(), 0, 2
        Show
        TextureBumpEnvMat bump, 0, 0, 0.1 : TextureBumpEnvMat bump, 0, 1, -0.2
        TextureBumpEnvMat bump, 1, 0, 0.5 : TextureBumpEnvMat bump, 1, 1, -0.25
        Show
        TextureBumpEnvScale bump, 0.2 : TextureBumpEnvOffset bump, 0.1
        Show
        EntityTexture m, white, 0, 1
        Show
        EntityTexture m, 0 : EntityTexture m, bump, 0, 3
        Show
        """,
    )
    middle = 32.5 / 64 * 256 - 0.5
    red, green = 1, 0.2
    expected = [middle + 256 * (0.1 * red + 0.5 * green), middle - 256 * (0.2 * red + green / 4), 0]
    assert shifted == with_luminance == pytest.approx(expected, abs=1.5)
    assert unshifted == two_below == last == pytest.approx([middle, middle, 0], abs=1.5)


def test_a_bump_matrix_has_four_elements(blitz):
    source = "Graphics3D 8, 8 : TextureBumpEnvMat CreateTexture(1, 1), 2, 0, 1"
    assert "x and y must each be 0 or 1, not 2 and 0" in blitz.error(source)


def test_level_bias_and_anisotropy_reach_every_texture(blitz):
    seen = colours(
        blitz,
        """
        texture = Stripes() : EntityTexture Wall(), texture
        Show 32, 5
        TextureLodBias 3 : Show 32, 5
        ScaleTexture texture, 0.125, 1 : Show 32, 5
        TextureLodBias -3 : Show 32, 5
        TextureLodBias 0 : Show 32, 5
        TextureAnisotropic 16 : Show 32, 5
        TextureLodBias 3
        Graphics3D 64, 64, 0, 2 : camera = CreateCamera() : EntityTexture Wall(), Stripes()
        Show 32, 5
        """,
    )
    *greys, anisotropic, after_new_mode = (colour[0] for colour in seen)
    assert greys == pytest.approx([255, 128, 128, 255, 128], abs=2)
    assert anisotropic > 220
    assert after_new_mode == 255


FOG = """
Wall()
CameraFogMode camera, 3 : Show
CameraFogDensity camera, 0.07 : Show
CameraFogMode camera, 2 : Show
"""


def test_exponential_fog_must_be_asked_for(blitz):
    greys = [colour[0] for colour in colours(blitz, FOG)]
    assert greys == pytest.approx([255, 255 * math.exp(-0.49), 255], abs=1)


def test_the_tss_dialect_has_both_exponential_fogs_and_its_own_texture_flags(blitz):
    (blitz.folder / "blitz.toml").write_text('dialect = "tss"')
    srgb_elsewhere = """
    image = CreateImage(1, 1) : WritePixel 0, 0, $808080, ImageBuffer(image)
    SaveImage image, "grey.bmp"
    CameraFogMode camera, 0 : EntityTexture Wall(), LoadTexture("grey.bmp", 2048) : Show
    """
    greys = [colour[0] for colour in colours(blitz, FOG + srgb_elsewhere)]
    assert greys == pytest.approx([0, 255 * math.exp(-0.49), 255 * math.exp(-0.7), 128], abs=1)
