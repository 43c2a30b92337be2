"""The .b3d, .3ds, .x and .md2 readers, on files made here."""

import math

import numpy as np
import pytest
from numpy.testing import assert_allclose
from tools.media import models as write
from tools.media.models import Mesh, b3d_chunk, b3d_node, b3d_of, floats, integers, shorts
from tools.media.models import studio_chunk as chunk

from blitzrt.formats import FormatError
from blitzrt.formats.models.description import Light, Pivot, Texture
from blitzrt.formats.models.transforms import local_matrix, matrix_from_rows
from models.support import b3d_bone, b3d_keys, b3d_length, positions, read, square

SQUARE = write.b3d_mesh(square())


def test_b3d_vertices_are_numbered_by_first_use_and_unused_ones_dropped():
    mesh = square()._replace(triangles=np.array([(3, 1, 2)]))
    (surface,) = read(write.b3d_file(mesh)).surfaces
    assert surface.triangles.tolist() == [[0, 1, 2]]
    assert_allclose(surface.vertices["position"], mesh.positions[[3, 1, 2]])


def test_b3d_colours_second_uvs_and_missing_normals():
    rows = np.hstack([square().positions, [(1, 0.5, 2, -1)] * 4, [(1, 2, 9, 3, 4, 9)] * 4])
    vertices = b3d_chunk(b"VRTS", integers(2, 2, 3), floats(rows))
    mesh = b3d_chunk(b"MESH", integers(-1), vertices, b3d_chunk(b"TRIS", integers(-1, 0, 1, 2)))
    vertex = read(b3d_of(b3d_node(b"", mesh))).surfaces[0].vertices[0]
    assert vertex["color"].tolist() == [255, 127, 255, 0]
    assert vertex["uv"].tolist() == [[1, 2], [3, 4]]
    assert vertex["normal"].tolist() == [0, 0, -1]


def test_b3d_brushes_and_textures():
    placing = floats(0.25, 0.5, 2, 4, math.pi / 2)
    textures = b3d_chunk(b"TEXS", b"a.png\0", integers(65536 + 9, 3), placing)
    brushes = b3d_chunk(
        b"BRUS", integers(3), b"\0", floats(1, 0, 0, 0.5, 1), integers(3, 16, -1, 0, -1)
    )
    root = read(b3d_of(textures, brushes, b3d_node(b"", write.b3d_mesh(square(), 0))))
    material = root.surfaces[0].material
    assert material[:5] == ((1, 0, 0), 0.5, 1, 3, 16)
    texture = Texture(b"a.png", None, 65545, 3, (-0.25, -0.5), (0.5, 0.25), pytest.approx(-90))
    assert material.textures == (None, texture)


def test_b3d_keeps_the_four_heaviest_bones_and_scales_their_weights():
    bones = [b3d_node(b"%d" % n, b3d_bone((0, n), (1, 0))) for n in range(1, 6)]
    root = read(b3d_of(b3d_node(b"", SQUARE, *bones)))
    first, second = root.surfaces[0].influences[:2]
    assert first["joints"][:4].tolist() == [5, 4, 3, 2]
    assert_allclose(first["weights"], np.array([5, 4, 3, 2, 0, 0, 0, 0]) / 14, rtol=1e-6)
    assert (second["joints"][0], second["weights"][0]) == (0, 1)
    assert all(isinstance(bone.role, Pivot) for bone in root.children)


def test_b3d_keys_of_several_chunks_are_sorted_and_the_last_at_a_frame_wins():
    keys = (
        b3d_keys(1, (5, 1, 1, 1), (2, 2, 2, 2)),
        b3d_keys(1, (5, 3, 3, 3)),
        b3d_keys(2, (1, 4, 4, 4)),
    )
    (sequence,) = read(b3d_of(b3d_node(b"", b3d_length(9), *keys))).animation.sequences
    assert sequence.length == 9
    assert sequence.keys[0].position.tolist() == [[2, 2, 2, 2], [5, 3, 3, 3]]
    assert sequence.keys[0].scale.tolist() == [[1, 4, 4, 4]]
    assert sequence.keys[0].rotation is None


