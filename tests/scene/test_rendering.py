"""The screen is 64 x 64, so a unit at distance d from a new camera is 32 / d pixels."""

import numpy as np
import pytest

from scene.expected import BLACK, BLUE, GREEN, RED, WHITE, color_at, extent, near, source


@source("""
    camera = CreateCamera()
    Square(1, 2, 8) : Snap
    CameraZoom camera, 2 : Snap
    CameraViewport camera, 32, 0, 32, 48 : Cls : Snap
""")
def test_perspective_zoom_and_viewport(pictures):
    assert [extent(p) for p in pictures] == [(32, 20, 40, 28), (32, 8, 48, 24), (48, 12, 56, 20)]


@source("""
    camera = CreateCamera()
    CameraProjMode camera, 2 : CameraZoom camera, 0.125 : Square(4, 0, 2) : Square(-4, 0, 500)
    Snap : CameraRange camera, 2, 100 : MoveEntity camera, 0, 0, -1 : Snap
""")
def test_an_orthographic_view_is_as_wide_as_the_near_plane(pictures):
    assert [extent(p) for p in pictures] == [(12, 28, 52, 36), (38, 30, 42, 34)]


@source("""
    camera = CreateCamera()
    PositionEntity camera, 1, 0, 0 : CameraViewport camera, 10, 10, 200, 100
    CameraRange camera, 2, 50
    CameraProject camera, 3, 1, 4 : Show ProjectedX(), ProjectedY(), ProjectedZ()
    CameraProject camera, 3, 1, -4 : Show ProjectedX(), ProjectedY(), ProjectedZ()
    CameraProject camera, 3, 1, 51 : Show ProjectedZ()
    CameraProjMode camera, 2 : CameraProject camera, 2, 0.5, 40 : Show ProjectedX(), ProjectedY()
""")
def test_projecting_counts_from_the_viewports_corner(rows):
    assert rows == near((150, 25, 2), (0, 0, 0), [0], (150, 25))


@source("""
    camera = CreateCamera()
    cube = CreateCube() : pivot = CreatePivot(cube)
    For x = 9 To 13 Step 2
        PositionEntity cube, x + 0.5, 0, 10 : RenderWorld
        Show EntityInView(cube, camera), EntityInView(pivot, camera), TrisRendered()
    Next
    MeshCullBox cube, -5, 0, 0, 1, 1, 1 : RenderWorld : Show TrisRendered()
    PositionEntity cube, 0, 0, 1002 : RenderWorld : Show TrisRendered()
""")
def test_what_is_out_of_view_is_not_drawn(rows):
    assert rows == [[1, 1, 12], [1, 0, 12], [0, 0, 0], [12], [0]]


@source("""
    one = CreateCamera() : CameraClsColor one, 255, 0, 0
    two = CreateCamera() : CameraClsColor two, 0, 0, 255 : CameraViewport two, 0, 0, 16, 8
    Snap
    EntityOrder two, 1 : Snap
    CameraProjMode one, 0 : Cls : Snap
    HideEntity two : Cls : Snap
""")
def test_cameras_draw_in_order(pictures):
    assert [extent(p, BLUE) for p in pictures] == [(0, 0, 16, 8), None, (0, 0, 16, 8), None]
    assert [extent(p, RED) is not None for p in pictures] == [True, True, False, False]


@source("""
    camera = CreateCamera()
    Square(0, 0, 4, 255, 0, 0)
    over = CreateCamera() : PositionEntity over, 5000, 0, 0 : Square(5000, 0, 8, 0, 255, 0)
    CameraClsMode over, False, True : Snap
    CameraClsMode over, False, False : Snap
""")
def test_clear_modes_keep_colour_and_depth(pictures):
    assert [extent(p, RED) for p in pictures] == [(24, 24, 40, 40)] * 2
    assert [extent(p, GREEN) for p in pictures] == [(28, 28, 36, 36), None]


