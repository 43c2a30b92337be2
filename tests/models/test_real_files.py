"""The files of ../shared/data/models.tsv, against what assimp finds in them."""

import csv

import numpy as np
import pytest

from conftest import SHARED
from models.support import box_size, read_file, volume_sign

TABLE = SHARED / "data/models.tsv"
ROWS = (
    list(csv.DictReader(TABLE.read_text().splitlines(), delimiter="\t")) if TABLE.exists() else []
)
each_file = pytest.mark.parametrize("row", ROWS, ids=lambda row: row["path"].split("/", 1)[1])


def expected_size(row):
    sizes = sorted(map(float, row["box_size"].split()))
    return pytest.approx(sizes, rel=1e-3, abs=1e-4 * sizes[-1])


@each_file
def test_merged_mesh_has_the_triangles_and_the_size(shared, row):
    surfaces = read_file(shared / "data" / row["path"], merged=True).surfaces
    assert sum(len(surface.triangles) for surface in surfaces) == int(row["triangles"])
    assert sorted(box_size(surfaces)) == expected_size(row)


@each_file
def test_hierarchy_has_the_triangles_the_keys_and_the_skin(shared, row):
    nodes = list(read_file(shared / "data" / row["path"]).walk())
    assert sum(len(s.triangles) for node in nodes for s in node.surfaces) == int(row["triangles"])
    sequences = [each for node in nodes if node.animation for each in node.animation.sequences]
    tracks = [track for each in sequences for keys in each.keys for track in keys]
    moves = any(track is not None and len(track) > 1 for track in tracks)
    assert (moves or bool(nodes[0].vertex_keys)) == (row["animated"] == "yes")
    assert any(node.skin for node in nodes) == (row["skinned"] == "yes")


@each_file
def test_normals_point_to_the_side_that_faces_show(shared, row):
    agreement = []
    for surface in read_file(shared / "data" / row["path"], merged=True).surfaces:
        a, b, c = surface.vertices["position"][surface.triangles.T]
        normals = surface.vertices["normal"][surface.triangles].sum(axis=1)
        agreement += list((np.cross(b - a, c - a) * normals).sum(axis=1) >= 0)
    # The file itself has the normals of two of these cubes' faces the wrong way round.
    assert np.mean(agreement) > (0.66 if "test_cube" in row["path"] else 0.9)


@pytest.mark.parametrize(
    "name",
    [
        "3ds/oildrum.3ds",
        "3ds/mak_running.3DS",
        "b3d/character.b3d",
        "gltf/Fox.glb",
        "gltf/BoxTextured.glb",
        "md2/Gargoyle.md2",
        "x/teapot.x",
        "x/test_cube_compressed.x",
    ],
)
def test_solids_are_not_inside_out(shared, name):
    assert volume_sign(read_file(shared / "data/models" / name, merged=True).surfaces) == 1


def test_one_model_saved_as_3ds_and_as_x_is_the_same_way_round(shared):
    centres = []
    for name in ("3ds/mak_running.3DS", "x/mak_running.x"):
        surfaces = read_file(shared / "data/models" / name, merged=True).surfaces
        corners = [s.vertices["position"][s.triangles].reshape(-1, 3) for s in surfaces]
        centres.append(np.concatenate(corners).mean(axis=0))
    assert centres[0] == pytest.approx(centres[1], abs=0.01)


def test_commands_agree_with_the_table(shared, blitz):
    source = ["Graphics3D 64, 64, 0, 2", "MoveEntity CreateCamera(), 0, 0, -500"]
    for row in ROWS:
        path = shared / "data" / row["path"]
        if path.suffix == ".md2":
            source.append(f'm = LoadMD2("{path}") : s$ = MD2AnimLength(m)')
        else:
            source.append(f'm = LoadMesh("{path}")')
            source.append('s$ = MeshWidth(m) + " " + MeshHeight(m) + " " + MeshDepth(m)')
        source.append('RenderWorld : Print TrisRendered() + " " + s : FreeEntity m')
    for row, line in zip(ROWS, blitz.lines("\n".join(source)), strict=True):
        triangles, *numbers = line.split()
        assert triangles == row["triangles"]
        if row["path"].endswith(".md2"):
            assert numbers == row["notes"].split()[:1]
        else:
            assert sorted(map(float, numbers)) == expected_size(row)


def test_the_foxs_clips_and_size(shared, blitz):
    path = shared / "data/models/gltf/Fox.glb"
    *names, whole, merged = blitz.lines(f"""
        Graphics3D 8, 8 : fox = LoadModel("{path}")
        For clip = 1 To CountAnimSeqs(fox) - 1 : Print AnimSeqName(fox, clip) : Next
        Print ModelHeight(fox) : Print MeshHeight(LoadMesh("{path}"))
    """)
    assert names == ["Survey", "Walk", "Run"]
    assert float(whole) == pytest.approx(float(merged), rel=0.1)  # one is posed, and one at rest
