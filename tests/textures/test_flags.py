"""What each texture flag does to a picture file, as drawn and as read back."""

import numpy as np
from PIL import Image

from textures.gallery import BACKGROUND, Gallery
from textures.media import (
    BLACK,
    BLUE,
    CYAN,
    GREEN,
    MAGENTA,
    RED,
    WHITE,
    YELLOW,
    cells,
    checkers,
    encoded,
    plain_png,
    png,
    quarters,
)

gallery = Gallery()
case = gallery.case


def over_background(color, alpha):
    return np.array(color) * alpha / 255 + np.array(BACKGROUND) * (255 - alpha) / 255


def palette_with_hole():
    image = Image.new("P", (2, 1))
    image.putpalette([*RED, *GREEN])
    image.putpixel((1, 0), 1)
    return encoded(image, "PNG", transparency=1)


@case('Show LoadTexture("a.png")', a_png=png(quarters()))
def test_a_picture_is_drawn_upright(seen):
    seen.cells_are([[RED, GREEN], [BLUE, WHITE]])


@case('t = LoadTexture("a.png") : Show t : SayPixel t', a_png=plain_png((200, 100, 50, 64)))
def test_without_flag_2_a_picture_is_opaque(seen):
    seen.colors_are((200, 100, 50))
    assert seen.said == ["FFC86432"]


@case('t = LoadTexture("a.png", 2) : Show t : SayPixel t', a_png=plain_png((200, 100, 50, 64)))
def test_flag_2_uses_the_alpha_channel(seen):
    seen.colors_are(over_background((200, 100, 50), 64))
    assert seen.said == ["40C86432"]


@case('SayPixel LoadTexture("a.png", 2)', a_png=plain_png((20, 10, 5, 255)))
def test_an_alpha_channel_counts_even_if_it_is_solid(seen):
    assert seen.said == ["FF140A05"]


@case('t = LoadTexture("a.png", 2) : Show t : SayPixel t', a_png=plain_png((200, 100, 50)))
def test_flag_2_falls_back_on_brightness(seen):
    seen.colors_are(over_background((200, 100, 50), 116))
    assert seen.said == ["74C86432"]


@case('ClearTextureFilters : SayPixel LoadTexture("a.png", 2)', a_png=plain_png((200, 100, 50)))
def test_brightness_alpha_without_flag_1_is_white(seen):
    assert seen.said == ["74FFFFFF"]


@case('t = LoadTexture("a.png", 2) : SayPixel t : SayPixel t, 1', a_png=palette_with_hole())
def test_a_palette_with_a_hole_is_an_alpha_channel(seen):
    assert seen.said == ["FFFF0000", "0000FF00"]


@case(
    't = LoadTexture("a.png", 4 + 1024) : Show t : SayPixel t : SayPixel t, 1',
    a_png=png(cells([[(0, 0, 0, 255), (0, 0, 1, 0)]])),
)
def test_flag_4_cuts_out_pure_black_whatever_the_alpha(seen):
    seen.cells_are([[BACKGROUND, (0, 0, 1)]], within=0)
    assert seen.said == ["00000000", "FF000001"]


@case("""
    t = CreateTexture(2, 1, 4 + 1024)
    WritePixel 1, 0, $FFFF0000, TextureBuffer(t)
    Show t
    WritePixel 0, 0, $FF00FF00, TextureBuffer(t)
    WritePixel 1, 0, $00FF0000, TextureBuffer(t)
    Show t
""")
def test_flag_4_cuts_black_and_clear_texels_out_of_a_created_texture(seen):
    seen.cells_are([[BACKGROUND, RED]], [[GREEN, BACKGROUND]])


@case(
    """
    t = LoadTexture("a.png") : ScaleTexture t, 0.5, 0.5 : Show t
    ClearTextureFilters
    t = LoadTexture("a.png", 1 + 1024) : ScaleTexture t, 0.5, 0.5 : PositionTexture t, 0.003, 0.003
    Show t
    """,
    a_png=png(checkers(64)),
)
def test_flag_8_is_the_default_and_blurs_distant_surfaces(seen):
    blurred, sharp = seen.shots
    assert np.abs(blurred - 128).max() <= 1
    assert set(sharp.flat) <= {0, 255}


