import csv
import math
import struct

import numpy as np
import pytest
from tools.media.levels import BILLBOARD, MESH, LevelWriter, floor

from blitzrt.formats import FormatError
from blitzrt.formats.bsp import read_level


def read(writer, gamma=0.0):
    return read_level(writer.to_bytes(), gamma)


def triangles(level):
    """Return the corners' positions, indexed [triangle, corner, axis]."""
    parts = [surface.vertices["position"][surface.triangles] for surface in level.surfaces]
    return np.concatenate([np.empty((0, 3, 3), np.float32), *parts])


def hill(columns=3):
    return [[(10 * i, 10 * j, 40 * (i % 2) * (j % 2)) for i in range(columns)] for j in range(3)]


def one_floor(**fields):
    writer = LevelWriter()
    writer.quad(floor(0, 0, 10), **fields)
    return writer


def test_forward_left_and_up_become_z_minus_x_and_y():
    writer = LevelWriter()
    writer.quad([(1, 2, 3), (1, 5, 3), (1, 5, 7), (1, 2, 7)], color=(10, 20, 30))
    (surface,) = read(writer).surfaces
    assert surface.vertices["position"].tolist() == [[-2, 3, 1], [-5, 3, 1], [-5, 7, 1], [-2, 7, 1]]
    assert surface.vertices["normal"].tolist() == [[0, 0, -1]] * 4
    assert surface.vertices["color"].tolist() == [[10, 20, 30, 255]] * 4
    assert surface.triangles.tolist() == [[0, 1, 2], [0, 2, 3]]


def test_floors_and_hills_face_up():
    writer = one_floor(kind=MESH)
    writer.patch(hill())
    a, b, c = triangles(read(writer)).transpose(1, 0, 2)
    assert len(a) == 2 + 8 * 8 * 2
    assert (np.cross(b - a, c - a)[:, 1] > 0).all()


def test_a_patch_follows_its_bezier_surface():
    writer = LevelWriter()
    writer.patch(hill(columns=5))
    (surface,) = read(writer).surfaces
    right, height, forward = surface.vertices["position"].T
    s, t = forward % 20 / 20, -right / 20
    assert len(surface.triangles) == 2 * 128
    assert height == pytest.approx(40 * 2 * s * (1 - s) * 2 * t * (1 - t))
    assert surface.vertices["uv"] == pytest.approx(np.column_stack([forward / 40, t]))


def test_patches_that_share_an_edge_leave_no_crack_whichever_way_they_run():
    points = np.random.default_rng(1).uniform(-3000, 3000, (5, 3, 3))
    writer = LevelWriter()
    writer.patch(points[:3].tolist())
    writer.patch(points[2:, ::-1].transpose(1, 0, 2).tolist())
    first, second = read(writer).surfaces[0].vertices["position"].reshape(2, 9, 9, 3)
    assert (first[-1] == second[::-1, 0]).all()


@pytest.mark.parametrize(
    ("flags", "contents", "drawn"),
    [(0, 1, True), (2, 0x20000001, True), (4, 1, False), (128, 1, False), (0, 32, False)],
)
def test_sky_hidden_and_non_solid_faces_are_left_out(flags, contents, drawn):
    writer = one_floor(texture=0)
    writer.texture("wall", flags=flags, contents=contents)
    assert len(read(writer).surfaces) == drawn


@pytest.mark.parametrize(
    "fields",
    [
        {"kind": BILLBOARD},
        {"kind": 0},
        {"texture": 0},
        {"texture": -2},
        {"first_vertex": -1},
        {"first_vertex": 5},
        {"first_vertex": 2**31 - 1},
        {"vertex_count": 3},
        {"vertex_count": -4},
        {"first_corner": -6},
        {"first_corner": 7},
        {"corner_count": 4},
        {"corner_count": 2**31 - 2},
        {"kind": 2, "columns": 3, "rows": 3},
    ],
)
def test_a_face_that_makes_no_sense_is_left_out_alone(fields):
    writer = one_floor(**fields)
    writer.quad(floor(0, 0, 10, z=5))
    assert triangles(read(writer))[..., 1].tolist() == [[5] * 3] * 2


