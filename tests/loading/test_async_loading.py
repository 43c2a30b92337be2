import random

import pytest
from PIL import Image

from harness import patched_host
from models.support import png

START = "Graphics3D 64, 64, 0, 2 : SetBuffer BackBuffer()\n"
LOADS = 'LoadTexture("0.png")', 'LoadImage("0.png")', 'LoadMesh("0.b3d")', 'LoadAnimMesh("0.b3d")'


def pending(*loads):
    return "".join(f"Write IsPending({load})\n" for load in loads) + 'Print ""\n'


def test_the_switch_and_what_stays_synchronous(blitz):
    (blitz.folder / "cube.png").write_bytes(png([(0, 0, 0)] * 6))
    synchronous = (
        'LoadTexture("cube.png", 128)',
        'LoadAnimTexture("0.png", 1, 8, 8, 0, 2)',
        'LoadAnimImage("0.png", 8, 8, 0, 2)',
    )
    # A file that is loaded already has nothing to wait for, so the first textures have to go.
    on = "ClearWorld : AsyncLoading True\n" + pending(*LOADS) + pending(*synchronous)
    source = START + pending(*LOADS) + on + "AsyncLoading False\n" + pending(*LOADS)
    assert blitz.lines(source) == ["0000", "1111", "000", "0000"]
    assert blitz.lines(START + pending(*LOADS), async_load=1, debug=True) == ["1111"]


def test_what_is_known_in_the_call(blitz):
    lines = blitz.lines(
        START
        + """
        Print LoadTexture("missing.png") + LoadImage("missing.png") + LoadMesh("missing.b3d")
        Print LoadTexture("text.txt") + LoadImage("text.txt") + LoadAnimMesh("text.txt")
        Print LoadMesh("broken.x") + LoadBrush("broken.png") + LoadSprite("broken.png")
        t = LoadTexture("2.png") : i = LoadImage("3.png") : m = LoadMesh("plain.3ds")
        DeleteFile "2.png" : DeleteFile "3.png" : DeleteFile "plain.3ds"
        Print TextureWidth(t) + " " + ImageHeight(i) + " " + MeshWidth(m)
        Print CountSurfaces(LoadMesh("spoilt.b3d"))
        Print TextureReady(0) + ImageReady(t) + EntityReady(12345)
        Print TextureReady(t) + ImageReady(i) + EntityReady(m) + EntityReady(CreatePivot())
        """,
        async_load=1,
    )
    assert lines == ["0", "0", "0", "64 32 2.0", "1", "0", "4"]


def test_asking_alone_and_flipping_alone_each_finish_loads(blitz):
    load_all = 't = LoadTexture("0.png") : i = LoadImage("1.png") : m = LoadAnimMesh("2.b3d")'
    still_pending = "IsPending(t) + IsPending(i) + IsPending(m)"
    source = f"""
        {load_all}
        Repeat : Delay 1 : Until TextureReady(t) And ImageReady(i) And EntityReady(m)
        Print {still_pending}
        {load_all}
        Repeat : Delay 1 : Flip False : Until {still_pending} = 0
        Print EntityName(GetChild(m, 1))
    """
    assert blitz.lines(START + source, async_load=1) == ["0", "part"]


# Each kind of work tells of its thread, and then waits until the program creates a file.
HOLD_THE_WORK = """
import os, threading, time
from blitzrt.formats.models import ModelFile
from blitzrt.formats.pictures.png import PlainPngPicture
program = threading.get_ident()
def held(work, kind):
    def wait_and_work(*arguments, **options):
        assert threading.get_ident() != program
        open(f"{kind}-begun", "w").close()
        while not os.path.exists(f"{kind}-go"):
            time.sleep(0.002)
        return work(*arguments, **options)
    return wait_and_work
ModelFile.read = held(ModelFile.read, "model")
PlainPngPicture.scan = held(PlainPngPicture.scan, "picture")
"""


def test_threads_do_the_work_and_asking_does_not_wait_for_them(blitz):
    source = """
        m = LoadAnimMesh("0.b3d")
        Repeat : Flip False : Until FileType("model-begun")
        Write EntityReady(m) : CloseFile WriteFile("model-go")
        Repeat : Flip False : Until FileType("picture-begun")
        t = LoadTexture("2.png") : i = LoadImage("3.png") : Flip False
        Print EntityReady(m) + "" + TextureReady(t) + ImageReady(i)
        CloseFile WriteFile("picture-go")
        Repeat : Delay 1 : Until EntityReady(m) And TextureReady(t) And ImageReady(i)
        Print TextureWidth(GetBrushTexture(GetSurfaceBrush(GetSurface(GetChild(m, 1), 1))))
    """
    with patched_host(HOLD_THE_WORK, blitz.folder):
        assert blitz.lines(START + source, async_load=1) == ["0000", "64"]


