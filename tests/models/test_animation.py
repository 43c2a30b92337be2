"""The animation commands, with the results that Blitz3D's rules give."""

import numpy as np
import pytest
from pytest import approx
from tools.media.models import Mesh, b3d_mesh, b3d_node, b3d_of, md2_file

from models.support import b3d_bone, b3d_keys, b3d_length, square

source = pytest.mark.source

CAMERA = "CameraProjMode CreateCamera(), 2 : AmbientLight 255, 255, 255\n"
"""Sees x and y from -1 to 1."""


def slider(name, end, frames):
    keys = b3d_keys(1, (0, 0, 0, 0), (frames, end, 0, 0))
    return b3d_of(b3d_node(b"top", b3d_length(frames), b3d_node(name, keys)))


def prepare(folder):
    (folder / "slider.b3d").write_bytes(slider(b"part", 10, 10))
    (folder / "other.b3d").write_bytes(slider(b"part", -8, 4))
    twins = (b3d_node(b"", b3d_keys(1, (0, 0, 0, 0), (4, end, 0, 0))) for end in (4, 8))
    (folder / "nameless.b3d").write_bytes(b3d_of(b3d_node(b"", b3d_length(4), *twins)))
    (folder / "stranger.b3d").write_bytes(slider(b"nobody", 99, 6))

    # A square from -1/4 to 1/4. A bone moves its bottom right corner, and half moves the top one.
    small = square(2)._replace(positions=square(8).positions / 4)
    keys = b3d_keys(1, (0, 0.25, 0, 0), (10, 0.75, 0, 0))
    bone = b3d_node(b"bone", b3d_bone((1, 1), (2, 1)), keys, position=(0.25, 0, 0))
    still = b3d_node(b"still", b3d_bone((1, 1)))
    (folder / "skinned.b3d").write_bytes(
        b3d_of(b3d_node(b"", b3d_mesh(small), b3d_length(10), bone, still))
    )

    # In each frame, a square from 0 to 1 lies a quarter further to the left.
    corners = np.array([(0, 0, 0), (0, 1, 0), (0, 1, 1), (0, 0, 1)])
    flat = Mesh(corners, corners, corners[:, 1:], np.array([(0, 1, 2), (0, 2, 3)]))
    (folder / "a.md2").write_bytes(md2_file(flat, [(2, -frame / 4, -0.5) for frame in range(5)]))


def extent(picture, row=32):
    """The left and right ends of what is lit in a row, in the camera's units."""
    (lit,) = picture[row, :, 0].nonzero()
    return approx([lit[0] / 32 - 1, (lit[-1] + 1) / 32 - 1], abs=1 / 31)


def column(rows):
    return [row[0] for row in rows]


@source("""
    m = LoadAnimMesh("slider.b3d") : part = FindChild(m, "part")
    Show AnimLength(m), AnimSeq(m), AnimTime(m), Animating(m)
    Show AnimLength(part), AnimSeq(part), AnimTime(part), Animating(part)
    Show ExtractAnimSeq(part, 0, 1), LoadAnimSeq(part, "other.b3d")
    Show AnimLength(LoadMesh("slider.b3d"))
""")
def test_only_the_top_of_an_animated_hierarchy_has_animation(rows):
    assert rows == [[10, 0, 0, 0], [-1, -1, -1, 0], [-1, -1], [-1]]


@source("""
    For mode = 1 To 3 : For direction = 1 To -1 Step -2
        m = LoadAnimMesh("slider.b3d") : Animate m, mode, 4 * direction
        For count = 1 To 4
            UpdateWorld : Show EntityX(GetChild(m, 1)), AnimTime(m), Animating(m)
        Next
    Next : Next
""")
def test_modes_forwards_and_backwards(rows):
    loop, to_and_fro, once = np.reshape(rows, (3, 2, 4, 3))
    assert loop[..., 0].tolist() == [[4, 8, 2, 6], [6, 2, 8, 4]]
    assert to_and_fro[..., 0].tolist() == [[4, 8, 8, 4], [6, 2, 2, 6]]
    assert once[..., 0].tolist() == [[4, 8, 10, 10], [6, 2, 0, 0]]
    assert once[..., 2].tolist() == [[1, 1, 0, 0]] * 2
    assert column(rows) == [row[1] for row in rows]