@case(
    't = LoadTexture("a.png") : ShowLevel t, 1 : ShowLevel t, 2 : ShowLevel t, 9',
    a_png=png(np.hstack([checkers(2, RED, GREEN), checkers(2, BLUE, BLACK)])),
)
def test_each_level_is_the_average_of_the_one_above(seen):
    seen.cells_are([[(128, 128, 0), (0, 0, 128)]], [[(64, 64, 64)]], [[(64, 64, 64)]])


@case(
    't = LoadTexture("a.png", 2) : ShowLevel t, 1',
    a_png=png(checkers(2, (200, 0, 0, 0), (200, 0, 0, 255))),
)
def test_alpha_is_averaged_too(seen):
    seen.colors_are(over_background((200, 0, 0), 128))


@case(
    """
    t = LoadTexture("a.png", 1 + 4096)
    ShowLevel t, 5
    SetBuffer TextureBuffer(t) : Color 0, 255, 0 : Rect 0, 0, 16, 32
    ShowLevel t, 5
    ShowLevel t, 0
    """,
    a_png=plain_png(RED, 32),
)
def test_drawing_makes_the_mip_maps_again(seen):
    seen.cells_are([[RED]], [[(128, 128, 0)]], [[GREEN, RED]])


@case(
    """
    t = CreateTexture(32, 32, 8)
    Show LoadTexture("a.png")
    CopyRect 0, 0, 32, 32, 0, 0, BackBuffer(), TextureBuffer(t)
    ShowLevel t, 5
    SayPixel t, 31, 0
    """,
    a_png=png(quarters()),
)
def test_copying_from_the_scene_makes_the_mip_maps_again(seen):
    seen.cells_are([[RED, GREEN], [BLUE, WHITE]], [[(128, 128, 128)]])
    assert seen.said == ["FF00FF00"]


@case(
    """
    For flags = 0 To 48 Step 16
        t = LoadTexture("a.png", 1024 + flags) : ScaleTexture t, 0.5, 0.5 : Show t
    Next
    """,
    a_png=png(quarters(2)),
)
def test_flags_16_and_32_clamp(seen):
    top, bottom = [RED, GREEN] * 2, [BLUE, WHITE] * 2
    top_clamped, bottom_clamped = [RED, *[GREEN] * 3], [BLUE, *[WHITE] * 3]
    seen.cells_are(
        [top, bottom] * 2,
        [top_clamped, bottom_clamped] * 2,
        [top, *[bottom] * 3],
        [top_clamped, *[bottom_clamped] * 3],
    )


@case(
    'Show LoadTexture("a.png", 48) : Show LoadTexture("a.png", 48 + 1024)',
    a_png=png(cells([[BLACK, WHITE]])),
)
def test_flag_1024_turns_smoothing_off(seen):
    smooth, sharp = (shot[0, :, 0] for shot in seen.shots)
    assert np.abs(smooth - np.clip((np.arange(32) - 7.5) / 16, 0, 1) * 255).max() <= 2
    assert list(sharp) == [0] * 16 + [255] * 16


@case(
    """
    HideEntity quad
    ball = CreateSphere(16) : PositionEntity ball, 0, 0, 5 : EntityFX ball, 1
    t = LoadTexture("a.png", 64) : EntityTexture ball, t
    Shot
    TurnEntity ball, 40, 100, 0 : ScaleTexture t, 0.1, 0.3
    Shot
    """,
    a_png=png(quarters()),
)
def test_a_sphere_map_uses_the_whole_picture_and_stays_put(seen):
    for shot in seen.shots:
        assert np.array_equal(shot[8:24:15, 8:24:15], [[RED, GREEN], [BLUE, WHITE]])


FACES = [RED, GREEN, BLUE, YELLOW, CYAN, MAGENTA]
LOOK_AT_EACH_FACE = """
    SetCubeMode t, 3
    EntityParent quad, camera
    RotateEntity camera, 0, 90, 0 : Show t
    RotateEntity camera, 0, 0, 0 : Show t
    RotateEntity camera, 0, -90, 0 : Show t
    RotateEntity camera, 0, 180, 0 : Show t
    RotateEntity camera, -90, 0, 0 : Show t
    RotateEntity camera, 90, 0, 0 : Show t
"""