@source("""
    camera = CreateCamera()
    Square(0, 0, 4) : CameraFogColor camera, 0, 0, 200 : CameraFogRange camera, 2, 10
    CameraFogMode camera, 1 : Snap : CameraFogMode camera, 0 : Snap
""")
def test_fog_settings_reach_the_picture(pictures):
    assert [color_at(p, 32, 32) for p in pictures] == [(191, 191, 241), WHITE]


@source("""
    camera = CreateCamera()
    parent = CreatePivot() : e = Square(0, 0, 4) : EntityParent e, parent
    HideEntity parent : Snap : ShowEntity e : Snap : ShowEntity parent : Snap
    HideEntity e : CopyEntity(parent) : Snap
""")
def test_hiding_covers_descendants_and_copies_are_shown(pictures):
    assert [extent(p) is not None for p in pictures] == [False, False, True, True]


@source("""
    camera = CreateCamera()
    Square(0, 0, 4, 255, 0, 0) : far = Square(0, 0, 8, 0, 255, 0) : Snap
    EntityOrder far, -1 : Snap
    EntityOrder far, 1 : PositionEntity far, 0, 0, 2 : Snap
""")
def test_order_overrides_depth(pictures):
    assert [color_at(p, 32, 32) for p in pictures] == [RED, GREEN, RED]


@source("""
    camera = CreateCamera()
    e = Square(0, 0, 4) : PaintMesh e, CreateBrush(255, 0, 0)
    other = Square(0, 0, -4) : PaintMesh other, CreateBrush(0, 255, 0) : AddMesh other, e
    Snap : EntityOrder e, -1 : Snap : EntityOrder e, 0 : EntityAlpha e, 0.5 : Snap
""")
def test_a_meshs_first_surface_lies_on_top(pictures):
    assert [color_at(p, 32, 32) for p in pictures] == [RED, RED, (128, 64, 0)]


@source("""
    camera = CreateCamera()
    e = Square(0, 0, 4, 255, 128, 255) : b = CreateBrush(128, 255, 255) : BrushAlpha b, 0.5
    PaintMesh e, b : EntityAlpha e, 0.5 : Snap
    e = Square(0, 0, 2) : EntityFX e, 0 : b = CreateBrush() : BrushFX b, 1
    BrushTexture b, Quarters() : PaintMesh e, b : Snap
    t = CreateTexture(1, 1) : WritePixel 0, 0, $FF808080, TextureBuffer(t)
    EntityTexture e, t, 0, 1 : Snap
    EntityTexture e, t : EntityTexture e, t, 5, 1 : Snap
""")
def test_the_entitys_brush_lies_over_the_surfaces(pictures):
    colors = [color_at(p, 28, 28) for p in pictures]
    assert colors == [(32, 32, 64), RED, (128, 0, 0), (128, 128, 128)]


@source("""
    camera = CreateCamera()
    e = Square(0, 0, 0) : EntityAutoFade e, 4, 8
    For z = 3 To 9 Step 2 : PositionEntity e, 0, 0, z : Snap : Next
    Show TrisRendered()
""")
def test_auto_fade(pictures, rows):
    assert [p[32, 32, 0] for p in pictures] == pytest.approx([255, 191, 64, 0], abs=2)
    assert rows == [[0]]


@source("""
    camera = CreateCamera()
    e = Square(0, 0, 4) : EntityFX e, 0 : UpdateNormals e : AmbientLight 10, 20, 30 : Snap
    AmbientLight 0, 0, 0
    light = CreateLight() : LightColor light, 200, 100, 0 : TurnEntity light, 0, 60, 0 : Snap
    HideEntity light : Snap
    ScaleEntity e, 0.1, 0.1, 1 : light = CreateLight(2) : LightRange light, 2 : Snap
    FreeEntity light : light = CreateLight(3) : TurnEntity light, 0, 30, 0
    LightConeAngles light, 70, 80 : Snap
    LightConeAngles light, 40, 50 : Snap
""")
def test_light_settings_reach_the_picture(pictures):
    wanted = [(10, 20, 30), (100, 50, 0), BLACK, (127, 127, 127), WHITE, BLACK]
    assert [color_at(p, 32, 32) for p in pictures] == wanted


