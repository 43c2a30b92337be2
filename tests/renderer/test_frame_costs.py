"""What frames ask of Python, of the card and of memory, counted from inside the host."""

import json
from pathlib import Path

import numpy as np
import pytest

from harness import Blitz, patched_host

COUNTER = """
import collections, concurrent.futures, json, sys
concurrent.futures.Future.cancel = lambda _: False  # so that who builds what is no matter of luck
counts = collections.Counter()
log = open("counts", "w", buffering=1)

def count(frame, event, _):
    if event != "call":
        return
    name = frame.f_code.co_name
    counts["calls"] += 1
    if name in ("read_texture", "create_render_pipeline"):
        counts[name] += 1
    elif name == "submit" and "thread" in frame.f_code.co_filename:
        counts["handed over"] += 1
    elif name == "write_buffer" and frame.f_locals["size"]:
        counts["bytes"] += frame.f_locals["size"]
    elif name in ("write_buffer", "write_texture"):
        counts["bytes"] += memoryview(frame.f_locals["data"]).nbytes
    elif name == "end_frame":
        print(json.dumps(counts), file=log)
        counts.clear()

sys.setprofile(count)
"""

PROGRAM = """
    Graphics3D 64, 64, 0, 2
    Global camera = CreateCamera(), texture = CreateTexture(32, 32)
    Global globe = CreateSphere(60), flag = CreateCube()
    PositionEntity globe, 0, 0, 10 : PositionEntity flag, 3, 0, 10
    EntityTexture flag, texture
    behind = CreateCube() : MoveEntity behind, 0, 0, -10 : EntityBlend behind, 3
    hidden = CreateCube() : MoveEntity hidden, 0, 0, 5 : EntityFX hidden, 16 : HideEntity hidden
    Scatter 10
    Frame : Frame : Frame ; 2: few
    Scatter 1000
    Frame : Frame : Frame ; 5: many
    For i = 1 To 3
        VertexCoords GetSurface(flag, 1), 0, i, 0, 0
        Frame ; 8: changing
    Next
    For i = 1 To 3
        RenderWorld : CopyRect 0, 0, 32, 32, 0, 0, BackBuffer(), TextureBuffer(texture)
        Frame ; 11: copying
    Next
    MoveEntity behind, 0, 0, 15 : ShowEntity hidden
    Frame ; 12: new things in view
    RenderWorld : Flip ; 13: still

    Function Scatter(count)
        For i = 1 To count
            If i Mod 2 Then entity = CreateCube() Else entity = CreateSprite()
            If i Mod 4 < 2 Then EntityAlpha entity, 0.5 ; two materials that take turns in depth
            PositionEntity entity, Rnd(-5, 5), Rnd(-5, 5), 20
            EntityColor entity, Rand(255), 0, 0
        Next
    End Function

    Function Frame()
        TurnEntity globe, 0, 1, 0
        RenderWorld
        Text 0, 0, "2D"
        Flip
    End Function
"""
FEW, MANY, CHANGING, COPYING, REVEALED, STILL = 2, 5, 8, 11, 12, 13


BLENDING = """
    Graphics 64, 64, 0, 2
    SetBuffer BackBuffer()
    image = CreateImage(64, 64, 8)
    For frame = 0 To 5
        Cls
        For i = 1 To 10 + 990 * (frame > 2)
            SetBlend 1 + i Mod 3 : SetRotation i : DrawBlock image, 9, 9, i And 7 : Oval 0, 0, 3, 3
            SetBlend 0 : SetRotation 0 : Plot 1, 1
        Next
        Flip
    Next
"""


def counted(source, folder, counter=COUNTER):
    with patched_host(counter, folder):
        Blitz(folder).lines(source)
    return [json.loads(line) for line in (folder / "counts").read_text().splitlines()]


@pytest.fixture(scope="module")
def frames(tmp_path_factory):
    return counted(PROGRAM, tmp_path_factory.mktemp("frames"))


def test_blended_2d_takes_no_python_for_each_call_and_reads_nothing_back(tmp_path):
    frames = counted(BLENDING, tmp_path)
    assert 0 < frames[MANY]["calls"] <= 1.1 * frames[FEW]["calls"]
    assert not any("read_texture" in frame for frame in frames)
    assert frames[0]["bytes"] - frames[FEW]["bytes"] > 8 * 64 * 64 * 4 > frames[FEW]["bytes"]


def test_python_calls_do_not_grow_with_the_entities(frames):
    assert 0 < frames[MANY]["calls"] <= frames[FEW]["calls"]


