"""Skins that the GPU poses, against geometry and against those that the engine poses."""

import numpy as np
import pytest

from harness import Blitz
from renderer.scenes import FLOOR, draw
from renderer.skins import slab

MODEL = 'FreeEntity ground : Sun() : m = LoadAnimMesh("slab.glb") : skin = FindChild(m, "skin") : '
MOVE = 'MoveEntity FindChild(m, "7"), 16, 0, -8 : '
SCENES = {
    "moved": MODEL + MOVE,
    "moved after a frame": MODEL + "RenderWorld : " + MOVE,
    "held still": MODEL + MOVE + "RenderWorld",
    "measured between frames": MODEL + MOVE + "RenderWorld : ModelWidth m",
    "after the vertex buffer has grown": (
        MODEL + MOVE + "RenderWorld : s = GetSurface(Slab(1, -1, 2), 1) : "
        "For i = 1 To 70000 : AddVertex s, 0, 0, 0 : Next"
    ),
    "bent": (
        MODEL + "For i = 0 To 7 : joint = FindChild(m, i) : TurnEntity joint, 9 * i, 20, -7 * i : "
        "ScaleEntity joint, 1 + i / 4.0, 1, 2 : Next : Lamp 3, 6, 1, 3"
    ),
    "copied": (
        MODEL + "For i = 0 To 8 : copy = CopyEntity(m) : PositionEntity copy, 2 * i - 8, -i, 0 : "
        'TurnEntity FindChild(copy, "3"), 0, 0, 20 * i : Next : FreeEntity m'
    ),
    "edited": (
        MODEL + MOVE + "RenderWorld : s = GetSurface(skin, 1) : VertexCoords s, 0, 5, 1, -7 : "
        "v = AddVertex(s, 8, 0, 8) : AddTriangle s, 0, 1, v : EntityFX skin, 16 + 2 : "
        "VertexColor s, v, 255, 0, 0 : AmbientLight 99, 99, 99"
    ),
}


@pytest.fixture(scope="module")
def pictures(tmp_path_factory):
    blitz = Blitz(tmp_path_factory.mktemp("skins"))
    (blitz.folder / "slab.glb").write_bytes(slab(9))
    return [draw(blitz, SCENES, gpu_skinning=on) for on in (0, 1)]


@pytest.mark.parametrize("name", list(SCENES)[:5])
def test_a_joint_moves_vertices_by_its_share(pictures, name):
    covered = (np.abs(FLOOR[..., 0] - 2) < 3) & (np.abs(FLOOR[..., 2] + 1) < 3)
    assert np.array_equal(pictures[1][name][..., 0] > 250, covered)


@pytest.mark.parametrize("name", SCENES)
def test_the_engine_draws_the_same(pictures, name):
    by_engine, by_gpu = (each[name] for each in pictures)
    assert by_engine.any()
    assert np.mean(np.abs(by_gpu - by_engine) > 1) < 0.001


def test_commands_keep_their_results(blitz):
    (blitz.folder / "slab.glb").write_bytes(slab())
    source = """
        Graphics3D 8, 8 : MoveEntity CreateCamera(), 0, 1, -20
        m = LoadAnimMesh("slab.glb") : skin = FindChild(m, "skin") : EntityPickMode skin, 2
        MoveEntity FindChild(m, "0"), 0, 8, 0 : ScaleEntity FindChild(m, "1"), 9, 1, 1 : RenderWorld
        Print TrisRendered() + " " + VertexY(GetSurface(skin, 1), 0) + " " + MeshWidth(skin)
        Print (LinePick(1, 5, 1, 0, -9, 0) = skin) + " " + PickedY() + " " + ModelWidth(m)
    """
    assert blitz.lines(source, gpu_skinning=1) == ["4 0.0 6.0", "1 0.0 12.0"]
