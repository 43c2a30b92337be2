"""Making, placing, blending and freeing textures."""

import numpy as np
import pytest

import systems
from textures.gallery import BACKGROUND, Gallery
from textures.media import (
    BC1,
    BLACK,
    BLUE,
    CYAN,
    GREEN,
    MAGENTA,
    RED,
    WHITE,
    YELLOW,
    animation,
    bc1_block,
    cells,
    checkers,
    dds,
    encoded,
    gltf,
    plain_png,
    png,
    quarters,
)

gallery = Gallery()
case = gallery.case
debug_build = Gallery(debug=True)

QUARTERS = png(quarters(2))
SHEET = png(cells([[RED, GREEN, BLUE], [YELLOW, CYAN, MAGENTA]], 4))


@case("""
    t = CreateTexture(30, 7, 0, 3)
    Say TextureWidth(t) : Say TextureHeight(t) : Say TextureFrames(t) : Say TextureName(t)
    Say TextureBuffer(t, 3) : Say TextureBuffer(t, -1) : SayPixel t, 29, 6, 2
    SetBuffer TextureBuffer(t, 1) : ClsColor 0, 255, 0 : Cls
    Show t, 0 : Show t, 1
""")
def test_a_created_texture_has_its_exact_size_and_black_frames(seen):
    assert seen.said == ["30", "7", "3", "", "0", "0", "FF000000"]
    seen.colors_are(BLACK, GREEN)


@case("""
    t = CreateTexture(2, 1, 2 + 1024 + 4096)
    WritePixel 0, 0, $00FF0000, TextureBuffer(t)
    SetBuffer TextureBuffer(t) : Color 10, 0, 0 : Plot 1, 0
    Show t : SayPixel t : SayPixel t, 1
""")
def test_written_alpha_is_kept_and_drawing_is_opaque(seen):
    seen.cells_are([[BACKGROUND, (10, 0, 0)]])
    assert seen.said == ["00FF0000", "FF0A0000"]


@case(
    """
    a = LoadTexture("a.png", 1024) : b = LoadTexture("a.png", 1024)
    WritePixel 0, 0, 0, TextureBuffer(a) : ScaleTexture a, 2, 2
    Show a : Show b
    """,
    a_png=QUARTERS,
)
def test_loading_a_file_twice_gives_separate_textures(seen):
    seen.cells_are([[BLACK]], [[RED, GREEN], [BLUE, WHITE]])


@case(
    r'CreateDir "sub" : Say TextureName(LoadTexture("SUB\..\mixed.PNG"))', Mixed_png=plain_png(RED)
)
def test_the_name_is_the_absolute_path_as_the_file_spells_it(seen):
    if systems.on_windows():  # which finds the file without telling how it is spelled
        assert seen.said == [f"Z:{seen.folder}/mixed.PNG"]
    else:
        assert seen.said == [str(seen.folder / "Mixed.png")]


@case(
    """
    Show LoadTexture("m.gltf") : Show LoadTexture("m.gltf#1") : Say LoadTexture("m.gltf#2")
    Show LoadTexture("real#1") : Say LoadTexture("b.png#0")
    """,
    m_gltf=gltf(plain_png(RED), "B.png"),
    b_png=plain_png(GREEN),
    **{"real#1": plain_png(BLUE)},
)
def test_a_gltf_file_gives_the_pictures_inside_it(seen):
    seen.colors_are(RED, GREEN, BLUE)
    assert seen.numbers == [0, 0]


@case(
    """
    t = LoadTexture("a.png", 1024)
    ScaleTexture t, 2, 1 : Show t
    ScaleTexture t, 0, 0 : PositionTexture t, 0.25, 0 : Show t
    PositionTexture t, 0, 0 : RotateTexture t, 90 : Show t
    """,
    a_png=QUARTERS,
)
def test_transforms_move_the_picture_as_in_blitz3d(seen):
    seen.cells_are(
        [[RED], [BLUE]],
        [[GREEN, RED, RED, GREEN], [WHITE, BLUE, BLUE, WHITE]],
        [[GREEN, WHITE], [RED, BLUE]],
    )