@case(
    '\n    t = LoadTexture("a.png", 128) : Say TextureWidth(t) : Say TextureHeight(t)'
    + LOOK_AT_EACH_FACE,
    a_png=png(cells([FACES], 8)),
)
def test_a_cube_map_has_its_faces_in_the_order_of_set_cube_face(seen):
    seen.colors_are(*FACES)
    assert seen.numbers == [8, 8]


@case(
    '\n    t = LoadTexture("a.png", 128) : Say TextureWidth(t) : Say TextureHeight(t)'
    + LOOK_AT_EACH_FACE,
    a_png=png(cells([FACES], 8)[:5]),
)
def test_the_faces_of_a_cube_map_need_not_be_square(seen):
    seen.colors_are(*FACES)
    assert seen.numbers == [8, 5]


@case(
    """
    t = CreateTexture(8, 8, 128 + 4096)
    For face = 0 To 5
        SetCubeFace t, face : SetCubeFace t, 6
        SetBuffer TextureBuffer(t) : ClsColor face * 50, 0, 0 : Cls
    Next
    """
    + LOOK_AT_EACH_FACE
)
def test_set_cube_face_chooses_the_face_to_draw_on(seen):
    seen.colors_are(*((face * 50, 0, 0) for face in range(6)))


@case(
    """
    t = LoadTexture("a.png", 128 + 1024) : SayPixel t
    SetCubeMode t, 3 : EntityParent quad, camera
    RotateEntity camera, 0, 90, 0 : Show t
    RotateEntity camera, -90, 0, 0 : Show t
    """,
    a_png=png(np.hstack([quarters(2), cells([[CYAN]], 2), *[quarters(2)] * 4])),
)
def test_cube_faces_are_upright_and_the_forward_one_is_chosen_first(seen):
    seen.cells_are(*[[[RED, GREEN], [BLUE, WHITE]]] * 2)
    assert seen.said == ["FF00FFFF"]


@case(
    """
    t = LoadTexture("a.png", 128)
    surface = GetSurface(quad, 1)
    For corner = 0 To 3 : VertexNormal surface, corner, 0.6, 0, -0.8 : Next
    Show t
    SetCubeMode t, 2 : Show t
    EntityParent quad, camera : RotateEntity camera, 0, 90, 0
    SetCubeMode t, 2 : Show t
    SetCubeMode t, 2 + 4 : Show t
    """,
    a_png=png(cells([FACES], 16)),
)
def test_set_cube_mode_chooses_the_direction(seen):
    right, back = FACES[2], FACES[3]
    seen.colors_are(right, back, right, back)


@case(
    'Say LoadTexture("a.png", 128) : t = LoadTexture("a.png", 128 + 64) : Show t',
    a_png=png(quarters()),
)
def test_a_cube_map_needs_a_width_of_six_faces_unless_flag_64_makes_it_plain(seen):
    assert seen.numbers == [0]
    seen.cells_are([[RED, GREEN], [BLUE, WHITE]])


@case(
    """
    t = LoadTexture("a.png", 2048 + 4096) : Show t : SayPixel t
    SetBuffer TextureBuffer(t) : ClsColor 188, 188, 188 : Cls
    Show t : SayPixel t
    """,
    a_png=plain_png((128, 128, 128)),
)
def test_flag_2048_shows_128_as_55_and_keeps_the_bytes(seen):
    seen.colors_are((55, 55, 55), (128, 128, 128))
    assert seen.said == ["FF808080", "FFBCBCBC"]


@case('ShowLevel LoadTexture("a.png", 2048), 1', a_png=png(checkers(4)))
def test_flag_2048_averages_mip_maps_in_linear_values(seen):
    seen.colors_are((128, 128, 128))


@case('Show LoadTexture("a.png", 2 + 2048)', a_png=plain_png((255, 0, 0, 128)))
def test_flag_2048_leaves_alpha_alone(seen):
    seen.colors_are(over_background(RED, 128))