def test_merging_places_the_parts_and_shares_a_surface_between_equal_brushes():
    child = b3d_node(b"child", SQUARE, position=(10, 0, 0))
    root = read(b3d_of(b3d_node(b"", SQUARE, child, position=(0, 5, 0))), merged=True)
    (surface,) = root.surfaces
    assert (root.children, root.position, len(surface.triangles)) == ([], (0, 0, 0), 4)
    assert surface.vertices["position"][[0, 4]].tolist() == [[9, 6, 0], [-1, 6, 0]]


@pytest.mark.parametrize(("depth", "loads"), [(1000, True), (1001, False)])
@pytest.mark.parametrize("kind", ["b3d", "x"])
def test_nesting_is_limited(kind, depth, loads):
    data = b""
    for _ in range(depth):
        data = b3d_node(b"", data)
    data = (
        b3d_of(data) if kind == "b3d" else b"xof 0303txt 0032" + b"Frame {" * depth + b"}" * depth
    )
    if loads:
        assert len(list(read(data).walk())) >= depth
    else:
        with pytest.raises(FormatError, match="1,000 deep"):
            read(data)


# Two faces that meet at a right angle along the x axis. In the file they face +z and +y.
FOLD = Mesh(
    np.array([(0, 0, 0), (1, 0, 0), (0, 1, 0), (0, 0, 1)]),
    np.zeros((4, 3)),
    np.array([(0.25, 0.25)] * 4),
    np.array([(0, 1, 2), (1, 0, 3)]),
)
SHARED_NORMAL = (0, 0.5**0.5, 0.5**0.5)


@pytest.mark.parametrize(
    ("masks", "normal", "vertex_count"),
    [(None, SHARED_NORMAL, 4), ((1, 1), SHARED_NORMAL, 4), ((3, 6), SHARED_NORMAL, 6),
     ((1, 2), (0, 1, 0), 6), ((0, 0), (0, 1, 0), 6)],
)  # fmt: skip
def test_3ds_smoothing_groups_give_the_normals(masks, normal, vertex_count):
    groups = [chunk(0x4150, integers(masks))] if masks else []
    data = write.studio_of(write.studio_object(b"a", FOLD, *groups))
    (surface,) = read(data, merged=True).surfaces
    assert len(surface.vertices) == vertex_count
    assert_allclose(surface.vertices["normal"][0], normal, atol=1e-6)


def test_3ds_swaps_y_and_z_reverses_the_winding_and_flips_v():
    (surface,) = read(write.studio_of(write.studio_object(b"a", FOLD)), merged=True).surfaces
    corners = surface.vertices[surface.triangles[0]]
    assert corners["position"].tolist() == [[0, 0, 0], [0, 0, 1], [1, 0, 0]]
    assert corners["uv"][0, 0].tolist() == [0.25, 0.75]


def test_3ds_materials_split_an_object():
    red = chunk(0xAFFF, chunk(0xA000, b"red\0"), chunk(0xA020, chunk(0x11, bytes((255, 0, 0)))))
    mapped = chunk(0xAFFF, chunk(0xA000, b"map\0"), chunk(0xA200, chunk(0xA300, b"A.JPG\0")))
    uses = chunk(0x4130, b"red\0", shorts(1, 0)), chunk(0x4130, b"map\0", shorts(1, 1))
    data = write.studio_of(write.studio_object(b"a", FOLD, *uses), red, mapped)
    first, second = (surface.material for surface in read(data, merged=True).surfaces)
    assert (first.color, second.textures) == ((1, 0, 0), (Texture(b"A.JPG"),))


def studio_node(name, parent, *inner):
    return chunk(0xB002, chunk(0xB010, name + b"\0", shorts(0, 0, parent)), *inner)