@case(
    """
    EntityTexture quad, LoadTexture("below.png")
    t = LoadTexture("above.png", 2) : EntityTexture quad, t, 0, 7
    For mode = 0 To 5 : TextureBlend t, mode : Shot : Next
    """,
    below_png=plain_png((200, 160, 40)),
    above_png=plain_png((160, 220, 100, 64)),
)
def test_each_blend_mode(seen):
    below, above = np.array([200, 160, 40]), np.array([160, 220, 100])
    dot3 = 4 * np.dot(below - 127.5, above - 127.5) / 255
    seen.colors_are(
        below,
        below + (above - below) * 64 / 255,
        below * above / 255,
        np.minimum(below + above, 255),
        [dot3] * 3,
        np.minimum(2 * below * above / 255, 255),
    )


@case("""
    EntityColor quad, 0, 0, 0
    For layer = 0 To 7
        t = CreateTexture(1, 1) : WritePixel 0, 0, 1 Shl layer, TextureBuffer(t)
        TextureBlend t, 3 : EntityTexture quad, t, 0, layer
    Next
    Shot
""")
def test_all_eight_layers_count(seen):
    seen.colors_are(BLUE, within=0)


@case(
    """
    t = LoadAnimTexture("a.png", 1, 4, 4, 2, 3)
    Say TextureFrames(t) : Say TextureWidth(t) : Say TextureFrameDelay(t, 0)
    Show t, 0 : Show t, 1 : Show t, 2
    Say LoadAnimTexture("a.png", 1, 4, 4, 2, 5) : Say LoadAnimTexture("a.png", 1, 13, 4, 0, 1)
    Say TextureWidth(LoadAnimTexture("a.png", 1, 4, 4, 0, 0))
    Say TextureWidth(LoadAnimTexture("a.png", 1, 0, 0, 0, 2))
    """,
    a_png=SHEET,
)
def test_a_sheet_is_cut_row_by_row_into_frames_that_do_not_bleed(seen):
    assert seen.numbers == [3, 4, 0, 0, 0, 12, 12]
    seen.colors_are(BLUE, YELLOW, CYAN)


@case(
    't = LoadAnimTexture("a.dds", 1, 4, 4, 0, 2) : Show t, 1',
    a_dds=dds(BC1, 8, 4, [bc1_block(RED) + bc1_block(GREEN)]),
)
def test_a_compressed_sheet_is_cut_too(seen):
    seen.colors_are(GREEN)


@case(
    """
    t = LoadAnimTexture("a.gif", 1, 0, 0, 0, 0) : Say TextureFrames(t)
    For frame = 0 To 3 : Say TextureFrameDelay(t, frame) : Next
    Show t, 2
    t = LoadAnimTexture("a.webp", 1, 0, 0, 1, 1) : Say TextureFrames(t)
    Say TextureFrameDelay(t, 0) : Show t
    Show LoadAnimTexture("a.avif", 1, 0, 0, 1, 0), 1
    Say LoadAnimTexture("a.gif", 1, 0, 0, 2, 2)
    Say TextureFrames(LoadAnimTexture("a.png", 1, 0, 0, 0, 0))
    """,
    a_gif=animation("GIF", [RED, GREEN, BLUE], [50, 0, 250]),
    a_webp=animation("WEBP", [RED, GREEN, BLUE], [50, 70, 90], lossless=True),
    a_avif=animation("AVIF", [RED, GREEN, BLUE], [50, 70, 90], quality=100),
    a_png=animation("PNG", [RED, GREEN], [50, 50]),
)
def test_a_size_of_0_loads_an_animation(seen):
    assert seen.numbers == [3, 50, 100, 250, 0, 1, 70, 0, 1]
    seen.colors_are(BLUE, GREEN, BLUE, within=3)


