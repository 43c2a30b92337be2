"""Morph targets and named clips. In glTF, a shape is its base plus each weight times its target."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from tools.media.models import Gltf

from blitzrt.formats import FormatError
from models.support import read, square
from models.test_animation import CAMERA, extent

source = pytest.mark.source

# From -1/4 to 1/4, at z = 2. The file's x is mirrored, so its corners 0 and 3 are on the right.
SMALL = square(2)._replace(positions=square(8).positions / 4)
WIDER = [(-0.5, 0, 0), (0, 0, 0), (0, 0, 0), (-0.5, 0, 0)]
HIGHER = [(0, 0.25, 0)] * 4


def sparse(gltf, rows):
    (places,) = np.any(rows, axis=1).nonzero()
    indices = {"bufferView": gltf.view(places.astype("u1").tobytes()), "componentType": 5121}
    values = {"bufferView": gltf.view(np.float32(rows)[places].tobytes())}
    changes = {"count": len(places), "indices": indices, "values": values}
    return gltf.add("accessors", componentType=5126, type="VEC3", count=len(rows), sparse=changes)


def add_face(gltf, targets, name="face", **mesh):
    primitive = gltf.primitive(SMALL)
    primitive["targets"] = [{"POSITION": sparse(gltf, rows)} for rows in targets.values()]
    extras = {"targetNames": list(targets)}
    gltf.add(
        "nodes", name=name, mesh=gltf.add("meshes", primitives=[primitive], extras=extras, **mesh)
    )
    return primitive


def add_clip(gltf, name, times, values, path="weights", node=0, interpolation="LINEAR"):
    sampler = {"input": gltf.accessor(times), "output": gltf.accessor(values)}
    samplers = [sampler | {"interpolation": interpolation}]
    channels = [{"sampler": 0, "target": {"node": node, "path": path}}]
    gltf.add("animations", name=name, samplers=samplers, channels=channels)


def face(**mesh):
    gltf = Gltf()
    return gltf, add_face(gltf, {"wide": WIDER, "high": HIGHER}, **mesh)


def prepare(folder):
    gltf, _ = face(weights=[0.5, 0])
    (folder / "still.glb").write_bytes(gltf.glb())

    gltf, _ = face()
    add_clip(gltf, "Grin", [0, 1], [0, 0, 1, 0])
    add_clip(gltf, "Slide", [0, 0.5], [(0, 0, 0), (0, 1, 0)], "translation")
    add_clip(gltf, "Snap", [0, 0.5, 1], [0.25, 0, 0.75, 0, 1, 0], interpolation="STEP")
    # t^3: each key has the in-tangents, the values and the out-tangents of both targets.
    add_clip(gltf, "Ease", [0, 1], [0] * 6 + [3, 0, 1, 0, 3, 0], interpolation="CUBICSPLINE")
    (folder / "clips.glb").write_bytes(gltf.glb())

    gltf = Gltf()
    add_face(gltf, {"other": HIGHER, "high": HIGHER, "wide": WIDER})
    add_clip(gltf, "Nod", [0, 1], [0, 0, 0, 1, 0.5, 0])
    (folder / "more.glb").write_bytes(gltf.glb())

    gltf, _ = face()
    add_face(gltf, {"tongue": HIGHER, "wide": WIDER}, "teeth")
    (folder / "two.glb").write_bytes(gltf.glb())

    gltf = Gltf()
    for name in ("face", "teeth"):
        add_face(gltf, dict.fromkeys(range(40), WIDER), name)
        gltf.document["meshes"][-1]["extras"]["targetNames"] = [f"s{n % 30}" for n in range(40)]
    (folder / "many.glb").write_bytes(gltf.glb())

    # The joint doubles x, so a target that is applied first is doubled too.
    gltf, primitive = face()
    primitive["attributes"]["JOINTS_0"] = gltf.accessor([(0, 0, 0, 0)] * 4, "u1")
    primitive["attributes"]["WEIGHTS_0"] = gltf.accessor([(1, 0, 0, 0)] * 4)
    joint = gltf.add("nodes", name="joint", scale=[2, 1, 1])
    gltf.document["nodes"][0]["skin"] = gltf.add("skins", joints=[joint])
    (folder / "skinned.glb").write_bytes(gltf.glb())

    gltf, primitive = face()
    primitive["targets"][1] = {"NORMAL": gltf.accessor([(-1, 0, 1)] * 4)}
    (folder / "normals.glb").write_bytes(gltf.glb())


@source("""
    m = LoadAnimMesh("clips.glb") : cube = CreateCube()
    Show CountAnimSeqs(m), CountAnimSeqs(cube), CountAnimSeqs(GetChild(m, 1))
    Show FindAnimSeq(m, "Slide"), FindAnimSeq(CopyEntity(m), "Ease")
    Show FindAnimSeq(m, "slide"), FindAnimSeq(m, ""), FindAnimSeq(cube, "Slide")
    For n = -1 To 5 : Print "<" + AnimSeqName(m, n) + AnimSeqName(cube, n) + ">" : Next
    part = ExtractAnimSeq(m, 0, 30, 2) : NameAnimSeq m, part, "Half" + "way"
    LoadAnimSeq m, "more.glb"
    Show FindAnimSeq(m, "Halfway"), FindAnimSeq(m, "Nod"), CountAnimSeqs(m)