def test_3ds_keyframer_makes_the_tree_and_adds_up_rotations():
    quarter = floats(math.pi / 2, 0, 0, 1)
    keys = [integers(0), shorts(0), quarter, integers(10), shorts(3), floats(7, 7), quarter]
    turns = chunk(0xB021, bytes(10), integers(2), *keys)
    header = chunk(0xB00A, shorts(5), b"\0", integers(10))
    nodes = studio_node(b"$$$DUMMY", 0xFFFF, chunk(0xB011, b"arm\0")), studio_node(b"a", 0, turns)
    data = write.studio_of(write.studio_object(b"a", FOLD), keyframer=chunk(0xB000, header, *nodes))
    root = read(data)
    assert [node.name for node in root.walk()] == [b"", b"arm", b"a"]
    (sequence,) = root.animation.sequences
    # The file's angles turn clockwise seen from above, which in Blitz3D is a negative yaw.
    half = 0.5**0.5
    assert_allclose(
        sequence.keys[2].rotation, [(0, half, 0, -half, 0), (10, 0, 0, -1, 0)], atol=1e-6
    )
    assert sequence.length == 10


def test_3ds_lights_become_lights_and_cameras_pivots():
    spot = chunk(0x4610, floats(5, 2, 3, 20, 40))
    light = chunk(
        0x4000, b"l\0", chunk(0x4600, floats(1, 2, 3), chunk(0x10, floats(1, 0, 0)), spot)
    )
    camera = chunk(0x4000, b"c\0", chunk(0x4700, floats(0, 0, 9, 0, 0, 0, 0, 50)))
    lamp, eye = read(write.studio_of(light, camera)).children
    assert lamp.role == Light(3, (1, 0, 0), cone=(20, 40))
    assert_allclose(local_matrix(lamp)[2:, :3], [(1, 0, 0), (1, 3, 2)], atol=1e-6)
    assert isinstance(eye.role, Pivot)
    assert_allclose(local_matrix(eye)[2, :3], (0, -1, 0), atol=1e-6)


X_FILE = b"""xof 0302txt 0064
template Header { <3D82AB43-62DA-11cf-AB39-0020AF71E433> WORD major; array DWORD a[4]; [...] }
Material Red { 1.0;0.0;0.0;0.5;; 0; 0;0;0;; 0;0;0;; }  // a comment {
# another }
Frame 3d-arm {
  FrameTransformMatrix { 2,0,0,0, 0,2,0,0, 0,0,2,0, 1e1,-2.5E-1,+.5,1;; }
  Frame hand {}
  Mesh { 5; 0;0;0;, 0;1;0;, 1;1;0;, 1;0;0;, 1.#QNAN0;nan;-1.#IND00;;
    3; 4;0,1,2,3;, 3;0,1,4;, 3;1,2,4;;
    MeshMaterialList { 2; 2; 0, 1;; { Red }
      Material { 0;1;0;0;; 0; 0;0;0;; 0;0;0;; TextureFileName { "maps\\\\a {.bmp"; } } }
    SkinWeights { "hand"; 2; 1, 2; 0.5, 1; 1,0,0,0, 0,1,0,0, 0,0,1,0, 4,5,6,1;; }
  }
}
AnimationSet { Animation { { 3d-arm }
  AnimationKey { 2; 2; 0;3;1,2,3;;, 40;3;4,5,6;;; } }
  Animation { AnimationKey { 4; 1; 7;16; 0,0,3,0, 0,3,0,0, -3,0,0,0, 7,8,9,1;;; } {hand} } }
"""