@case(
    """
    atlas = LoadAtlas("a.png") : SayUsed
    tile = AtlasTexture(atlas, 4, 4, 4, 4) : wide = AtlasTexture(atlas, 0, 0, 8, 4)
    Say TextureWidth(wide) : Say TextureBuffer(tile) : Say SaveTexture(tile, "tile.png")
    Say AtlasTexture(atlas, 9, 0, 4, 4) + AtlasTexture(atlas, -1, 0, 4, 4)
    Say AtlasTexture(atlas, 0, 0, 0, 4)
    FreeTexture atlas : FreeTexture wide
    Show tile
    EntityTexture quad, 0 : FreeTexture tile : SayUsed
    """,
    a_png=SHEET,
)
def test_a_tile_shows_its_rectangle_alone_and_keeps_the_atlas_alive(seen):
    assert seen.numbers == [12 * 8 * 4, 8, 0, 0, 0, 0, 0]
    seen.colors_are(CYAN)


@case(
    """
    tile = AtlasTexture(LoadAtlas("a.png", 1024), 4, 0, 4, 4)
    ScaleTexture tile, 0.25, 0.5 : Show tile
    """,
    a_png=SHEET,
)
def test_a_tile_reaches_its_neighbours_rather_than_repeating(seen):
    seen.cells_are([[GREEN, BLUE, BLUE, BLUE], [CYAN, MAGENTA, MAGENTA, MAGENTA]])


@case('atlas = LoadAtlas("a.png", 1, 5) : SayUsed', a_png=png(checkers(32)))
def test_the_gutter_limits_the_mip_levels(seen):
    assert seen.numbers == [4 * (32 * 32 + 16 * 16 + 8 * 8)]


@case(
    """
    brush = LoadBrush("a.png", 1024, 2, 1) : BrushFX brush, 1 : PaintEntity quad, brush : Shot
    t = GetBrushTexture(brush) : Say TextureWidth(t) : ScaleTexture t, 1, 2 : FreeTexture t : Shot
    t = GetBrushTexture(brush, 1) : Say TextureName(t) : Say TextureWidth(t) : Show t
    FreeTexture t
    Say LoadBrush("missing.png")
    """,
    a_png=QUARTERS,
)
def test_a_loaded_brush_and_its_textures(seen):
    seen.cells_are([[RED], [BLUE]], [[RED, GREEN]], [[WHITE]])
    assert seen.said == ["2", "", "0", "0"]


@case(
    """
    HideEntity quad
    For flags = 0 To 4 Step 2
        sprite = LoadSprite("a.png", flags + 1024, camera) : PositionEntity sprite, 0, 0, 5
        Shot : FreeEntity sprite
    Next
    Say LoadSprite("missing.png") : Say ActiveTextures()
    """,
    a_png=png(cells([[BLACK, RED]])),
)
def test_a_loaded_sprite_adds_blends_or_is_masked(seen):
    seen.cells_are([[BACKGROUND, (255, 0, 100)]], [[BACKGROUND, (85, 0, 67)]], [[BACKGROUND, RED]])
    assert seen.numbers == [0, 0]


@case(
    """
    t = LoadTexture("a.png") : EntityTexture quad, t : CreateTexture 1, 1
    FreeTexture t : FreeTexture t : FreeTexture 0 : Say TextureWidth(t) : Say ActiveTextures()
    Shot
    ClearWorld : Say ActiveTextures()
    """,
    a_png=plain_png(GREEN),
)
def test_a_freed_texture_lasts_while_it_is_shown(seen):
    assert seen.numbers == [0, 2, 0]
    seen.colors_are(GREEN)


@case("""
    t = CreateTexture(4, 4, 4096) : SetBuffer TextureBuffer(t) : FreeTexture t : Rect 0, 0, 9, 9
    Say GraphicsBuffer() = FrontBuffer()
""")
def test_freeing_the_current_buffer_is_harmless(seen):
    assert seen.numbers == [1]


