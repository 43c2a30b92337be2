"""Measuring, colouring and fading a model with all its parts."""

import pytest
from numpy.testing import assert_allclose
from tools.media.models import Gltf

from models import test_animation, test_morphs
from models.test_animation import CAMERA
from models.test_morphs import SMALL

source = pytest.mark.source

BOX = """
    Show ModelMinX(m, {0}), ModelMinY(m, {0}), ModelMinZ(m, {0})
    Show ModelWidth(m, {0}), ModelHeight(m, {0}), ModelDepth(m, {0})
"""
OWN, WORLD = BOX.format(0), BOX.format(1)


def prepare(folder):
    test_animation.prepare(folder)
    test_morphs.prepare(folder)
    gltf = Gltf()
    yellow = gltf.add("materials", pbrMetallicRoughness={"baseColorFactor": [1, 1, 0, 1]})
    mesh = gltf.add("meshes", primitives=[gltf.primitive(SMALL, material=yellow)])
    gltf.add("nodes", name="left", mesh=mesh, translation=[0.5, 0, 0], children=[1])
    gltf.add("nodes", name="right", mesh=mesh, translation=[-1, 0, 1], scale=[1, 2, 1])
    (folder / "pair.glb").write_bytes(gltf.glb())


@source(f"""
    m = LoadAnimMesh("pair.glb") : CreateSprite m : CreatePlane 1, m : HideEntity m
    PositionEntity m, 10, 0, 0 : ScaleEntity m, 2, 2, 2 : TurnEntity m, 0, 0, 90
    {OWN} {WORLD}
    HideEntity FindChild(m, "right") : {OWN}
    ScaleEntity m, 0, 1, 1 : {OWN}
    m = CreatePivot() : {OWN}
""")
def test_a_model_is_measured_with_its_shown_meshes(rows):
    own, world = [(-0.75, -0.5, 2), (1.5, 1, 1)], [(9, -1.5, 4), (2, 3, 2)]
    left = [(-0.75, -0.25, 2), (0.5, 0.5, 0)]
    assert_allclose(rows, own + world + left + [(0, 0, 0)] * 4, atol=1e-5)


@source("""
    m = LoadModel("skinned.glb") : Show ModelWidth(m), MeshWidth(m)
    ModelMorph m, "wide", 1 : Show ModelWidth(m), ModelWidth(FindChild(m, "face"))
    m = LoadAnimMesh("skinned.b3d") : CaptureWorld : SetAnimTime m, 5 : RenderWorld 0
    Show ModelWidth(m), MeshWidth(m)
    m = LoadMD2("a.md2") : start# = ModelMinX(m) : AnimateMD2 m, 3, 2, 0, 4 : UpdateWorld
    Show ModelWidth(m), Abs(ModelMinX(m) - start)
""")
def test_a_model_is_measured_as_it_is_posed(rows):
    assert_allclose(rows, [(1, 0), (2, 2), (0.75, 0.5), (1, 0.5)], atol=1e-5)


def both(picture):
    return picture[32, [16, 48]]


@source(
    CAMERA
    + """
    m = LoadAnimMesh("pair.glb") : EntityColor FindChild(m, "right"), 100, 255, 255
    Show GetModelColor(m) = $FFFFFF, GetModelAlpha(m)
    ModelColor m, 128, 64, 300 : Snap
    ModelAlpha m, .5 : copy = CopyEntity(m) : HideEntity m : Snap
    Show GetModelColor(copy) = $8040FF, GetModelAlpha(copy)
    ModelColor copy, 255, 255, 255 : ModelAlpha copy, 9 : Snap
    CaptureWorld : ModelAlpha copy, 0 : Snap .75 : Snap
"""
)
def test_colour_and_alpha_multiply_each_parts_own_and_can_be_taken_back(rows, pictures):
    assert rows == [[1, 1], [1, 0.5]]
    expected = [
        [(128, 64, 0), (50, 64, 0)],
        [(64, 32, 0), (25, 32, 0)],
        [(255, 255, 0), (100, 255, 0)],
        [(64, 64, 0), (25, 64, 0)],
        [(0, 0, 0), (0, 0, 0)],
    ]
    assert_allclose([both(each) for each in pictures], expected, atol=1)


@source(
    CAMERA
    + """
    m = CreatePivot() : part = Square(0, 0, 2, 9, 9, 9) : EntityParent part, m : EntityFX part, 3
    For v = 0 To 3 : VertexColor GetSurface(part, 1), v, 200, 100, 40 : Next
    ModelColor m, 255, 128, 0 : Snap : ModelAlpha m, .5 : Snap
"""
)
def test_vertex_colours_are_coloured_and_faded_too(pictures):
    assert_allclose([each[32, 32] for each in pictures], [(200, 50, 0), (100, 25, 0)], atol=1)