MEET = """
import threading
from blitzrt.formats.models import ModelFile
from blitzrt.platform import system
system.core_count = lambda: 2
meeting, read = threading.Barrier(2, timeout=60), ModelFile.read
ModelFile.read = lambda *arguments, **options: (meeting.wait(), read(*arguments, **options))[1]
"""


def test_models_are_parsed_side_by_side(blitz):
    source = 'a = LoadMesh("plain.b3d") : b = LoadMesh("plain.3ds") : Print MeshWidth(a)'
    with patched_host(MEET, blitz.folder):
        assert blitz.lines(START + source, async_load=1) == ["2.0"]


def test_files_may_be_replaced_as_soon_as_the_load_returns(blitz):
    for name, color in ("red", (255, 0, 0)), ("blue", (0, 0, 255)):
        Image.new("RGB", (4, 4), color).save(blitz.folder / f"{name}.png")
    source = """
        t = LoadTexture("red.png") : i = LoadImage("red.png") : m = LoadMesh("plain.b3d")
        CopyFile "blue.png", "red.png" : CopyFile "text.txt", "plain.b3d"
        again = LoadTexture("red.png")
        Print Hex(ReadPixel(0, 0, TextureBuffer(t))) + " " + Hex(ReadPixel(0, 0, ImageBuffer(i)))
        Print Hex(ReadPixel(0, 0, TextureBuffer(again))) + " " + MeshWidth(m)
    """
    assert blitz.lines(START + source, async_load=1) == ["FFFF0000 FFFF0000", "FF0000FF 2.0"]


def test_sequences_and_x_files_give_what_they_give_without_threads(blitz):
    source = """
        m = LoadAnimMesh("0.b3d")
        Print LoadAnimSeq(m, "broken.b3d") + " " + LoadAnimSeq(m, "1.b3d") + " " + IsPending(m)
        Print MeshWidth(LoadMesh("plain.x")) + " " + LoadMesh("broken.x")
    """
    for switch in 0, 1:
        assert blitz.lines(START + source, async_load=switch) == ["0 1 0", "2.0 0"]


def test_a_model_is_waited_for_when_it_is_reached_through_the_tree(blitz):
    source = """
        MoveEntity CreateCamera(), 0, 0, -5
        holder = CreatePivot() : HideEntity holder
        m = LoadAnimMesh("0.b3d", holder) : RenderWorld : Print IsPending(m) + " " + TrisRendered()
        ShowEntity holder : RenderWorld : Print IsPending(m) + " " + TrisRendered()
        holder = CreatePivot() : LoadAnimMesh "0.b3d", holder : Print FindChild(holder, "part") <> 0
        holder = CreatePivot() : LoadAnimMesh "0.b3d", holder
        Print CountChildren(GetChild(CopyEntity(holder), 1))
    """
    assert blitz.lines(START + source, async_load=1) == ["1 0", "0 2", "1", "1"]


BROKEN = [
    ("LoadTexture", "broken.png", "EntityTexture CreateCube(), h"),
    ("LoadTexture", "broken.png", "Repeat : Until TextureReady(h)"),
    ("LoadImage", "broken.png", "DrawImage h, 0, 0"),
    ("LoadMesh", "broken.b3d", "PositionEntity h, 1, 2, 3"),
    ("LoadMesh", "broken.3ds", "RenderWorld"),
    ("LoadAnimMesh", "broken.b3d", "Repeat : Until EntityReady(h)"),
]


@pytest.mark.parametrize(("command", "file", "use"), BROKEN)
def test_a_broken_body_stops_the_program_at_first_use(blitz, command, file, use):
    source = f"""
        Print {command}("{file}")
        AsyncLoading True : h = {command}("{file}")
        For frame = 1 To 20 : Delay 2 : Flip False : Next : Print "unused"
        {use}
    """
    process = blitz.run(START + source)
    assert (process.returncode, process.stdout) == (1, "0\nunused\n")
    assert f'{command}: cannot load "{file}": ' in process.stderr


IN_FLIGHT = """
    Dim h(3, 9)
    Function LoadAll()
        For n = 0 To 9
            h(0, n) = LoadTexture("0.png") : h(1, n) = LoadImage("broken.png")
            h(2, n) = LoadMesh("0.b3d") : h(3, n) = LoadAnimMesh("broken.b3d")
        Next
    End Function
"""


def test_loads_in_flight_can_be_given_up_at_any_stage(blitz):
    source = """
        For flips = 0 To 3
            LoadAll() : For n = 1 To flips : Flip False : Next
            For n = 0 To 9
                FreeTexture h(0, n) : FreeImage h(1, n) : FreeEntity h(2, n) : FreeEntity h(3, n)
            Next
            Write ActiveTextures()
            LoadAll() : For n = 1 To flips : Flip False : Next
            ClearWorld : Write ActiveTextures() + TextureReady(h(0, 0)) + EntityReady(h(3, 0))
            LoadAll() : For n = 1 To flips : Flip False : Next
            Graphics3D 64, 64, 0, 2 : Print ActiveTextures() + ImageReady(h(1, 0))
        Next
        LoadAll() : End
    """
    assert blitz.lines(START + IN_FLIGHT + source, async_load=1) == ["000"] * 4