@pytest.mark.parametrize(("columns", "count"), [(33, 16), (35, 0), (4, 0), (2, 0)])
def test_a_patch_has_an_odd_side_of_at_most_33(columns, count):
    writer = LevelWriter()
    writer.patch(hill(columns=columns))
    assert len(triangles(read(writer))) == 128 * count


def test_a_face_with_a_corner_that_is_nowhere_is_left_out():
    writer = one_floor()
    writer.quad([*floor(0, 0, 1)[:3], (math.nan, 0, 0)])
    assert len(triangles(read(writer))) == 2


def test_faces_share_a_surface_by_texture_name_whatever_their_lightmap():
    writer = LevelWriter()
    for name in ["stone", "wood", "stone"]:
        for shade in range(3):
            texture, lightmap = writer.texture(name), writer.lightmap(shade)
            writer.quad(floor(0, 0, 10), texture=texture, lightmap=lightmap)
    found = [(surface.texture, len(surface.triangles)) for surface in read(writer).surfaces]
    assert found == [(b"stone", 12), (b"wood", 6)]


@pytest.mark.parametrize("index", [-1, -3, 0, 7])
def test_a_lightmap_that_is_not_there_leaves_the_vertex_colours(index):
    level = read(one_floor(lightmap=index))
    assert not level.surfaces[0].lightmapped
    assert level.lightmap is None


def test_each_face_finds_its_lightmap_and_a_border_of_the_same_in_the_atlas():
    pictures = np.random.default_rng(2).integers(0, 256, (7, 128, 128, 3))
    writer = LevelWriter()
    for picture in pictures:
        writer.quad(floor(0, 0, 10), lightmap=writer.lightmap(picture))
    level = read(writer)
    size = level.lightmap.shape[1::-1]
    corners = np.rint(level.surfaces[0].vertices["lightmap_uv"] * size).astype(int).reshape(7, 4, 2)
    for picture, ((left, top), _, (right, bottom), _) in zip(pictures, corners, strict=True):
        tile = level.lightmap[top - 1 : bottom + 1, left - 1 : right + 1, :3]
        assert (tile == np.pad(picture, [(1, 1), (1, 1), (0, 0)], "edge")).all()


@pytest.mark.parametrize(
    ("gamma", "expected"), [(0, 64), (0.5, 128), (1, 255), (9, 255), (-1, 64), (math.nan, 64)]
)
def test_gamma_brightens_lightmaps_alone(gamma, expected):
    writer = one_floor(lightmap=0, color=(64, 64, 64))
    writer.lightmap(64)
    level = read(writer, gamma)
    assert level.lightmap[5, 5].tolist() == [expected] * 3 + [255]
    assert level.surfaces[0].vertices["color"][0, 0] == 64


def test_a_door_with_a_pivot_stands_at_its_origin():
    writer = one_floor()
    writer.quad(floor(0, 0, 10))
    writer.model(0, 1)
    writer.model(1, 1)
    writer.entity(classname="func_rotating", model="*1", origin="100 200 300")
    assert triangles(read(writer))[::2, 0].tolist() == [[0, 0, 0], [-200, 300, 100]]


def lights(*entities):
    writer = LevelWriter()
    for entity in entities:
        writer.entity(**{"classname": "light", "origin": "1 2 3"} | entity)
    return read(writer).lights


@pytest.mark.parametrize(
    ("keys", "color", "reach"),
    [
        ({}, (1, 1, 1), 300),
        ({"light": 50, "_color": "1 0.5 0"}, (1, 0.5, 0), 50),
        ({"_light": 70, "color": "0  0.25\t0.5"}, (0, 0.25, 0.5), 70),
        ({"LIGHT": 20, "_color": "255 51 0"}, (1, 0.2, 0), 20),
        ({"light": "nan", "_color": "red", "message": "a } in a value {"}, (1, 1, 1), 300),
        ({"target": "nothing"}, (1, 1, 1), 300),
    ],
)
def test_point_lights(keys, color, reach):
    (light,) = lights(keys)
    assert (light.position, light.color, light.range) == ((-2, 3, 1), color, reach)
    assert light.direction is None


@pytest.mark.parametrize(
    "keys", [{"light": 0}, {"light": -5}, {"origin": "1 2"}, {"classname": "info_null"}]
)
def test_entities_that_give_no_light(keys):
    assert lights(keys) == []


