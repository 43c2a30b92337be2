import pytest
from PIL import Image

ALWAYS = {
    "e = CreatePivot() : c = CreatePivot(e) : FreeEntity e : MoveEntity c, 0, 0, 1": "MoveEntity",
    "m = CreateCube() : s = GetSurface(m, 1) : FreeEntity m : CountVertices s": "CountVertices",
    "b = CreateBrush() : ClearWorld False, True : BrushAlpha b, 1": "BrushAlpha",
    "e = CreatePivot() : Graphics3D 64, 64, 0, 2 : HideEntity e": "HideEntity",
    "CreateCube CreateBrush()": "CreateCube",
    "CameraZoom CreateLight(), 2": "CameraZoom: the entity is a light, not a camera",
    "e = CreatePivot() : EntityParent e, CreatePivot(e)": "EntityParent: an entity cannot be",
    "m = CreateCube() : AddMesh m, CopyEntity(m)": "AddMesh: a mesh cannot be added to itself",
    "GetSurface CreateCube(), 0": "GetSurface: there is no surface 0",
    "CreateSphere 2000000000": "CreateSphere: the number of segments must be from 2 to 1000",
    "CreateCone 0": "CreateCone: the number of segments must be from 3 to 1000",
    "EntityTexture CreateCube(), 0, 0, 8": "EntityTexture: the layer must be from 0 to 7",
    "CreateTerrain 100": "CreateTerrain: a terrain's size must be a power of two",
    'LoadTerrain "absent.png"': 'LoadTerrain: cannot load "absent.png"',
    'LoadTerrain "oblong.png"': "LoadTerrain: a height map must be square, not 8 x 4",
}
IN_DEBUG_BUILDS = {
    "VertexX GetSurface(CreateCube(), 1), 24": "VertexX: there is no vertex 24 among 24",
    "EntityAlpha CreatePivot(), 1": "EntityAlpha: the entity is a pivot, which is not drawn",
    "EntityTexture CreateCube(), 12345": "EntityTexture",
    "RenderWorld": "RenderWorld: there is no 3D mode",
}


@pytest.mark.parametrize(("source", "message"), ALWAYS.items())
def test_misuse_names_the_command(blitz, source, message):
    Image.new("L", (8, 4)).save(blitz.folder / "oblong.png")
    assert message in blitz.error(source)


@pytest.mark.parametrize(("source", "message"), IN_DEBUG_BUILDS.items())
def test_only_a_debug_build_refuses(blitz, source, message):
    assert message in blitz.error(source, debug=True)
    assert blitz.lines(source + ' : Print "done"') == ["done"]


def test_clear_world_frees_only_what_it_is_told_to(blitz):
    assert blitz.lines("""
        Graphics3D 64, 64, 0, 2
        e = CreateCube() : b = CreateBrush() : BrushTexture b, CreateTexture(1, 1)
        EntityTexture e, CreateTexture(1, 1) : CreateTexture(1, 1)
        ClearWorld False, False, True : Print ActiveTextures()
        ClearWorld False, True, False : Print ActiveTextures()
        ClearWorld True, False, False : Print ActiveTextures()
    """) == ["2", "1", "0"]