@source("""
    m = LoadAnimMesh("slider.b3d") : part = GetChild(m, 1)
    Animate m : UpdateWorld 2.5 : Show EntityX(part)
    HideEntity m : UpdateWorld : ShowEntity m : Show EntityX(part)
    Animate m, 1, 1, 7 : UpdateWorld : Show EntityX(part)
    Animate m, 0, 0 : UpdateWorld : Show EntityX(part)
    Animate m, 0 : UpdateWorld : Show EntityX(part)
    Animate m : SetAnimTime m, 13 : UpdateWorld : Show EntityX(part)
    SetAnimTime m, -1 : Show EntityX(part)
""")
def test_steps_hiding_stopping_and_setting_the_time(rows):
    assert column(rows) == [2.5, 2.5, 3.5, 3.5, 0, 3, 9]


@source("""
    m = LoadAnimMesh("slider.b3d") : part = GetChild(m, 1)
    SetAnimTime m, 8 : Animate m, 1, 1, 0, 4
    For count = 1 To 5 : Show EntityX(part), Animating(m) : UpdateWorld : Next
""")
def test_a_transition_blends_from_the_present_pose(rows):
    assert rows == [[8, 1], [6, 1], [4, 1], [2, 1], [1, 1]]


@source("""
    top = CreatePivot() : part = CreatePivot(top)
    PositionEntity part, 0, 8, 0 : RotateEntity part, 0, 90, 0 : ScaleEntity part, 3, 3, 3
    SetAnimKey part, 4
    PositionEntity part, 0, 0, 0 : RotateEntity part, 0, 0, 0 : ScaleEntity part, 1, 1, 1
    SetAnimKey part, 0
    Show AddAnimSeq(top, 8)
    SetAnimKey part, 0, False, True, False
    Show AddAnimSeq(top, 2)
    SetAnimTime top, 1 : TFormVector 0, 1, 0, part, 0
    Show EntityY(part), EntityYaw(part), TFormedY()
    SetAnimTime top, 6 : Show EntityY(part), EntityYaw(part)
    SetAnimTime top, 0, 1 : Show EntityY(part), EntityYaw(part), AnimSeq(top), AnimLength(top)
""")
def test_sequences_made_of_keys(rows):
    assert rows == [[0], [1], approx([2, 22.5, 1.5]), approx([8, 90]), [8, 0, 1, 2]]


@source("""
    p = CreatePivot()
    For frame = 0 To 9 : PositionEntity p, frame * frame, 0, 0 : SetAnimKey p, frame : Next
    AddAnimSeq p, 9
    Show ExtractAnimSeq(p, 3, 6)
    Animate p, 3, 1.5, 1 : Show EntityX(p), AnimLength(p)
    UpdateWorld : Show EntityX(p) : UpdateWorld : Show EntityX(p)
""")
def test_extracted_sequences(rows):
    assert rows == [[1], [9, 3], [20.5], [36]]


@source("""
    m = LoadAnimMesh("slider.b3d") : part = GetChild(m, 1)
    Show LoadAnimSeq(m, "other.b3d") : Show LoadAnimSeq(m, "missing.b3d")
    Show LoadAnimSeq(m, "stranger.b3d")
    SetAnimTime m, 1, 1 : Show EntityX(part), AnimLength(m)
    SetAnimTime m, 3, 2 : Show EntityX(part), AnimLength(m)
""")
def test_loaded_sequences_match_parts_by_name(rows):
    assert rows == [[1], [1], [2], [-2, 4], [-2, 6]]


@source("""
    m = LoadAnimMesh("nameless.b3d") : SetAnimTime m, 1, LoadAnimSeq(m, "nameless.b3d")
    Show AnimSeq(m), EntityX(GetChild(m, 1)), EntityX(GetChild(m, 2))
""")
def test_parts_of_one_name_are_matched_in_their_order(rows):
    assert rows == [[1, 1, 2]]


@source("""
    m = LoadAnimMesh("slider.b3d") : Animate m : UpdateWorld
    copy = CopyEntity(m) : Show Animating(copy)
    Animate copy, 1, 3 : UpdateWorld : Show EntityX(GetChild(m, 1)), EntityX(GetChild(copy, 1))
    FreeEntity m : UpdateWorld : Show EntityX(GetChild(copy, 1))
    FreeEntity GetChild(copy, 1) : UpdateWorld : Show AnimTime(CopyEntity(copy)), AnimTime(copy)
""")
def test_copies_play_on_their_own_and_parts_may_be_freed(rows):
    assert rows == [[0], [2, 3], [6], [0, 9]]