@pytest.mark.parametrize(("keys", "cone"), [({}, 90), ({"radius": 64 * 3**0.5}, 120)])
def test_a_spot_light_covers_its_radius_at_its_target(keys, cone):
    target = {"classname": "info_null", "targetname": "t1", "origin": "1 2 -61"}
    (light,) = lights({"target": "t1"} | keys, target)
    assert light.direction == (0, -64, 0)
    assert light.cone == pytest.approx(cone)


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda data: b"", "not a Quake 3 level"),
        (lambda data: data[:143], "not a Quake 3 level"),
        (lambda data: b"VBSP" + data[4:], "not a Quake 3 level"),
        (lambda data: data[:4] + struct.pack("<i", 38) + data[8:], "version 38"),
        (lambda data: data[:-1], "lump 13 lies outside"),
        (lambda data: data[:8] + struct.pack("<ii", -4, 8) + data[16:], "lump 0 lies outside"),
        (lambda data: data[:8] + struct.pack("<ii", 144, -8) + data[16:], "lump 0 lies outside"),
    ],
)
def test_what_is_no_level_is_refused_with_the_cause(damage, cause):
    with pytest.raises(FormatError, match=cause):
        read_level(damage(one_floor().to_bytes()))


def test_a_small_file_cannot_ask_for_a_huge_level():
    writer = LevelWriter()
    writer.patch([[(x, y, 0) for x in range(33)] for y in range(33)])
    writer.faces *= 1000
    with pytest.raises(FormatError, match="16,000,000 vertices"):
        read(writer)


@pytest.mark.filterwarnings("error")
def test_a_damaged_level_is_refused_or_sound():
    writer = one_floor(texture=0, lightmap=0)
    writer.texture("stone")
    writer.patch(hill(columns=5))
    writer.model(0, 1)
    writer.model(1, 1)
    writer.entity(classname="light", origin="1 2 3", target="a", model="*1")
    writer.entity(targetname="a", origin="4 5 6")
    words = len(writer.to_bytes()) // 4
    writer.lightmap(9)
    original = np.frombuffer(writer.to_bytes(), np.int32)
    nasty = [0, 1, 2, 3, 5, 33, 145, -1, -3, 2**31 - 1, -(2**31), 0x7F800000, 0x7F7FFFFF]
    random = np.random.default_rng(3)
    for _ in range(1500):
        data = original.copy()
        data[random.integers(2, words, 6)] = random.choice(nasty, 6)
        try:
            level = read_level(data.tobytes())
        except FormatError:
            continue
        assert all(surface.triangles.min() >= 0 for surface in level.surfaces)
        assert np.isfinite(triangles(level)).all()


def count_triangles(data):
    """Count what the page says is drawn, one face at a time."""
    textures, _ = struct.unpack_from("<ii", data, 8 + 8 * 1)
    faces, length = struct.unpack_from("<ii", data, 8 + 8 * 13)
    kinds, count = [], 0
    for texture, kind, corners, columns, rows in struct.iter_unpack(
        "<i4xi12xi68xii", data[faces : faces + length]
    ):
        kinds.append(kind)
        flags, contents = struct.unpack_from("<ii", data, textures + 72 * texture + 64)
        if contents & 1 and not flags & 0x84 and kind != 4:
            count += 128 * (columns // 2) * (rows // 2) if kind == 2 else corners // 3
    return [kinds.count(kind) for kind in (1, 2, 3, 4)], count


def test_real_levels(shared):
    with (shared / "data/bsp.tsv").open() as table:
        rows = list(csv.DictReader(table, delimiter="\t"))
    assert rows
    for row in rows:
        data = (shared / "data" / row["path"]).read_bytes()
        level = read_level(data)
        kinds, count = count_triangles(data)
        assert kinds == [int(row[kind]) for kind in ("polygons", "patches", "meshes", "billboards")]
        assert len(triangles(level)) == count
        assert len(level.lights) == int(row["lights"])
        assert level.lightmap.size // (130 * 130 * 4) >= int(row["lightmaps"])
        forward, left, up = map(float, row["spawn_origin"].split())
        points = triangles(level).reshape(-1, 3)
        assert (points.min(0) < [-left, up, forward]).all()
        assert (points.max(0)[::2] > [-left, forward]).all()