""")
def test_clips_have_names(rows, text):
    assert rows == [[5, 0, 0], [2, 4], [-1, -1, -1], [5, 7, 8]]
    assert text == ["<>", "<>", "<Grin>", "<Slide>", "<Snap>", "<Ease>", "<>"]


@source(
    CAMERA
    + """
    m = LoadAnimMesh("still.glb") : Snap : Show CountMorphs(m) : FreeEntity m
    m = LoadMesh("still.glb") : Snap : FreeEntity m
    m = LoadAnimMesh("clips.glb") : Show AnimLength(m) : LoadAnimSeq m, "more.glb"
    SetAnimTime m, 0, 1 : Show AnimLength(m) : SetAnimTime m, 0, 6 : Show AnimLength(m)
"""
)
def test_the_older_loaders_leave_targets_and_their_keys_out(rows, pictures):
    assert [extent(each) for each in pictures] == [[-0.25, 0.25]] * 2
    assert rows == [[0], [33], [0], [0]]


@source(
    CAMERA
    + """
    m = LoadModel("still.glb") : Snap
    Show CountMorphs(m), GetMorphWeight(m, 0), GetModelMorph(m, "high")
    ModelMorph m, "wide", 1 : MorphWeight m, 1, 2 : Snap
    ModelMorph m, "wide", -.5 : MorphWeight m, 1, 0 : Snap
    Show VertexX(GetSurface(GetChild(m, 1), 1), 0)
"""
)
def test_weights_start_as_the_file_says_and_add_up(rows, pictures):
    assert rows == [[2, 0.5, 0], [0.25]]
    assert extent(pictures[0]) == [-0.25, 0.5]
    assert extent(pictures[1], row=16) == [-0.25, 0.75] and not pictures[1][32].any()
    assert extent(pictures[2]) == [-0.25, 0]


@source("""
    m = LoadModel("two.glb") : teeth = FindChild(m, "teeth")
    For n = 0 To CountMorphs(m) - 1 : Print MorphName(m, n) : Next
    Show FindMorph(m, "tongue"), FindMorph(teeth, "wide"), FindMorph(teeth, "high")
    ModelMorph m, "wide", .5 : MorphWeight teeth, 0, .25
    Show GetMorphWeight(m, 0), GetMorphWeight(m, 1), GetMorphWeight(m, 2), GetMorphWeight(m, 3)
""")
def test_a_name_reaches_every_mesh_and_an_index_one(rows, text):
    assert text == ["wide", "high", "tongue", "wide"]
    assert rows == [[2, 1, -1], [0.5, 0, 0.25, 0.5]]


@source("""
    m = LoadModel("many.glb") : ModelMorph m, "s7", 1
    For n = 0 To 79
        If GetMorphWeight(m, n) Then Print n
    Next
    Show FindMorph(m, "s29"), FindMorph(m, "s0"), FindMorph(m, "s30"), FindMorph(m, "")
    p = CreatePivot() : SetAnimKey p, 0 : AddAnimSeq p, 9
    For n = 1 To 40 : NameAnimSeq p, ExtractAnimSeq(p, 0, 1), "c" + n Mod 30 : Next
    copy = CopyEntity(p)
    Show FindAnimSeq(copy, "c5"), FindAnimSeq(copy, "c0"), FindAnimSeq(copy, "")
    NameAnimSeq p, 5, "new" : Show FindAnimSeq(copy, "c5"), FindAnimSeq(copy, "new")
