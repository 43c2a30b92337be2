"""When a DDS file stays compressed, told by AvailVidMem, and how it looks either way."""

import numpy as np

from textures.gallery import BACKGROUND, Gallery
from textures.media import (
    BC1,
    BC1_SRGB,
    BC2,
    BC3,
    BC4,
    BC5,
    BC6H,
    BC7,
    BLACK,
    BLUE,
    CYAN,
    GREEN,
    MAGENTA,
    RED,
    WHITE,
    YELLOW,
    bc1_block,
    chain_bytes,
    cube_dds,
    dds,
    plain_dds,
)

gallery = Gallery()
case = gallery.case
gpu_without_blocks = Gallery(
    patch="""
    from blitzrt.gpu import drivers
    drivers.FEATURES.remove("texture-compression-bc")
    """
)

LEVELS = [RED, GREEN, BLUE, YELLOW, CYAN, MAGENTA]
GREY = (132, 130, 132)  # the nearest to the middle that 5:6:5 has
FULL = chain_bytes(32, 32)
EACH_FORMAT = {f"f{kind}_dds": plain_dds(kind, *LEVELS) for kind in (BC1, BC2, BC3, BC7)}
SHOW_EACH_FORMAT = """
    For i = 0 To 3
        t = LoadTexture("f" + Mid("71747798", 2 * i + 1, 2) + ".dds") : SayUsed
        ShowLevel t, 0 : ShowLevel t, 1 : ShowLevel t, 5
        EntityTexture quad, 0 : FreeTexture t
    Next
"""


def halves(left, right):
    """Return a DXT1 file of 8 x 4 without mip maps."""
    return dds(b"DXT1", 8, 4, [bc1_block(left) + bc1_block(right)])


@case(SHOW_EACH_FORMAT, **EACH_FORMAT)
def test_stored_levels_are_used_as_they_are(seen):
    assert seen.numbers == [chain_bytes(32, 32, size) for size in (8, 16, 16, 16)]
    seen.colors_are(*[RED, GREEN, MAGENTA] * 4)


@gpu_without_blocks.case(SHOW_EACH_FORMAT, **EACH_FORMAT)
def test_a_gpu_without_the_format_gets_the_stored_levels_decoded(seen):
    assert seen.numbers == [FULL] * 4
    seen.colors_are(*[RED, GREEN, MAGENTA] * 4)


@case(
    'ClearTextureFilters : t = LoadTexture("a.dds") : SayUsed : ShowLevel t, 2',
    a_dds=plain_dds(BC1, *LEVELS),
)
def test_without_flag_8_only_the_biggest_picture_is_used(seen):
    assert seen.numbers == [32 * 32 / 2]
    seen.colors_are(RED)


@case('t = LoadTexture("a.dds") : SayUsed : ShowLevel t, 3', a_dds=halves(RED, BLUE))
def test_a_file_without_stored_levels_is_decoded_to_make_them(seen):
    assert seen.numbers == [chain_bytes(8, 4)]
    seen.colors_are((128, 0, 128))


@case(
    't = LoadTexture("a.dds") : SayUsed : ShowLevel t, 1 : ShowLevel t, 2 : ShowLevel t, 4',
    a_dds=dds(BC1, 16, 16, [bc1_block(GREEN) * 16, (bc1_block(RED) + bc1_block(BLUE)) * 2]),
)
def test_a_partial_chain_stays_compressed_and_is_completed(seen):
    assert seen.numbers == [chain_bytes(16, 16, 8)]
    seen.cells_are([[RED, BLUE]], [[RED, BLUE]], [[(128, 0, 128)]], within=4)


@case(
    't = LoadTexture("a.dds") : SayUsed : Say TextureWidth(t) : ShowLevel t, 1 : ShowLevel t, 4',
    a_dds=plain_dds(BC3, RED, GREEN, BLUE, size=(18, 7)),
)
def test_an_odd_size_is_decoded_with_its_stored_levels(seen):
    assert seen.numbers == [chain_bytes(18, 7), 18]
    seen.colors_are(GREEN, BLUE)


@case(
    't = LoadTexture("a.dds") : SayUsed : ShowLevel t, 1 : ShowLevel t, 4',
    a_dds=plain_dds(BC7, *LEVELS[:5], size=(20, 12)),
)
def test_small_levels_may_end_in_partial_blocks(seen):
    assert seen.numbers == [chain_bytes(20, 12, 16)]
    seen.colors_are(GREEN, CYAN)