def test_an_error_with_loads_in_flight(blitz):
    assert "enough" in blitz.error(
        START + IN_FLIGHT + 'LoadAll() : RuntimeError "enough"', async_load=1
    )


def random_mix(seed):
    chance = random.Random(seed)

    def place():
        return (
            f"{chance.uniform(-3, 3):.2f}, {chance.uniform(-3, 3):.2f}, {chance.uniform(0, 3):.2f}"
        )

    def statement():
        a, b, file = chance.randrange(6), chance.randrange(6), chance.randrange(4)
        model = chance.choice(
            [f"{file}.b3d"] * 4 + ["plain.3ds", "plain.x", "plain.glb", "spoilt.b3d"]
        )
        load = chance.choice(["LoadMesh", "LoadAnimMesh"])
        return chance.choice(
            [
                f'FreeTexture t({a}) : t({a}) = LoadTexture("{file}.png", {1 << b % 3})',
                f'FreeImage i({a}) : i({a}) = LoadImage("{file}.png")',
                *[f'FreeEntity m({a}) : m({a}) = {load}("{model}", holder)'] * 3,
                f"FreeEntity m({a}) : m({a}) = 0",
                f"If m({a}) Then PositionEntity m({a}), {place()}",
                f"If m({a}) <> 0 And t({b}) <> 0 Then EntityTexture m({a}), t({b})",
                f"If m({a}) Then If AnimLength(m({a})) > 0 Then Animate m({a})",
                f"If i({a}) Then DrawImage i({a}), {b * 9}, {file * 9} : Look()",
                f"ready = TextureReady(t({a})) + ImageReady(i({a})) + EntityReady(m({a}))",
                f'TextureFilter "{file // 2}.png", {chance.choice([2, 1024])}',
                "ClearTextureFilters",
                f"AutoMidHandle {a % 2}",
                f'LoaderMatrix "3ds", 1, 0, 0, 0, {b + 1}, 0, 0, 0, 1',
                f'ChangeDir "userlibs" : Delay {a} : Flip False : ChangeDir ".."',
                "CaptureWorld",
                "c = CopyEntity(holder) : MoveEntity c, 1, 0, 0 : RenderWorld : FreeEntity c",
                *["UpdateWorld : RenderWorld 0.5 : Look() : Flip False"] * 2,
            ]
        )

    return "\n".join(statement() for _ in range(400))


LOOK = """
    Dim t(5), i(5), m(5)
    MoveEntity CreateCamera(), 0, 0, -4 : CreateLight() : holder = CreatePivot()
    AsyncLoading Int(GetEnv("THREADS"))
    Function Look()
        LockBuffer
        For y = 0 To 63 : For x = 0 To 63 : sum = sum * 31 + ReadPixelFast(x, y) : Next : Next
        UnlockBuffer
        WriteLine pictures, sum
    End Function
    Global pictures = WriteFile("pictures.txt")
"""


@pytest.mark.parametrize("seed", [1, 2])
def test_a_random_mix_draws_the_same_pixels_both_ways(blitz, monkeypatch, seed):
    drawn = []
    for threads in "01":
        monkeypatch.setenv("THREADS", threads)
        blitz.lines(START + LOOK + random_mix(seed) + "\nCloseFile pictures")
        drawn.append((blitz.folder / "pictures.txt").read_text().split())
    assert drawn[0] == drawn[1]
    assert len(set(drawn[0])) > 30


def test_asking_for_the_last_of_more_loads_than_there_is_room_for(blitz):
    Image.new("L", (2048, 2048)).save(blitz.folder / "large.png")
    source = """
        For count = 1 To 20 : image = LoadImage("large.png") : Next
        Repeat : Delay 1 : Until ImageReady(image)
        Print ImageWidth(image)
    """
    assert blitz.lines(source, async_load=1) == ["2048"]


def test_a_later_load_does_not_take_the_room_of_one_with_flag_256(blitz):
    Image.new("RGB", (400, 400)).save(blitz.folder / "big.png")
    source = """
        early = LoadTexture("big.png", 256) : later = LoadTexture("big.png")
        Print TextureWidth(later) + " " + TextureWidth(early)
    """
    assert blitz.lines(START + source, async_load=1, texture_budget_mb=1) == ["400 400"]


def test_a_model_that_is_loading_shares_a_texture_as_it_would_have(blitz):
    source = """
        early = LoadMesh("0.b3d") : later = LoadMesh("1.b3d")
        ScaleTexture GetBrushTexture(GetSurfaceBrush(GetSurface(early, 1))), 2, 2
        Print ActiveTextures()
    """
    assert [blitz.lines(START + source, async_load=on) for on in (0, 1)] == [["1"], ["1"]]