@source("""
    camera = CreateCamera()
    arm = CreatePivot() : e = Square(0, 0, 8) : EntityParent e, arm
    CaptureWorld : PositionEntity arm, 4, 0, 0 : ScaleEntity e, 5, 1, 1
    Snap 0 : Snap 0.25 : Snap 1
    PositionEntity arm, 0, 0, 0 : ScaleEntity e, 1, 1, 1 : RotateEntity arm, 0, -80, 0
    CaptureWorld : RotateEntity arm, 0, 80, 0 : Snap 0.5
    RotateEntity arm, 0, 0, 0 : CaptureWorld : PositionEntity camera, 4, 0, 0 : Snap 0.5
    EntityAlpha e, 0 : Snap 0.5
""")
def test_tweening_blends_poses_and_alpha(pictures):
    lefts_and_rights = [extent(p)[::2] for p in pictures[:5]]
    assert lefts_and_rights == [(28, 36), (28, 44), (28, 64), (28, 36), (20, 28)]
    assert color_at(pictures[5], 24, 32) == (127, 127, 127)


@source("""
    camera = CreateCamera()
    PositionEntity camera, 0, 1, 0 : mirror = CreateMirror()
    EntityTexture Square(2, 2, 8), Quarters()
    sprite = CreateSprite() : PositionEntity sprite, -2, 2, 8 : EntityColor sprite, 255, 0, 255
    Snap : Show TrisRendered()
""")
def test_a_mirror_shows_the_world_upside_down(pictures, rows):
    above, below = pictures[0][:36], pictures[0][36:]
    assert extent(above, RED) == (36, 24, 40, 28)
    assert (below[:12] == above[:-13:-1]).all()
    assert extent(below, (255, 0, 255)) == (20, 4, 28, 12)
    assert rows == [[8]]


@source("""
    camera = CreateCamera()
    PositionEntity camera, 0, 1, 0 : plane = CreatePlane() : EntityFX plane, 1 : Snap
    CameraRange camera, 1, 4 : Snap
    PositionEntity camera, 0, -1, 0 : Snap
    PositionEntity camera, 0, 0, 0 : RotateEntity plane, 0, 0, 90 : PositionEntity plane, 1, 0, 0
    copy = CopyEntity(plane) : FreeEntity plane : Snap
""")
def test_a_plane_reaches_the_far_range_and_has_one_side(pictures):
    assert [extent(p) for p in pictures] == [
        (0, 32, 64, 64),
        (0, 40, 64, 64),
        None,
        (40, 0, 64, 64),
    ]


@source("""
    camera = CreateCamera()
    PositionEntity camera, 100, 2, -7 : RotateEntity camera, 90, 0, 0
    plane = CreatePlane(4) : EntityFX plane, 1 : EntityTexture plane, Quarters()
    Snap : Show TrisRendered()
    CameraProjMode camera, 2 : CameraZoom camera, 0.5 : Snap
""")
def test_a_planes_texture_repeats_every_unit(pictures, rows):
    tile = np.array([[BLUE, WHITE], [RED, GREEN]])  # v grows with z, which is up the screen
    assert [p[4::8, 4::8].tolist() for p in pictures] == [np.tile(tile, (4, 4, 1)).tolist()] * 2
    assert rows == [[32]]


@source("""
    camera = CreateCamera()
    sprite = CreateSprite() : PositionEntity sprite, 0, 0, 8 : EntityTexture sprite, Quarters()
    ScaleEntity sprite, 3, 3, 3 : RotateEntity sprite, 40, 50, 60 : Snap
    ScaleSprite sprite, 4, 2 : Snap
    HandleSprite sprite, -1, -1 : Snap
    RotateSprite sprite, 90 : Snap
    CaptureWorld : ScaleSprite sprite, 2, 6 : Snap 0.5
""")
def test_a_sprite_has_its_own_scale_handle_and_angle(pictures):
    assert [extent(p, RED) for p in pictures] == [
        (28, 28, 32, 32), (16, 24, 32, 32), (32, 16, 48, 24), (16, 16, 24, 32), (0, 20, 16, 32),
    ]  # fmt: skip