@case(
    't = LoadTexture("a.dds") : SayUsed : ShowLevel t, 1',
    a_dds=dds(28, 2, 2, [bytes([*RED, 255] * 4), bytes([*GREEN, 255])]),
)
def test_stored_levels_of_an_uncompressed_file_are_not_read(seen):
    assert seen.numbers == [20]
    seen.colors_are(RED)


@case(
    'ClearTextureFilters : t = LoadTexture("a.dds", 4 + 1024) : SayUsed : Show t',
    a_dds=halves(BLACK, RED),
)
def test_flag_4_decodes(seen):
    assert seen.numbers == [8 * 4 * 4]
    seen.cells_are([[BACKGROUND, RED]])


@case(
    """
    ClearTextureFilters
    t = LoadTexture("a.dds", 3 + 1024) : SayUsed : Show t : SayPixel t
    t = LoadTexture("a.dds", 1 + 1024) : SayUsed : Show t : SayPixel t
    """,
    a_dds=halves(None, RED),
)
def test_see_through_dxt1_stays_compressed_and_needs_flag_2_to_show_it(seen):
    assert seen.said == ["16", "00000000", "32", "FF000000"]
    seen.cells_are([[BACKGROUND, RED]], [[BLACK, RED]])


@case(
    """
    t = LoadTexture("solid.dds", 2) : SayUsed : SayPixel t : FreeTexture t
    t = LoadTexture("clear.dds", 2) : SayUsed : SayPixel t
    """,
    solid_dds=plain_dds(BC3, *LEVELS),
    clear_dds=plain_dds(BC3, *LEVELS, alpha=254),
)
def test_flag_2_decodes_only_a_file_without_see_through_pixels(seen):
    assert seen.said == [str(FULL), "55FF0000", str(chain_bytes(32, 32, 16)), "FEFF0000"]


@case(
    't = LoadTexture("a.dds", 2048) : SayUsed : Show t : SayPixel t',
    a_dds=plain_dds(BC4, *[(128,)] * 6),
)
def test_bc4_stays_compressed_is_grey_and_is_not_converted(seen):
    assert seen.said == [str(chain_bytes(32, 32, 8)), "FF808080"]
    seen.colors_are((128, 128, 128))


@case(
    't = LoadTexture("a.dds", 2048) : SayUsed : Show t : SayUsed : ClearWorld : SayUsed',
    a_dds=plain_dds(BC5, *[(204, 128)] * 6),
)
def test_bc5_takes_the_full_memory_from_its_load_on_and_is_not_converted(seen):
    assert seen.numbers == [FULL, FULL, 0]
    seen.colors_are((204, 128, 127.5 + 127.5 * 0.8))


@case(
    """
    t = LoadTexture("a.dds", 2048) : EntityNormalMap quad, t
    EntityFX quad, 0 : AmbientLight 0, 0, 0 : CreateLight() : Shot : SayUsed
    Show t : SayUsed : EntityFX quad, 1 : Shot
    """,
    a_dds=plain_dds(BC5, *[(204, 128)] * 6),
)
def test_bc5_stays_compressed_as_a_normal_map_and_is_decoded_for_anything_else(seen):
    assert seen.numbers == [chain_bytes(32, 32, 16), FULL]
    color = np.array([204, 128, 127.5 + 127.5 * 0.8])
    seen.colors_are((0.8 * 255,) * 3, 0.8 * color, color)


@case(
    """
    EntityNormalMap quad, LoadTexture("a.dds") : EntityFX quad, 0 : AmbientLight 0, 0, 0
    TurnEntity CreateLight(), 0, -30, 0 : Shot : SayUsed
    """,
    a_dds=dds(b"BC5S", 4, 4, [bytes([256 - 76, 128]) + bytes(14)] * 3),
)
def test_so_does_signed_bc5(seen):
    assert seen.numbers == [3 * 16]
    seen.colors_are((255 * (0.6 * 0.5 + 0.8 * 0.866),) * 3)


@case(
    """
    t = LoadTexture("a.dds", 8192 + 128) : SayUsed : SetCubeMode t, 2 : Show t
    SetCubeFace t, 0 : WritePixel 7, 7, 0, TextureBuffer(t) : Shot : SayUsed
    For face = 0 To 5 : SetCubeFace t, face : SayPixel t : Next
    """,
    a_dds=cube_dds(BC1, *LEVELS),
)
def test_a_cube_file_stays_compressed_until_a_face_is_drawn_on(seen):
    left, forward, right, back, up, down = GREEN, CYAN, RED, MAGENTA, BLUE, YELLOW
    faces = [f"FF{bytes(color).hex().upper()}" for color in (left, forward, right, back, up, down)]
    assert seen.said == [str(6 * 4 * 8), str(6 * 64 * 4), *faces]
    seen.colors_are(back, back)