def test_a_known_material_takes_a_single_python_call(tmp_path):
    source = """
        Graphics3D 8, 8, 0, 2 : MoveEntity CreateCamera(), 0, 0, -5 : TextureLodBias -0.5
        SaveImage CreateImage(4, 4), "black.bmp"
        For frame = 0 To 5
            For i = 1 To (frame = 0) + 100 * (frame = 3)
                cube = CreateCube()
                For layer = 0 To 2 : EntityTexture cube, LoadTexture("black.bmp"), 0, layer : Next
            Next
            RenderWorld : Flip
        Next
    """
    frames = counted(source, tmp_path)
    assert frames[MANY]["calls"] - frames[FEW]["calls"] <= 100


def test_no_frame_reads_back_though_it_has_2d_or_copies_into_a_texture(frames):
    assert len(frames) > COPYING
    assert not any("read_texture" in frame for frame in frames)


def test_still_vertices_are_sent_once(frames):
    globe_bytes = 121 * 59 * 44
    assert frames[0]["bytes"] > globe_bytes > 20 * frames[FEW]["bytes"]


def test_only_the_changed_surface_is_sent_again(frames):
    cube_bytes, draw_command_bytes = 24 * 44, 20 * 1012
    extra = frames[CHANGING]["bytes"] - frames[MANY]["bytes"]
    assert cube_bytes <= extra <= cube_bytes + draw_command_bytes


def test_a_still_scene_sends_nothing(frames):
    assert "bytes" not in frames[STILL]


def test_pipelines_are_ready_for_what_comes_into_view(frames):
    assert "handed over" in frames[0]
    assert not {"create_render_pipeline", "handed over"} & frames[REVEALED].keys()


def test_a_second_run_builds_ahead_what_the_first_had_to_wait_for(tmp_path):
    source = """
        Graphics3D 8, 8, 0, 2 : MoveEntity CreateCamera(), 0, 0, -5 : cube = CreateCube()
        RenderWorld : Flip
        EntityBlend cube, 3 : RenderWorld : Flip
    """
    journal = tmp_path / "journal"
    with_journal = f"""{COUNTER}
import pathlib
from blitzrt.renderer import prebuilding
prebuilding.journal_of_program = lambda: prebuilding.Journal(pathlib.Path("{journal.name}"))
"""
    assert counted(source, tmp_path, with_journal)[1]["create_render_pipeline"] == 1
    journal.write_text(
        f'cut short\n["ff", [], [[], 1]]\n["ff", [], ["", 1]]\n{journal.read_text()}'
    )
    assert "create_render_pipeline" not in counted(source, tmp_path, with_journal)[1]


def test_memory_stays_flat_while_things_come_and_go(blitz):
    source = (Path(__file__).parents[2] / "bench/frames/churn.bb").read_text()
    pages = [int(line) for line in blitz.lines(source.replace("CommandLine()", "2000"))]
    # Pools fill at first, and then grow in steps; a leak shows in every stretch of 200 frames.
    assert np.median(np.diff(pages[4:])) < 25


def test_primitives_share_their_vertices_on_the_card_until_one_is_edited(tmp_path):
    source = """
        Graphics3D 64, 64, 0, 2 : MoveEntity CreateCamera(), 0, 0, -9
        For i = 1 To 100 : ball = CreateSphere(16) : EntityFX ball, 3 : Next
        RenderWorld : Flip
        For i = 0 To 558 : VertexColor GetSurface(ball, 1), i, 255, 0, 0 : Next
        MoveEntity ball, 4, 0, 0 : RenderWorld : Flip
        If ReadPixel(32, 32) <> $FFFFFFFF Or ReadPixel(46, 32) <> $FFFF0000 Then RuntimeError "?"
    """
    ball_bytes = 559 * 44 + 960 * 12
    assert all(1 < frame["bytes"] / ball_bytes < 1.5 for frame in counted(source, tmp_path)[:2])


def test_a_mesh_that_is_sent_in_several_pieces_arrives_whole(blitz):
    picture = blitz.picture("""
        Graphics3D 64, 64, 0, 2 : MoveEntity CreateCamera(), 0, 0, -1
        mesh = CreateMesh() : EntityFX mesh, 1
        For half = 0 To 1
            surface = CreateSurface(mesh)
            For i = 1 To 150000 : AddVertex surface, 0, 0, 0 : Next
            For i = 1 To 200000 : AddTriangle surface, 0, 0, 0 : Next
            side# = 2 * half - 1
            v = AddVertex(surface, -1, 1, 0) : AddVertex surface, side, side, 0
            AddVertex surface, 1, -1, 0 : AddTriangle surface, v + 2 - 2 * half, v + 1, v + 2 * half
        Next
        RenderWorld : Flip
    """)
    assert (picture == 255).all()