@case(
    """
    Show LoadTexture("a.png", 128 + 2048)
    t = CreateTexture(1, 1, 2048) : WritePixel 0, 0, $808080, TextureBuffer(t) : Show t
    """,
    a_png=plain_png((128, 128, 128), 6),
)
def test_flag_2048_passes_over_cube_maps_and_created_textures(seen):
    seen.colors_are((128, 128, 128), (128, 128, 128))


@case(
    """
    surface = GetSurface(quad, 1)
    For corner = 0 To 3 : VertexTexCoords surface, corner, 0.75, 0.25, 0, 1 : Next
    t = LoadTexture("a.png", 65536) : Show t
    TextureCoords t, 0 : Show t
    TextureCoords t, 1 : Show t
    """,
    a_png=png(quarters()),
)
def test_flag_65536_is_texture_coords(seen):
    seen.cells_are([[GREEN]], [[RED, GREEN], [BLUE, WHITE]], [[GREEN]])


@case(
    """
    TextureFilter "LEAF", 4 : TextureFilter ".png", 2048 : TextureFilter "other", 2
    t = LoadTexture("aLeaf.png", 1024) : Show t
    Graphics3D 32, 32, 0, 2
    SayPixel LoadTexture("aLeaf.png")
    """,
    aLeaf_png=png(cells([[BLACK, (128, 128, 128)]])),
)
def test_filter_rules_combine_ignore_case_and_end_with_the_graphics_mode(seen):
    seen.cells_are([[BACKGROUND, (55, 55, 55)]])
    assert seen.said == ["FF000000"]


@case('TextureFilter "", 4 : Show CreateTexture(4, 4)')
def test_filter_rules_pass_over_created_textures(seen):
    seen.colors_are(BLACK)


@case("""
    For flags = 0 To 12 Step 4
        t = CreateTexture(32, 32, flags + 1024 + 4096)
        EntityTexture quad, 0 : EntityColor quad, 255, 0, 0 : PositionEntity quad, 1, 0, 5
        CameraClsColor camera, 0, 0, 0
        SetBuffer TextureBuffer(t) : RenderWorld
        CameraClsColor camera, 0, 0, 100
        EntityColor quad, 255, 255, 255 : PositionEntity quad, 0, 0, 5 : Show t
    Next
""")
def test_render_world_draws_on_the_current_texture(seen):
    seen.cells_are(*[[[BLACK, RED]], [[BACKGROUND, RED]]] * 2)


@case(
    """
    t = CreateTexture(32, 32, 128 + 4096)
    HideEntity quad
    For face = 0 To 5
        CameraClsColor camera, face * 50, 0, 0 : SetCubeFace t, face
        If face And 1 Then SetBuffer TextureBuffer(t) Else SetBuffer BackBuffer()
        RenderWorld
        If (face And 1) = 0 Then CopyRect 0, 0, 32, 32, 0, 0, BackBuffer(), TextureBuffer(t)
    Next
    ShowEntity quad : SayPixel t
    """
    + LOOK_AT_EACH_FACE
)
def test_the_scene_can_be_drawn_or_copied_onto_cube_faces(seen):
    seen.colors_are(*((face * 50, 0, 0) for face in range(6)))
    assert seen.said == ["FFFA0000"]


@case(
    't = LoadTexture("a.png", 256 + 512) : Show t : SayPixel t : SayUsed',
    a_png=plain_png((201, 102, 53), 1),
)
def test_flags_256_and_512_change_no_texel(seen):
    seen.colors_are((201, 102, 53), within=0)
    assert seen.said == ["FFC96635", "4"]


def test_the_example_of_the_page(blitz, shared):
    picture = blitz.picture((shared / "spec/examples/LoadTexture.bb").read_text("latin-1"))
    solid, masked = (part.reshape(-1, 3) for part in np.hsplit(picture, [170]))
    for pixels in solid, masked:
        assert ((pixels[:, 0] > 100) & (pixels[:, 2] < 45)).sum() > 2000  # the discs
    assert (solid.max(axis=1) == 0).sum() > 1000
    assert (masked.max(axis=1) == 0).sum() == 0