@case(
    """
    t = LoadTexture("a.png", 16 + 32) : ScaleTexture t, 0.5, 0.5
    s = CreateSampler() : SetSamplerFilterMag s, 0 : SetTextureSampler t, s : Show t
    SetSamplerAddressModeU s, 1 : SetSamplerAddressModeV s, 2 : Shot
    SetSamplerAddressModeU s, 3 : SetSamplerBorderColor s, 0, 2, 1, 1 : Shot
    """,
    a_png=QUARTERS,
)
def test_a_sampler_overrides_the_flags_and_edits_reach_the_texture(seen):
    seen.cells_are(
        [[RED, GREEN] * 2, [BLUE, WHITE] * 2] * 2,
        [[RED, GREEN, GREEN, RED], *[[BLUE, WHITE, WHITE, BLUE]] * 3],
        [[RED, GREEN, CYAN, CYAN], *[[BLUE, WHITE, CYAN, CYAN]] * 3],
    )


@case(
    """
    t = LoadTexture("a.png")
    s = CreateSampler() : SetSamplerLodBias s, 2
    SetTextureSampler t, s : Show t
    SetSamplerLodMax s, 0 : Shot
    SetSamplerLodMin s, 1 : Shot
    SetTextureSampler t, 0 : Shot
    SetTextureSampler t, s : FreeSampler s : Shot
    """,
    a_png=png(checkers(32)),
)
def test_a_sampler_chooses_levels_until_it_is_taken_off_or_freed(seen):
    blurred, sharp = [[(128, 128, 128)]], checkers(32)
    seen.cells_are(blurred, sharp, blurred, sharp, sharp, within=2)


@case(
    """
    t = LoadTexture("a.png") : ScaleTexture t, 1, 0.125
    s = CreateSampler() : SetTextureSampler t, s : Show t
    SetSamplerAnisotropy s, 16 : Shot
    SetSamplerFilterMag s, 0 : Shot
    """,
    a_png=png(cells([[BLACK, WHITE] * 4] * 8, 4)),
)
def test_anisotropy_keeps_a_squeezed_picture_sharp_if_all_filters_are_linear(seen):
    plain, anisotropic, nearest = (np.ptp(shot) for shot in seen.shots)
    assert max(plain, nearest) <= 2
    assert anisotropic > 128


@case("""
    s = CreateSampler()
    Say GetSamplerFilterMin(s) : Say GetSamplerFilterMip(s) : Say GetSamplerAddressModeW(s)
    Say GetSamplerAnisotropy(s) : Say GetSamplerLodMax(s) : Say GetSamplerBorderColorA(s)
    SetSamplerAnisotropy s, 99 : Say GetSamplerAnisotropy(s)
    SetSamplerLodBias s, -0.5 : Say GetSamplerLodBias(s)
    SetSamplerBorderColor s, -1, 0.25, 7, 0
    Say GetSamplerBorderColorR(s) : Say GetSamplerBorderColorG(s) : Say GetSamplerBorderColorB(s)
    SetSamplerFilterMip s, 0 : Say GetSamplerFilterMip(s) : Say GetSamplerFilterMag(s)
    SetSamplerAddressModeU s, 3 : SetSamplerAddressModeV s, 2 : SetSamplerAddressModeW s, 1
    Say GetSamplerAddressModeU(s) : Say GetSamplerAddressModeV(s) : Say GetSamplerAddressModeW(s)
    SetSamplerLodMin s, 2.5 : Say GetSamplerLodMin(s)
""")
def test_getters_give_the_defaults_and_then_the_clamped_values(seen):
    assert seen.numbers == [1, 1, 0, 1, 1000, 1, 16, -0.5, 0, 0.25, 1, 0, 1, 3, 2, 1, 2.5]


