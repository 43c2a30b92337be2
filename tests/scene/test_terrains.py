import numpy as np
import pytest
from PIL import Image

from scene.expected import BLACK, BLUE, GREEN, RED, WHITE, color_at, extent, near, source

SIZE = 64
HEIGHTS = np.random.default_rng(1).integers(0, 256, (SIZE, SIZE), np.uint8)  # [z, x]
FROM_ABOVE = """
    camera = CreateCamera() : CameraProjMode camera, 2 : CameraZoom camera, 2.0 / TerrainSize(t)
    PositionEntity camera, TerrainSize(t) / 2, 50, TerrainSize(t) / 2
    RotateEntity camera, 90, 0, 0
"""
SHOW_PICKED_HEIGHTS = f"""
    EntityPickMode t, 2
    For z = 0 To {SIZE - 1} : For x = 0 To {SIZE - 1}
        If LinePick(x + 0.0001, 5, z + 0.0001, 0, -10, 0) Then Show PickedY() Else Show -1
    Next : Next
"""


def prepare(folder):
    channels = [HEIGHTS // 2, HEIGHTS, HEIGHTS // 3]
    Image.fromarray(np.dstack(channels)[::-1]).save(folder / "rough.png")


@source("""
    t = LoadTerrain("rough.png") : Show TerrainSize(t)
    Show TerrainHeight(t, 5, 9), TerrainHeight(t, 64, 3)
    Show TerrainHeight(t, 65, 3), TerrainHeight(t, 3, -1)
""")
def test_the_brightest_channel_is_the_height_and_the_top_is_far(rows):
    assert rows == near([SIZE], (HEIGHTS[9, 5] / 255, HEIGHTS[3, 0] / 255), (0, 0))


@source("""
    t = CreateTerrain(4) : ModifyTerrain t, 1, 2, 1 : ModifyTerrain t, 4, 1, 0.5, True
    ModifyTerrain t, 5, 5, 1
    Show TerrainHeight(t, 1, 2), TerrainHeight(t, 0, 1), TerrainHeight(t, 1, 1)
    ScaleEntity t, 10, 8, 10 : PositionEntity t, 100, 5, 0
    Show TerrainX(t, 115, 99, 22.5), TerrainY(t, 115, 99, 22.5), TerrainZ(t, 115, 99, 22.5)
    Show TerrainY(t, -500, 0, 0)
    RotateEntity t, 0, 0, 90 : Show TerrainX(t, 0, 15, 20), TerrainY(t, 0, 15, 20)
""")
def test_heights_are_bytes_and_blend_between_points(rows):
    assert rows == near((1, 127 / 255, 0), (115, 5 + 8 * 0.5 * 0.75, 22.5), [5], (92, 15))


@source(f"""
    t = LoadTerrain("rough.png") : TerrainDetail t, 10
    {SHOW_PICKED_HEIGHTS}
""")
def test_picks_meet_the_ground_in_full_detail(rows):
    assert np.reshape(rows, (SIZE, SIZE)) == pytest.approx(HEIGHTS / 255, abs=2e-3)


@source(f"""
    t = CreateTerrain({SIZE}) : EntityPickMode t, 2
    For i = 0 To 39
        ModifyTerrain t, i * 8 Mod {SIZE} + i / 8, i * 13 Mod {SIZE}, 1 : LinePick 0, 5, 0, 0, -9, 0
    Next
    {SHOW_PICKED_HEIGHTS}
""")
def test_single_edits_reach_picks(rows):
    wanted = np.zeros((SIZE, SIZE))
    for i in range(40):
        wanted[i * 13 % SIZE, i * 8 % SIZE + i // 8] = 1
    assert np.reshape(rows, (SIZE, SIZE)) == pytest.approx(wanted, abs=2e-3)


@source("""
    t = CreateTerrain(8) : ScaleEntity t, 3, 10, 3 : EntityType t, 2
    For z = 2 To 6 : For x = 2 To 6 : ModifyTerrain t, x, z, 0.4 : Next : Next
    ball = CreatePivot() : PositionEntity ball, 12, 20, 13 : EntityRadius ball, 1.5
    EntityType ball, 1
    Collisions 1, 2, 2, 1 : PositionEntity ball, 12, -20, 13 : UpdateWorld
    ShowPlace ball : Show EntityCollided(ball, 2) = t, CollisionNY(ball, 1)
""")
def test_a_ball_lands_on_the_ground(rows):
    assert rows == near((12, 5.5, 13), (1, 1), within=0.01)


@source(f"""
    t = CreateTerrain(16)
    {FROM_ABOVE}
    texture = Quarters() : ScaleTexture texture, 16, 16 : EntityTexture t, texture : EntityFX t, 1
    Snap : Show TrisRendered()
""")
def test_a_texture_lies_the_same_way_up_as_the_height_map(pictures, rows):
    corners = [color_at(pictures[0], x, y) for y in (2, 61) for x in (2, 61)]
    assert corners == [RED, GREEN, BLUE, WHITE]
    assert rows == [[2]]


@source(f"""
    t = LoadTerrain("rough.png")
    {FROM_ABOVE}
    RenderWorld : Show TrisRendered()
    TerrainDetail t, 500 : RenderWorld : Show TrisRendered()
    TerrainDetail t, 100000 : RenderWorld : Show TrisRendered() : Show Stats3D(2)
""")
def test_detail_sets_the_number_of_triangles(rows):
    assert np.ravel(rows) == pytest.approx([2000, 500, 2 * SIZE**2, 2 * SIZE**2], rel=0.05)


@source("""
    t = LoadTerrain("rough.png") : ScaleEntity t, 1, 6, 1 : EntityFX t, 1 + 16
    camera = CreateCamera() : PositionEntity camera, 20, 15, 12 : CameraZoom camera, 3
    For i = 0 To 7
        RotateEntity camera, 50, -10 * i, 0 : TerrainDetail t, 20 + 30 * i, i And 1 : Snap
    Next
""")
def test_coarse_ground_has_no_cracks(pictures):
    assert [extent(p, BLACK) for p in pictures] == [None] * 8


@source(f"""
    t = CreateTerrain(8) : ScaleEntity t, 1, 8, 1 : AmbientLight 0, 0, 0
    For z = 0 To 7 : For x = 0 To 7 : ModifyTerrain t, x, z, x / 8.0 : Next : Next
    RotateEntity CreateLight(), 90, 0, 0
    {FROM_ABOVE}
    Snap : TerrainShading t, True : Snap
""")
def test_shading_shows_a_slope(pictures):
    assert [p[32, 32, 0] for p in pictures] == pytest.approx([255, 255 * 0.5**0.5], abs=4)