@source("""
    nan# = Sqr(-1) : m = LoadAnimMesh("slider.b3d") : AddAnimSeq m, 0 : ExtractAnimSeq m, 9, -9
    md2 = LoadMD2("a.md2") : CreateCamera()
    For mode = 0 To 4 : For sequence = 0 To 2
        Animate m, mode, nan, sequence, nan : UpdateWorld : Animate m, mode, 10.0 ^ 38, sequence
        AnimateMD2 md2, mode, nan, -5, 99999, sequence : UpdateWorld : UpdateWorld nan : RenderWorld
        AnimateMD2 md2, mode, -(10.0 ^ 38) : UpdateWorld : RenderWorld
    Next : Next
    SetAnimTime m, nan : Show AnimTime(m) : SetAnimTime m, 5, 1 : Show AnimTime(m)
    Show MD2AnimTime(md2)
""")
def test_extreme_numbers_do_no_harm(rows):
    assert rows == [[0], [0], [0]]


@source(CAMERA + """
    m = LoadAnimMesh("skinned.b3d") : Snap
    SetAnimTime m, 8 : Snap
    copy = CopyEntity(m) : SetAnimTime copy, 0 : FreeEntity m : MoveEntity copy, -0.5, 0, 0 : Snap
    MoveEntity copy, -9, 0, 0 : PositionEntity FindChild(copy, "bone"), 0, 0, 0, True : Snap
    FreeEntity FindChild(copy, "bone") : PositionEntity copy, 0, 0, 0 : Snap
""")  # fmt: skip
def test_skinning(pictures):
    rest, posed, copied, reaching, boneless = pictures
    assert extent(rest) == [-0.25, 0.25]
    assert (extent(posed, 24), extent(posed, 39)) == ([-0.25, 0.45], [-0.25, 0.65])
    assert extent(copied) == [-0.75, -0.25]
    assert reaching.any(), "a bone in view shows a mesh whose entity is out of view"
    assert extent(boneless) == [-0.25, 0.25]


@source(CAMERA + """
    m = LoadMD2("a.md2") : Print EntityClass(m) : Show MD2AnimLength(m), MD2Animating(m) : Snap
    AnimateMD2 m, 3, 1.5 : UpdateWorld : Snap
    copy = CopyEntity(m) : FreeEntity m : Snap
    AnimateMD2 copy, 1, 0, 4, 4, 4 : UpdateWorld : Snap
    UpdateWorld : UpdateWorld : UpdateWorld : Snap : Show MD2Animating(copy)
""")  # fmt: skip
def test_md2_frames_are_blended(rows, text, pictures):
    assert (text, rows) == (["MD2"], [[5, 0], [0]])
    assert [extent(each) for each in pictures] == [[x, x + 1] for x in (0, -0.375, 0, -0.25, -1)]


@source("""
    m = LoadMD2("a.md2")
    For mode = 1 To 3
        AnimateMD2 m, mode, 1.25, 4, 1
        For count = 1 To 4 : UpdateWorld : Show MD2AnimTime(m), MD2Animating(m) : Next
    Next
    Show LoadMD2("slider.b3d"), LoadMD2("missing.md2"), LoadMesh("a.md2")
""")
def test_md2_modes(rows):
    times = np.reshape(column(rows[:12]), (3, 4)).tolist()
    assert times == [[2.25, 3.5, 1.75, 3], [2.25, 3.5, 3.25, 2], [2.25, 3.5, 4, 4]]
    assert (rows[9][1], rows[10][1], rows[12]) == (1, 0, [0, 0, 0])


@pytest.mark.parametrize(
    ("statement", "message"),
    [
        ("Animate p", "Animate: the entity has no animation"),
        ("AnimateMD2 p", "AnimateMD2: the entity is a pivot, not an MD2 model"),
        (
            "AddAnimSeq p, 1 : ExtractAnimSeq p, 0, 1, 5",
            "ExtractAnimSeq: the entity has no sequence 5",
        ),
        ('LoadMesh "a.x", 77', "LoadMesh: entity does not exist"),
    ],
)
def test_errors(blitz, statement, message):
    assert message in blitz.error(f"Graphics3D 8, 8, 0, 2 : p = CreatePivot() : {statement}")