""")
def test_names_among_many(rows, text):
    assert text == ["7", "37", "47", "77"]
    assert rows == [[29, 0, -1, -1], [5, 30, -1], [35, 5]]


@source(
    CAMERA
    + """
    a = LoadModel("clips.glb") : ModelMorph a, "wide", .5 : Snap
    b = CopyEntity(a) : MoveEntity b, 0, .5, 0 : c = CopyEntity(a) : MoveEntity c, 0, -.5, 0
    Animate c, 3, 60, 1 : UpdateWorld : ModelMorph a, "wide", 0 : Snap
    FreeEntity a : FreeEntity GetChild(c, 1) : Animate c, 1, 1, 1, 2 : UpdateWorld : Snap
"""
)
def test_each_copy_has_its_own_weights(pictures):
    ends = [extent(pictures[1], row) for row in (32, 16, 48)]
    assert ends == [[-0.25, 0.25], [-0.25, 0.5], [-0.25, 0.75]]
    assert extent(pictures[2], 16) == [-0.25, 0.5] and not pictures[2][25:].any()


@source("""
    m = LoadModel("clips.glb") : ModelMorph m, "high", .125
    Show AnimLength(m)
    For clip = 1 To 4
        SetAnimTime m, 15, clip : early# = GetMorphWeight(m, 0)
        SetAnimTime m, 45, clip : Show early, GetMorphWeight(m, 0), GetMorphWeight(m, 1)
    Next
    SetAnimTime m, 92 + 40 : Show GetMorphWeight(m, 0)
    SetAnimTime m, 10, ExtractAnimSeq(m, 30, 60, 3) : Show GetMorphWeight(m, 0)
""")
def test_clips_move_weights_and_leave_the_others_to_the_program(rows):
    assert rows[0] == [213]
    expected = [(0.25, 0.75), (0, 0), (0.25, 0.75), (0.25**3, 0.75**3)]
    assert_allclose(rows[1:5], [(*each, 0.125) for each in expected], atol=1e-6)
    assert rows[5:] == [[0.75], [0.75]]


@source(
    CAMERA
    + """
    m = LoadModel("clips.glb") : ModelMorph m, "wide", 1
    Animate m, 1, 1, FindAnimSeq(m, "Grin"), 4 : UpdateWorld : Show GetMorphWeight(m, 0)
    ModelMorph m, "wide", 0 : CaptureWorld : ModelMorph m, "wide", 1 : Snap .5 : Snap
"""
)
def test_weights_take_part_in_transitions_and_tweening(rows, pictures):
    assert rows == [[0.75]]
    assert [extent(each) for each in pictures] == [[-0.25, 0.5], [-0.25, 0.75]]


@source("""
    m = LoadModel("clips.glb") : LoadAnimSeq m, "more.glb"
    SetAnimTime m, 30, FindAnimSeq(m, "Nod") : Show GetMorphWeight(m, 0), GetMorphWeight(m, 1)
""")
def test_the_clips_of_another_file_find_targets_by_name(rows):
    assert rows == [[0, 0.25]]


@source(
    CAMERA
    + """
    m = LoadModel("skinned.glb") : Snap : ModelMorph m, "wide", .25 : Snap
    MoveEntity FindChild(m, "joint"), -.25, 0, 0 : Snap
"""
)
def test_targets_apply_before_the_skin(pictures):
    assert [extent(each) for each in pictures] == [[-0.5, 0.5], [-0.5, 0.75], [-0.75, 0.5]]


@source(
    CAMERA
    + """
    m = LoadModel("still.glb") : MoveEntity m, -3, 0, 0 : ModelMorph m, "wide", 5 : Snap
    FreeEntity m
    m = LoadModel("skinned.glb") : MoveEntity m, -3, 0, 0 : ModelMorph m, "wide", 2 : Snap
