"""With the pragma, what is set on an entity replaces what its surfaces have."""

import pytest

SOURCE = """
    {pragma}
    Graphics3D 8, 8 : camera = CreateCamera() : AmbientLight 0, 0, 0
    brush = CreateBrush(200, 100, 0) : BrushFX brush, 1 : BrushAlpha brush, 0.5
    cube = CreateCube() : PositionEntity cube, 0, 0, 3 : PaintMesh cube, brush : Show
    EntityAlpha cube, 1 : Show
    EntityColor cube, 0, 51, 255 : Show
    copy = CopyEntity(cube) : FreeEntity cube : Show
    EntityFX copy, 0 : Show
    BrushColor brush, 51, 255, 255 : PaintEntity copy, brush : Show
    Function Show() : RenderWorld : Print Right(Hex(ReadPixel(4, 4)), 6) : End Function
"""
COMBINED = [(100, 50, 0), (100, 50, 0), *[(0, 10, 0)] * 3, (10, 25, 0)]
REPLACED = [(100, 50, 0), (200, 100, 0), *[(0, 51, 255)] * 2, (0, 0, 0), (26, 128, 128)]


@pytest.mark.parametrize(
    ("pragma", "expected"), [("", COMBINED), (";#pragma entity-overrides", REPLACED)]
)
def test_colour_alpha_and_fx(blitz, pragma, expected):
    shown = [tuple(bytes.fromhex(line)) for line in blitz.lines(SOURCE.format(pragma=pragma))]
    assert shown == [pytest.approx(colour, abs=1) for colour in expected]