@pytest.mark.parametrize(
    "saved",
    [X_FILE, X_FILE.replace(b"\n", b"\r\n"), X_FILE.replace(b"\n", b"\r"), b"\xef\xbb\xbf" + X_FILE,
     write.x_compressed(X_FILE)],
    ids=["unix", "windows", "mac", "marked", "compressed"],
)  # fmt: skip
def test_x_frames_materials_polygons_weights_and_keys(saved):
    root = read(saved)
    (arm,) = root.children
    assert (arm.name, arm.position, arm.scale) == (b"3d-arm", (10, -0.25, 0.5), (2, 2, 2))
    red, mapped = arm.surfaces
    assert (red.material[:2], red.triangles.tolist()) == (((1, 0, 0), 0.5), [[0, 1, 2], [0, 2, 3]])
    assert mapped.material[:2] == ((1, 1, 1), 1)
    assert mapped.material.textures == (Texture(b"maps\\\\a {.bmp"),)
    assert mapped.vertices["position"].tolist() == [[0, 0, 0], [0, 1, 0], [0, 0, 0], [1, 1, 0]]
    assert arm.skin.joints == [arm, *arm.children]
    assert arm.skin.inverse_binds[1, 3].tolist() == [4, 5, 6, 1]
    assert red.influences["joints"][:, 0].tolist() == [0, 1, 1, 0]
    ((length, (_, arm_keys, hand_keys), *_),) = root.animation.sequences
    assert (length, arm_keys.position.tolist()) == (40, [[0, 1, 2, 3], [40, 4, 5, 6]])
    assert_allclose(np.hstack(hand_keys)[0], [7, 7, 8, 9, 7, 3, 3, 3, 7, 0.5**0.5, 0, 0.5**0.5, 0])


def test_x_skin_whose_offset_answers_a_mirrored_frame_is_not_inside_out():
    swap = b"1,0,0,0, 0,0,1,0, 0,1,0,0, 0,0,0,1;;"
    mesh = (
        b"""Mesh { 3; 0;0;0;, 0;1;0;, 1;1;0;; 1; 3;0,1,2;;
        SkinWeights { "bone"; 3; 0,1,2; 1,1,1; %b } }"""
        % swap
    )
    frame = b"Frame bone { FrameTransformMatrix { %b } }" % swap
    root = read(b"xof 0303txt 0032" + frame + mesh)
    assert_allclose(
        root.skin.inverse_binds[1] @ local_matrix(root.children[0]), np.eye(4), atol=1e-9
    )


def test_x_encodings_agree():
    mesh = write.hills(3000)
    text, binary = write.x_text_file(mesh), write.x_binary_file(mesh)
    for data in (text, binary, write.x_compressed(text), write.x_compressed(binary)):
        (surface,) = read(data).surfaces
        corners = surface.vertices[surface.triangles]
        assert_allclose(corners["position"], mesh.positions[mesh.triangles], atol=1e-6)
        assert_allclose(corners["uv"][:, :, 0], mesh.uvs[mesh.triangles], atol=1e-6)


def test_x_with_more_objects_than_the_first_scan_has_room_for():
    assert len(read(b"xof 0303txt 0032" + b"Frame a{}" * 3000).children) == 3000


def test_other_axes_give_the_same_shape_merged_or_not():
    axes = matrix_from_rows([(0, 2, 0), (0, 0, 2), (-2, 0, 0)])
    (arm,) = read(X_FILE, axes=axes).children
    placed = positions(arm.surfaces) @ local_matrix(arm)[:3, :3] + arm.position
    plain = positions(read(X_FILE, merged=True).surfaces)
    assert_allclose(placed, plain @ axes[:3, :3], atol=1e-5)
    assert_allclose(positions(read(X_FILE, merged=True, axes=axes).surfaces), placed, atol=1e-5)


def test_md2_axes_and_winding():
    root = read(write.md2_file(FOLD, [(10, 20, 30), (0, 0, 0)]))
    (surface,) = root.surfaces
    corners = surface.vertices[surface.triangles[0]]
    assert_allclose(corners["position"], [(20, 30, 10), (21, 30, 10), (20, 30, 11)])
    assert corners["uv"][0, 0].tolist() == [0.25, 0.25]
    assert len(root.vertex_keys.frames) == 2
