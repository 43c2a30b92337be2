"""The account of video memory, and what happens when it is full."""

from textures.gallery import Gallery
from textures.media import (
    BC1,
    BLUE,
    GREEN,
    RED,
    WHITE,
    cells,
    chain_bytes,
    plain_dds,
    plain_png,
    png,
    quarters,
)

one_megabyte = Gallery(texture_budget_mb=1)
case = one_megabyte.case
without_budget = Gallery(texture_budget_mb="")

FILL = "\n    filler = CreateTexture(512, 512)"


@case(
    """
    Say TotalVidMem() : Say AvailVidMem()
    a = LoadTexture("a.png") : SayUsed
    b = CreateTexture(10, 7, 0, 3) : SayUsed
    c = CreateTexture(4, 4, 128 + 8) : SayUsed
    EntityTexture quad, a
    FreeTexture a : FreeTexture b : FreeTexture c : SayUsed
    FreeEntity quad : SayUsed
    """,
    a_png=png(cells([[RED]], 30)[:9]),
)
def test_every_byte_is_counted_until_the_last_user_lets_go(seen):
    loaded, frames, cube = chain_bytes(30, 9), 10 * 7 * 4 * 3, 6 * 4 * 4 * 4
    assert seen.numbers[:2] == [2**20, 2**20]
    assert seen.numbers[2:] == [loaded, loaded + frames, loaded + frames + cube, loaded, 0]


@case(
    """
    a = LoadTexture("a.png") : b = LoadTexture("A.PNG", 1 + 16) : c = LoadTexture("a.png") : SayUsed
    sprite = LoadSprite("a.png") : SayUsed : FreeEntity sprite
    WritePixel 0, 0, $FF0000FF, TextureBuffer(a) : SayUsed
    SayPixel a : SayPixel b : Show b
    CameraClsColor camera, 0, 255, 0 : HideEntity quad : RenderWorld : ShowEntity quad
    CopyRect 0, 0, 16, 32, 0, 0, BackBuffer(), TextureBuffer(b) : SayUsed : Show b : Show c
    WritePixel 0, 0, $FF00FF00, TextureBuffer(c) : SayUsed
    d = LoadTexture("a.png") : SayUsed : SayPixel d
    FreeEntity quad : FreeTexture a : FreeTexture b : FreeTexture c : FreeTexture d : SayUsed
    """,
    a_png=plain_png(RED, 32),
)
def test_loads_of_one_file_share_its_texels_until_each_is_written_to(seen):
    one, two, three, four = (str(n * chain_bytes(32, 32)) for n in (1, 2, 3, 4))
    red, blue = "FFFF0000", "FF0000FF"
    assert seen.said == [one, one, two, blue, red, three, three, four, red, "0"]
    seen.cells_are([[RED]], [[GREEN, RED]], [[RED]])


@case(
    """
    AsyncLoading True
    a = LoadTexture("a.dds") : b = LoadTexture("a.dds") : c = LoadTexture("a.dds")
    FreeTexture a : SayUsed : FreeTexture b : Show c
    AsyncLoading False
    """,
    a_dds=plain_dds(BC1, RED, GREEN, BLUE, size=(4, 4)),
)
def test_shared_texels_outlive_the_texture_that_first_asked_for_them(seen):
    assert seen.numbers == [3 * 8]
    seen.colors_are(RED)


@case(
    """
    For shade = 1 To 9
        file = OpenFile("a.ppm") : SeekFile file, 11 : WriteByte file, shade : CloseFile file
        SayPixel LoadTexture("a.ppm")
    Next
    """,
    a_ppm=b"P6 1 1 255\n\0\0\0",
)
def test_a_file_that_has_changed_is_read_again(seen):
    assert seen.said == [f"FF0{shade}0000" for shade in range(1, 10)]


@case(
    FILL
    + """
    t = LoadTexture("a.png") : Say AvailVidMem()
    Show t : ShowLevel t, 5 : SayPixel t, 31
    Shot
    CopyRect 0, 0, 32, 16, 0, 0, BackBuffer(), TextureBuffer(t) : Show t
    FreeTexture filler : SayUsed
    """,
    a_png=png(quarters()),
)
def test_a_texture_past_the_budget_looks_the_same(seen):
    assert seen.said == ["0", "FF00FF00", "0"]
    whole, grey = [[RED, GREEN], [BLUE, WHITE]], (128, 128, 128)
    seen.cells_are(whole, [[grey]], whole, [[RED, GREEN], [BLUE, WHITE]])


@case(
    FILL + '\n    t = LoadTexture("a.dds") : ShowLevel t, 1 : SayPixel t : ShowLevel t, 1',
    a_dds=plain_dds(BC1, RED, GREEN),
)
def test_a_compressed_texture_in_system_memory_keeps_its_levels(seen):
    seen.colors_are(GREEN, GREEN)
    assert seen.said == ["FFFF0000"]


@case(
    """
    ClearTextureFilters
    t = LoadTexture("a.dds", 1 + 4096) : SayUsed
    SetBuffer TextureBuffer(t) : Color 0, 0, 255 : Rect 0, 0, 512, 1024 : SayUsed : Show t
    """,
    a_dds=plain_dds(BC1, RED, size=(1024, 1024)),
)
def test_a_texture_that_outgrows_the_budget_by_being_drawn_on_moves_out(seen):
    assert seen.numbers == [2**19, 0]
    seen.cells_are([[BLUE, RED]])


@case(FILL + "\n    CreateTexture 8, 8 : CreateTexture 8, 8")
def test_the_note_about_system_memory_comes_once(seen):
    assert seen.stderr.count("system memory") == 1


@case("t = CreateTexture(512, 512, 256) : Say AvailVidMem() : EndGraphics : Say TotalVidMem()")
def test_flag_256_may_take_the_last_byte_and_without_a_mode_there_is_no_memory(seen):
    assert seen.numbers == [0, 0]


def test_flag_256_stops_the_program_when_memory_is_full(blitz):
    (blitz.folder / "a.png").write_bytes(plain_png(RED, 512))
    source = 'Graphics3D 32, 32, 0, 2\nt = LoadTexture("a.png", 256)\nPrint "went on"'
    process = blitz.run(source, texture_budget_mb=1)
    assert (process.returncode, process.stdout) == (1, "")
    assert "out of video memory" in process.stderr


def test_the_64_bit_queries_see_past_2_gb(blitz):
    source = """
        Graphics3D 32, 32, 0, 2 : CreateTexture 512, 512
        Print TotalVidMem() : Print AvailVidMem()
        Print Int(TotalVidMem64() / 2^20) : Print Int(AvailVidMem64() / 2^20)
    """
    assert blitz.lines(source, texture_budget_mb=6000) == [str(2**31 - 1)] * 2 + ["6000", "5999"]


@without_budget.case("Say TotalVidMem() : CreateTexture 16, 16 : Say AvailVidMem()")
def test_without_a_budget_the_gpu_tells_its_size(seen):
    total, available = seen.numbers
    assert 2**27 < available <= total <= 2**31 - 1