@source("""
    camera = CreateCamera()
    sprite = CreateSprite() : EntityTexture sprite, Quarters() : ScaleSprite sprite, 2, 2
    CameraProjMode camera, 2 : CameraZoom camera, 0.25
    For mode = 1 To 4
        SpriteViewMode sprite, mode
        For turn = 0 To 1
            PositionEntity camera, 0, 0, 0 : RotateEntity camera, 60 * (1 - turn), 60, 90 * turn
            MoveEntity camera, 0, 0, -10 : Snap
        Next
    Next
""")
def test_sprite_view_modes(pictures):
    facing, fixed, unrolled, upright = (
        [extent(p, RED) for p in pictures[at : at + 2]] for at in range(0, 8, 2)
    )
    top_left, top_right = (16, 16, 32, 32), (32, 16, 48, 32)
    assert facing == [top_left, top_left]
    assert fixed[1] == (32, 24, 48, 32)
    assert unrolled == [top_left, top_right]
    assert upright == [(16, 24, 32, 32), top_right]


@source("""
    camera = CreateCamera()
    CameraClsColor camera, 0, 255, 0
    old = CreateTexture(64, 64) : SetBuffer TextureBuffer(old) : Snap
    target = CreateTexture(64, 64, 4096) : SetBuffer TextureBuffer(target)
    CameraClsColor camera, 0, 0, 255 : Snap
    Show ReadPixel(5, 5, TextureBuffer(old)) And $FFFFFF, ReadPixel(5, 5) And $FFFFFF
""")
def test_only_a_render_target_takes_the_back_buffers_place(pictures, rows):
    assert [color_at(p, 5, 5) for p in pictures] == [GREEN, GREEN]
    assert rows == [[0, 255]]


@source("""
    camera = CreateCamera()
    e = Square(0, 0, 4) : RotateEntity e, 0, 0, 20 : Snap
    Dither False : WBuffer True : HWMultiTex False : Snap
    WireFrame True : Snap : WireFrame False
    AntiAlias True : Snap : AntiAlias False
    Show HWTexUnits(), GfxDriverCaps3D(), Stats3D(99)
""")
def test_switches(pictures, rows):
    plain, unchanged, wires, smooth = pictures
    assert (plain == unchanged).all()
    assert 0 < wires.sum() < plain.sum() / 2
    assert len(np.unique(plain)) == 2 < len(np.unique(smooth))
    assert rows == [[8, 110, 0]]


@source("""
    camera = CreateCamera()
    nan# = Sqr(-1) : e = CreateCube() : t = CreateTerrain(8) : ModifyTerrain t, 3, 3, nan
    sprite = CreateSprite() : plane = CreatePlane() : mirror = CreateMirror()
    For i = 0 To 2
        bad# = nan : If i Then bad = 10.0 ^ 38 * (i - 1)
        ScaleEntity e, bad, bad, bad : ScaleEntity t, bad, bad, bad : ScaleSprite sprite, bad, bad
        ScaleEntity plane, bad, bad, bad : ScaleEntity mirror, bad, 1, 1 : RenderWorld bad
        CameraZoom camera, bad : CameraRange camera, bad, bad : y# = TerrainY(t, bad, bad, bad)
        CameraViewport camera, -2000000000, 0, 2147483647, 2147483647 : RenderWorld
    Next
    ClearWorld : CreateCamera() : Square(0, 0, 4) : Snap
""")
def test_extreme_numbers_do_no_lasting_harm(pictures):
    assert extent(pictures[0]) == (24, 24, 40, 40)