"""
)
def test_a_target_can_bring_a_mesh_into_view(pictures):
    assert [extent(each) for each in pictures] == [[-1, -0.25], [-1, -0.5]]


@source("""
    CameraProjMode CreateCamera(), 2 : AmbientLight 0, 0, 0 : TurnEntity CreateLight(), 0, 90, 0
    m = LoadModel("normals.glb") : Snap : MorphWeight m, 1, .5 : Snap : MorphWeight m, 1, 1 : Snap
""")
def test_targets_turn_normals(pictures):
    assert_allclose([each[32, 32, 0] for each in pictures], [0, 255 * 0.5**0.5, 255], atol=2)


@source(
    CAMERA
    + """
    m = LoadModel("still.glb") : face = GetChild(m, 1) : Snap
    RotateMesh face, 0, 0, 180 : ScaleMesh face, 1.5, 1, 1 : Snap
    s = GetSurface(face, 1) : ClearSurface s : Snap : AddVertex s, 0, 0, 0 : Snap
"""
)
def test_targets_follow_changes_to_the_mesh(pictures):
    assert extent(pictures[1]) == [-0.75, 0.375]
    assert not pictures[2].any() and not pictures[3].any()


@pytest.mark.parametrize(
    ("call", "message"),
    [
        ('ModelMorph m, "Wide", 1', 'ModelMorph: the entity has no morph target named "Wide"'),
        ("MorphWeight m, 2, 1", "MorphWeight: the entity has no morph target 2, only 0 to 1"),
        ("MorphWeight m, 0, Sqr(-1)", "MorphWeight: the weight must be a finite number"),
        ('MorphName LoadAnimMesh("still.glb"), 0', "no morph targets; only LoadModel loads them"),
    ],
)
def test_errors(blitz, call, message):
    prepare(blitz.folder)
    process = blitz.run(f'Graphics3D 8, 8 : m = LoadModel("still.glb") : {call}')
    assert process.returncode == 1 and message in process.stderr


def shaped(surface, target):
    vertices, moves = surface.vertices.copy(), surface.displacements[target]
    for field in ("position", "normal"):
        vertices[field][moves["vertex"]] += moves[field]
    return vertices[surface.triangles]


@pytest.mark.parametrize("scale", [(1, 1, 1), (-1, 1, 1)])
@pytest.mark.parametrize("indices", [[0, 1, 2, 0, 2, 3], [3, 1, 2]])
def test_a_target_at_full_weight_is_the_mesh_that_it_describes(scale, indices):
    """With made normals, with a share of the vertices, and in a node that mirrors."""
    base, moves = np.random.default_rng(0).random((2, 4, 3))
    gltf = Gltf()
    for positions, targets in ((base, [{"POSITION": gltf.accessor(moves)}]), (base + moves, [])):
        attributes = {"POSITION": gltf.accessor(positions)}
        primitive = {
            "attributes": attributes,
            "indices": gltf.accessor(indices, "u1"),
            "targets": targets,
        }
        gltf.add("nodes", mesh=gltf.add("meshes", primitives=[primitive]), scale=scale)
    morphing, plain = (node.surfaces[0] for node in read(gltf.glb(), morphs=True).children)
    for field in ("position", "normal"):
        assert_allclose(
            shaped(morphing, 0)[field], plain.vertices[plain.triangles][field], atol=1e-5
        )


def test_a_nodes_weights_win_and_names_may_be_missing():
    gltf, _ = face(weights=[0.5, 0.5])
    gltf.document["nodes"][0]["weights"] = [1, 0.25]
    gltf.document["meshes"][0]["extras"] = "a remark"
    assert read(gltf.glb(), morphs=True).children[0].morph_targets == ((b"", 1), (b"", 0.25))


def test_a_damaged_target_only_matters_to_those_who_ask_for_it():
    gltf, primitive = face()
    primitive["targets"][0]["POSITION"] = gltf.accessor([(0, 0, 1)])
    assert read(gltf.glb()).children[0].surfaces
    with pytest.raises(FormatError, match="a morph target in it does not match its mesh"):
        read(gltf.glb(), morphs=True)
