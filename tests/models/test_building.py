"""What LoadMesh and LoadAnimMesh make of a file, and where they find its textures."""

import pytest
from tools.media import models as write
from tools.media.models import Gltf, b3d_brush, b3d_mesh, b3d_node, b3d_of

import systems
from models.support import png, square

source = pytest.mark.source

RED, GREEN, BLUE, BLACK = [255, 0, 0], [0, 255, 0], [0, 0, 255], [0, 0, 0]
CAMERA = "c = CreateCamera() : MoveEntity c, 0, 0, -1.5 : AmbientLight 255, 255, 255\n"
NAMES = {
    "case": b"WALL.PNG",
    "folder": b"Maps\\\\Deep.png",
    "elsewhere": b"C:\\art\\wall.png",
    "program": b"..\\gone\\Shared.png",
    "missing": b"nothing.png",
    "folder_only": b"maps",
}


def alpha_test(mode):
    """Its picture is black with an alpha of 0.6 on the left, and red with 0.4 on the right."""
    gltf = Gltf()
    picture = png([(0, 0, 0, 153)] * 8 + [(255, 0, 0, 102)] * 8)
    gltf.add("textures", source=gltf.add("images", bufferView=gltf.view(picture)))
    base = {"baseColorTexture": {"index": 0}}
    material = gltf.add("materials", alphaMode=mode, doubleSided=True, pbrMetallicRoughness=base)
    gltf.add(
        "nodes", mesh=gltf.add("meshes", primitives=[gltf.primitive(square(), material=material)])
    )
    return gltf.glb()


def prepare(folder):
    (folder / "Art/maps").mkdir(parents=True)
    for name, color in [("Art/wall.png", RED), ("Art/maps/deep.png", GREEN), ("shared.png", BLUE)]:
        (folder / name).write_bytes(png([color]))
    (folder / "wall.png").write_bytes(png([BLUE]))
    for case, name in NAMES.items():
        model = b3d_of(b3d_brush(name), b3d_node(b"", b3d_mesh(square(), 0)))
        (folder / f"Art/{case}.b3d").write_bytes(model)
    hand = b3d_node(b"hand", b3d_mesh(square()), position=(0, 2, 0))
    tree = b3d_node(b"body", b3d_node(b"arm", hand), b3d_node(b"leg"), position=(1, 0, 0))
    (folder / "tree.dat").write_bytes(b3d_of(tree))
    (folder / "square.x").write_bytes(write.x_text_file(square()))
    (folder / "short.b3d").write_bytes(b3d_of(tree)[:-9])
    for mode in ("OPAQUE", "BLEND", "MASK"):
        (folder / f"{mode}.glb").write_bytes(alpha_test(mode))
    gltf = Gltf()
    gltf.document["extensions"] = {"KHR_lights_punctual": {"lights": [{"type": "point"}]}}
    camera = gltf.add("cameras", type="perspective", perspective={"yfov": 1, "znear": 1})
    gltf.add("nodes", camera=camera, extensions={"KHR_lights_punctual": {"light": 0}})
    (folder / "stage.glb").write_bytes(gltf.glb())


@source(
    CAMERA + "".join(f'm = LoadMesh("art\\{case}.B3D") : Snap : FreeEntity m\n' for case in NAMES)
)
def test_textures_are_found_whatever_their_slashes_and_case(pictures):
    white = [255] * 3
    assert [each[32, 32].tolist() for each in pictures] == [RED, GREEN, RED, BLUE, white, white]


@source("""
    count = ActiveTextures()
    a = LoadMesh("Art/case.b3d") : b = LoadAnimMesh("Art/elsewhere.b3d")
    Show ActiveTextures() - count
    brush = GetSurfaceBrush(GetSurface(a, 1)) : t = GetBrushTexture(brush)
    Print Right(TextureName(t), 13)
    ScaleTexture t, 2, 2 : c = LoadMesh("Art/case.b3d") : Show ActiveTextures() - count
    ClearWorld : Show ActiveTextures() - count
""")
def test_models_share_a_texture_until_the_program_changes_it(rows, text):
    name = "/art/wall.png" if systems.on_windows() else "/Art/wall.png"
    assert (rows, text) == ([[1], [2], [0]], [name])


@source("""
    parent = CreatePivot() : PositionEntity parent, 0, 0, 50
    m = LoadAnimMesh("tree.dat", parent)
    Print EntityName(m) + " " + EntityName(GetChild(m, 1)) + " " + EntityName(GetChild(m, 2))
    ShowPlace FindChild(m, "hand")
    m = LoadMesh("tree.dat", parent) : ShowPlace m
    s = GetSurface(m, 1) : Show CountChildren(m), VertexX(s, 0), VertexY(s, 0)
    Show LoadMesh("missing.x"), LoadMesh("wall.png"), LoadAnimMesh("short.b3d"), LoadMesh("Art")
    Show CountChildren(parent)
""")
def test_hierarchies_merged_meshes_and_failures(rows, text):
    assert text == ["body arm leg"]
    assert rows == [[1, 2, 50], [0, 0, 50], [0, 0, 3], [0, 0, 0, 0], [2]]


@source("""
    LoaderMatrix "X", 0, 0, 3, 0, 2, 0, 1, 0, 0
    m = LoadMesh("square.x") : Show MeshWidth(m), MeshHeight(m), MeshDepth(m)
    s = GetSurface(m, 1) : Show VertexNX(s, 0), TriangleVertex(s, 0, 1)
""")
def test_loader_matrix(rows):
    assert rows == [[0, 4, 6], [-1, 2]]


@source(CAMERA + """
    CameraClsColor c, 0, 0, 255
    m = LoadMesh("OPAQUE.glb") : Snap : FreeEntity m
    m = LoadMesh("BLEND.glb") : Snap : FreeEntity m
    m = LoadMesh("MASK.glb") : Snap
""")  # fmt: skip
def test_gltf_alpha_modes(pictures):
    opaque, blend, mask = (each[32, [42, 22]].ravel().tolist() for each in pictures)
    assert opaque == BLACK + RED
    assert blend == pytest.approx([0, 0, 102, 102, 0, 153], abs=2)
    assert mask == BLACK + BLUE


@source("""
    node = GetChild(LoadAnimMesh("stage.glb"), 1)
    Print EntityClass(GetChild(node, 1)) + " " + EntityClass(GetChild(node, 2))
    MoveEntity CreateCube(), 0, 0, -5 : RenderWorld : Show TrisRendered()
    CameraProjMode GetChild(node, 1), 1 : RenderWorld : Show TrisRendered()
""")
def test_gltf_cameras_start_switched_off(rows, text):
    assert (text, rows) == (["Camera Light"], [[0], [12]])


def test_a_debug_build_says_why_and_a_new_mode_forgets_loader_matrices(blitz):
    prepare(blitz.folder)
    process = blitz.run(
        """
        Graphics3D 8, 8, 0, 2 : LoaderMatrix "x", 5, 0, 0, 0, 5, 0, 0, 0, 5
        Graphics3D 8, 8, 0, 2 : Print MeshWidth(LoadMesh("square.x"))
        LoadMesh "short.b3d" : LoadMesh "Art/missing.b3d"
        """,
        debug=True,
    )
    assert process.stdout == "2.0\n"
    assert 'cannot load "short.b3d": it is cut short' in process.stderr
    assert 'cannot load "nothing.png": there is no such file' in process.stderr