@case('Say LoadTexture("a.dds", 128)', a_dds=cube_dds(BC1, *LEVELS))
def test_flag_128_alone_wants_six_faces_side_by_side(seen):
    assert seen.said == ["0"]


@case(
    """
    t = LoadTexture("plain.dds", 2048) : SayUsed : Show t : SayPixel t
    Show LoadTexture("srgb.dds")
    """,
    plain_dds=plain_dds(BC1, *[GREY] * 6),
    srgb_dds=plain_dds(BC1_SRGB, *[GREY] * 6),
)
def test_the_flag_and_not_the_file_chooses_the_srgb_variant(seen):
    assert seen.said == [str(chain_bytes(32, 32, 8)), "FF848284"]
    seen.colors_are((59, 57, 59), GREY)


@case(
    """
    For i = 0 To 2
        t = LoadTexture("f" + Mid("747798", 2 * i + 1, 2) + ".dds", 2048) : SayUsed : Show t
        LockBuffer TextureBuffer(t) : Say ReadPixelFast(0, 0, TextureBuffer(t)) And 255
        UnlockBuffer TextureBuffer(t) : EntityTexture quad, 0 : FreeTexture t
    Next
    """,
    **{f"f{kind}_dds": plain_dds(kind, *[GREY] * 6) for kind in (BC2, BC3, BC7)},
)
def test_bc2_bc3_and_bc7_have_an_srgb_variant_too(seen):
    assert seen.numbers[::2] == [chain_bytes(32, 32, 16)] * 3
    assert np.abs(np.array(seen.numbers[1::2]) - GREY[2]).max() <= 1
    seen.colors_are(*[(59, 57, 59)] * 3)


@case(
    """
    t = LoadTexture("a.dds", 4096) : Show t
    LockBuffer TextureBuffer(t) : Say Hex(ReadPixelFast(1, 1, TextureBuffer(t)))
    UnlockBuffer TextureBuffer(t) : ShowLevel t, 1 : SayUsed
    SetBuffer TextureBuffer(t) : Color 255, 255, 255 : Rect 16, 0, 16, 32 : SayUsed
    ShowLevel t, 1
    """,
    a_dds=plain_dds(BC1, *LEVELS),
)
def test_drawing_and_not_reading_turns_a_texture_into_32_bits(seen):
    assert seen.said == ["FFFF0000", str(chain_bytes(32, 32, 8)), str(FULL)]
    seen.cells_are([[RED]], [[GREEN]], [[RED, WHITE]])


@case(
    """
    t = LoadTexture("a.dds") : Shot
    CopyRect 0, 0, 16, 32, 0, 0, BackBuffer(), TextureBuffer(t) : SayUsed : Show t
    """,
    a_dds=plain_dds(BC4, *[(99,)] * 6),
)
def test_copying_from_the_scene_turns_a_texture_into_32_bits(seen):
    assert seen.numbers == [FULL]
    seen.cells_are([[WHITE]], [[WHITE, (99, 99, 99)]])


HDR = (2.0, 0.5, 0.25)
HDR_FILES = {
    "blocks_dds": plain_dds(BC6H, *[HDR] * 6),
    "floats_dds": dds(2, 2, 2, [np.array([*HDR, 1] * 4, "<f4").tobytes()]),
}
SHOW_HDR_DIMMED = """
    Say LoadTexture("blocks.dds") + LoadTexture("floats.dds")
    EntityColor quad, 64, 255, 255
    t = LoadTexture("blocks.dds", 8192) : SayUsed : Show t
    EntityTexture quad, 0 : FreeTexture t
    t = LoadTexture("floats.dds", 8192) : SayUsed : ShowLevel t, 1 : SayPixel t
    WritePixel 0, 0, $FF8040, TextureBuffer(t) : SayUsed : Show t
"""


@case(SHOW_HDR_DIMMED, **HDR_FILES)
def test_flag_8192_keeps_values_above_1_until_the_texture_is_drawn_on(seen):
    assert seen.said == ["0", str(chain_bytes(32, 32, 16)), "40", "FFFF8040", "20"]
    seen.colors_are((128, 128, 64), (128, 128, 64), (64, 128, 64), within=3)


@gpu_without_blocks.case(SHOW_HDR_DIMMED, **HDR_FILES)
def test_a_gpu_without_bc6h_gets_half_floats(seen):
    assert seen.said == ["0", str(2 * FULL), "40", "FFFF8040", "20"]
    seen.colors_are((128, 128, 64), (128, 128, 64), (64, 128, 64), within=3)