BAD_FILES = {
    "empty_png": b"",
    "cut_png": png(np.random.default_rng(0).integers(0, 256, (64, 64, 3), np.uint8))[:5000],
    "cut_dds": dds(BC1, 64, 64, [bytes(100)]),
    "huge_dds": dds(BC1, 2**20, 4, [bytes(2**21)]),
    "zip_tif": encoded(quarters(), "TIFF", compression="tiff_adobe_deflate"),
    "targa_pic": encoded(quarters(), "TGA"),
}
LOAD_BAD_FILES = "\n".join(
    f'Say LoadTexture("{name.replace("_", ".")}")' for name in [*BAD_FILES, "none_png", "_", ""]
)


@case(LOAD_BAD_FILES, **BAD_FILES)
def test_a_bad_file_gives_0_and_a_release_build_says_nothing(seen):
    assert seen.numbers == [0] * 9
    assert seen.stderr == ""


@debug_build.case(LOAD_BAD_FILES, **BAD_FILES)
@pytest.mark.parametrize(
    ("file", "cause"),
    [
        ("empty.png", "not a picture"),
        ("cut.png", "cut short"),
        ("cut.dds", "cut short"),
        ("huge.dds", "16384"),
        ("zip.tif", "Deflate"),
        ("none.png", "no such file"),
    ],
)
def test_a_debug_build_says_why_a_load_gives_0(seen, file, cause):
    assert seen.numbers == [0] * 9
    assert any(f'"{file}"' in line and cause in line for line in seen.stderr.splitlines())


@debug_build.case("""
    t = CreateTexture(1, 1) : WritePixel 0, 0, $123456, TextureBuffer(t) : SayPixel t
    SetBuffer TextureBuffer(CreateTexture(1, 1, 4096))
""")
def test_pixel_commands_need_no_flag_in_a_debug_build(seen):
    assert seen.said == ["FF123456"]


@debug_build.case(
    """
    t = LoadTexture("a.png") : WritePixel 0, 0, $123456, TextureBuffer(t) : SayPixel t
    t = LoadTexture("a.png", 4096) : SetBuffer TextureBuffer(t) : Plot 0, 0 : SayPixel t
    """,
    a_png=QUARTERS,
)
def test_a_loaded_texture_needs_flag_4096_only_to_be_drawn_on(seen):
    assert seen.said == ["FF123456", "FFFFFFFF"]


@case('t = LoadTexture("a.png") : SetBuffer TextureBuffer(t) : Cls : Show t', a_png=QUARTERS)
def test_a_release_build_draws_without_flag_4096(seen):
    seen.colors_are(BLACK)


@pytest.mark.parametrize("texture", ["CreateTexture(4, 4)", 'LoadTexture("a.png")'])
def test_a_debug_build_stops_at_set_buffer_without_flag_4096(blitz, texture):
    (blitz.folder / "a.png").write_bytes(QUARTERS)
    source = f"Graphics3D 32, 32, 0, 2\nt = {texture}\nSetBuffer TextureBuffer(t)"
    first_line = blitz.error(source, debug=True).splitlines()[0]
    assert "program.bb:3: error:" in first_line
    assert "4096" in first_line


@pytest.mark.parametrize(
    ("statement", "debug", "words"),
    [
        ("CreateTexture 16384, 16384, 0, 9", False, "CreateTexture: a texture has at most"),
        ("CreateTexture 4, 4, 0, 65537", False, "frames"),
        ("ScaleTexture 0, 1, 1", False, "ScaleTexture"),
        ("TextureName 7", False, "TextureName"),
        ("FreeTexture 7", True, "FreeTexture"),
        ("TextureWidth 0", True, "TextureWidth"),
        ("AtlasTexture CreateTexture(4, 4), 0, 0, 1, 1", False, "not from LoadAtlas"),
        ('LoadAtlas "a.png", 64', False, "sphere map"),
        ("SetSamplerFilterMin CreateSampler(), 2", False, "0 to 1, not 2"),
        ("GetSamplerLodMin 0", False, "GetSamplerLodMin: sampler does not exist: its handle is 0"),
    ],
)
def test_misuse_is_an_error_in_words(blitz, statement, debug, words):
    assert words in blitz.error(statement, debug=debug)
