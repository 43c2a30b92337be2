"""The glTF reader, on files made here."""

import json
import math
import re

import numpy as np
import pytest
from numpy.testing import assert_allclose
from tools.media.models import Gltf

from blitzrt.formats import FormatError
from blitzrt.formats.models.description import Camera, Light, Texture
from blitzrt.formats.models.transforms import local_matrix
from models.support import png, positions, read, square

TRIANGLE = [(0, 0, 0), (1, 0, 0), (0, 1, 0)]
RED, GREEN, BLUE = [255, 0, 0], [0, 255, 0], [0, 0, 255]
ORANGE = [1, 0.2158, 0.0144]


@pytest.fixture
def gltf():
    return Gltf()


def surfaces(gltf, *primitives):
    gltf.add("nodes", mesh=gltf.add("meshes", primitives=list(primitives)))
    return read(gltf.glb()).children[0].surfaces


def material_of(gltf, **entry):
    primitive = gltf.primitive(square(), material=gltf.add("materials", **entry))
    return surfaces(gltf, primitive)[0]


def test_x_is_mirrored_and_the_front_stays_the_front(gltf):
    (surface,) = surfaces(gltf, {"attributes": {"POSITION": gltf.accessor(TRIANGLE)}})
    corners = surface.vertices[surface.triangles[0]]
    assert corners["position"].tolist() == [[0, 0, 0], [0, 1, 0], [-1, 0, 0]]
    assert corners["normal"].tolist() == [[0, 0, 1]] * 3


def test_a_node_that_mirrors_keeps_the_front_too(gltf):
    mesh = gltf.add("meshes", primitives=[{"attributes": {"POSITION": gltf.accessor(TRIANGLE)}}])
    gltf.add("nodes", mesh=mesh, matrix=np.diag([-1, 1, 1, 1]).ravel().tolist())
    (surface,) = read(gltf.glb(), merged=True).surfaces
    a, b, c = surface.vertices["position"][surface.triangles[0]]
    assert np.cross(b - a, c - a).tolist() == surface.vertices["normal"][0].tolist() == [0, 0, 1]


@pytest.mark.parametrize(
    ("mode", "expected"),
    [(5, [[0, 2, 1], [1, 2, 3]]), (6, [[0, 2, 1], [0, 3, 2]]), (1, None), (0, None)],
)
@pytest.mark.parametrize("kind", ["u1", "u2", "u4"])
def test_strips_fans_and_lines(gltf, mode, expected, kind):
    primitive = gltf.primitive(square(), mode=mode) | {"indices": gltf.accessor(range(4), kind)}
    assert [s.triangles.tolist() for s in surfaces(gltf, primitive)] == (
        [expected] if expected else []
    )


def test_primitives_of_one_material_share_a_surface(gltf):
    red = gltf.add("materials", pbrMetallicRoughness={"baseColorFactor": [1, 0, 0, 1]})
    made = [gltf.primitive(square(), **more) for more in ({}, {"material": red}, {})]
    assert [len(surface.triangles) for surface in surfaces(gltf, *made)] == [4, 2]


def test_quantised_sparse_and_interleaved_attributes(gltf):
    bytes_ = np.arange(258).clip(0, 255).repeat(3).reshape(-1, 3)
    position = gltf.accessor(np.tile((32767, -32768, 0, 77), (258, 1)), "i2", normalized=True)
    gltf.document["accessors"][position]["type"] = "VEC3"
    gltf.document["bufferViews"][0]["byteStride"] = 8
    sparse = {
        "count": 1,
        "indices": {"bufferView": gltf.view(b"\2"), "componentType": 5121},
        "values": {"bufferView": gltf.view(np.float32([3, 4]).tobytes())},
    }
    uvs = gltf.add("accessors", componentType=5126, type="VEC2", count=258, sparse=sparse)
    colors = gltf.accessor(bytes_, "u1", normalized=True)
    attributes = {"POSITION": position, "TEXCOORD_1": uvs, "COLOR_0": colors}
    vertices = surfaces(gltf, {"attributes": attributes})[0].vertices
    assert vertices["position"].tolist() == [[-1, -1, 0]] * 258
    assert vertices["uv"][1:3, 1].tolist() == [[0, 0], [3, 4]]
    assert vertices["color"][[0, 1, 55, 128, 255], 2:].tolist() == [
        [level, 255] for level in (0, 13, 128, 188, 255)
    ]


@pytest.mark.parametrize(
    ("mode", "alpha", "flags"), [("OPAQUE", 1, 1), ("BLEND", 0.5, 3), ("MASK", 1, 5)]
)
def test_materials(gltf, mode, alpha, flags):
    image = gltf.add("images", uri="a%20b.png")
    sampler = gltf.add("samplers", wrapS=33071, wrapT=33648)
    gltf.add("textures", sampler=sampler, extensions={"EXT_texture_webp": {"source": image}})
    base = {"baseColorFactor": [1, 0, 0, 0.5], "roughnessFactor": 0.25}
    base["baseColorTexture"] = {"index": 0, "texCoord": 1}
    more = {"doubleSided": True, "extensions": {"KHR_materials_unlit": {}}}
    material = material_of(gltf, alphaMode=mode, pbrMetallicRoughness=base, **more).material
    assert material[:5] == ((1, 0, 0), alpha, 0.75, 0, 17)
    plain = Texture(b"a b.png", flags=flags + 16 + 65536, own_alpha=True)
    assert material.textures == (plain._replace(alpha_cutoff=1 if mode == "MASK" else 0.5),)


def test_factors_vertex_colours_and_lights_are_linear(gltf):
    gltf.document["extensions"] = {
        "KHR_lights_punctual": {"lights": [{"type": "point", "color": ORANGE}]}
    }
    base = {"baseColorFactor": [*ORANGE, 0.5]}
    material = gltf.add("materials", pbrMetallicRoughness=base, alphaMode="BLEND")
    primitive = gltf.primitive(square(), material=material)
    primitive["attributes"]["COLOR_0"] = gltf.accessor([(0.2158, 1, 0, 0.4)] * 4)
    (surface,) = surfaces(gltf, primitive)
    gltf.document["nodes"][0]["extensions"] = {"KHR_lights_punctual": {"light": 0}}
    light = read(gltf.glb()).children[0].children[0].role
    for color in (surface.material.color, light.color):
        assert [round(255 * channel) for channel in color] == [0xFF, 0x80, 0x20]
    assert surface.vertices["color"][0].tolist() == [0x80, 0x80, 0, 51]


@pytest.mark.parametrize(
    ("factor", "more", "alpha", "flags", "cutoff"),
    [
        (0, {}, 0, 1, 0.5),
        (0.8, {"alphaCutoff": 0.2}, 1, 5, 0.25),
        (0, {"alphaCutoff": 0}, 1, 1, 0.5),
        (1, {"alphaCutoff": 1.1}, 0, 1, 0.5),
    ],
)
def test_a_mask_cuts_the_product_of_factor_and_texture(gltf, factor, more, alpha, flags, cutoff):
    gltf.add("textures", source=gltf.add("images", uri="a.png"))
    base = {"baseColorFactor": [1, 1, 1, factor], "baseColorTexture": {"index": 0}}
    material = material_of(gltf, alphaMode="MASK", pbrMetallicRoughness=base, **more).material
    (texture,) = material.textures
    assert (material.alpha, texture.flags, texture.alpha_cutoff) == (alpha, flags, cutoff)


def test_specular_glossiness_wins_over_its_fallback(gltf):
    gltf.add("textures", source=gltf.add("images", uri="a.png"))
    older = {"diffuseFactor": [1, 0, 0, 1], "diffuseTexture": {"index": 0}, "glossinessFactor": 0.5}
    material = material_of(
        gltf,
        pbrMetallicRoughness={"baseColorFactor": [0, 0, 1, 1]},
        extensions={"KHR_materials_pbrSpecularGlossiness": older},
    ).material
    assert (material[:3], material.textures[0].name) == (((1, 0, 0), 1, 0.5), b"a.png")


def test_physical_roughness_is_one_minus_glossiness_however_weak_the_reflection(gltf):
    plastic = {"specularFactor": [0.04, 0.04, 0.04], "glossinessFactor": 0.75}
    surface = material_of(gltf, extensions={"KHR_materials_pbrSpecularGlossiness": plastic})
    assert surface.material.physical.roughness == 0.25


def test_a_third_set_of_uvs_stands_in_for_the_second(gltf):
    gltf.add("textures", source=gltf.add("images", uri="a.png"))
    base = {"baseColorTexture": {"index": 0, "texCoord": 2}}
    primitive = gltf.primitive(square(), material=gltf.add("materials", pbrMetallicRoughness=base))
    primitive["attributes"]["TEXCOORD_2"] = gltf.accessor([(3, 4)] * 4)
    (surface,) = surfaces(gltf, primitive)
    assert surface.vertices["uv"][0, 1].tolist() == [3, 4]
    assert surface.material.textures[0].flags == 1 + 65536


def middle_row(blitz, gltf, texels, sampler, repeats=1, **entry):
    """Return what is drawn of a square that fills 16 pixels, before blue."""
    image = gltf.add("images", bufferView=gltf.view(png(texels)))
    gltf.add("textures", source=image, sampler=gltf.add("samplers", **sampler))
    use = {"index": 0, "extensions": {"KHR_texture_transform": {"scale": [repeats, 1]}}}
    entry |= {"doubleSided": True, "extensions": {"KHR_materials_unlit": {}}}
    material_of(gltf, pbrMetallicRoughness={"baseColorTexture": use}, **entry)
    (blitz.folder / "a.glb").write_bytes(gltf.glb())
    picture = blitz.picture("""
        Graphics3D 16, 16 : c = CreateCamera() : CameraClsColor c, 0, 0, 255
        MoveEntity c, 0, 0, -1 : CameraRange c, 0.5, 2
        TurnEntity LoadMesh("a.glb"), 0, 180, 0 : RenderWorld : Flip""")
    return picture[8].tolist()


def test_nearest_filtering_keeps_pixels_sharp(blitz, gltf):
    assert middle_row(blitz, gltf, [RED, GREEN], {"magFilter": 9728}) == [RED] * 8 + [GREEN] * 8


def test_a_required_extension_that_is_not_read_is_named_once(blitz, gltf):
    surfaces(gltf, gltf.primitive(square()))
    gltf.document["extensionsRequired"] = [
        "KHR_materials_unlit",
        "KHR_materials_sheen",
        "KHR_materials_emissive_strength",
    ]
    (blitz.folder / "a.glb").write_bytes(gltf.glb())
    process = blitz.run('Graphics3D 8, 8 : Print LoadMesh("a.glb") > 0 : LoadMesh "a.glb"')
    assert process.stdout == "1\n"
    assert re.findall(r"KHR_\w+", process.stderr) == ["KHR_materials_sheen"]


def test_texture_transform_is_baked_into_the_uvs(gltf):
    gltf.add("textures", source=gltf.add("images", bufferView=gltf.view(b"data")))
    transform = {"offset": [0, 1], "rotation": math.pi / 2, "scale": [2, 3]}
    use = {"index": 0, "extensions": {"KHR_texture_transform": transform}}
    surface = material_of(gltf, pbrMetallicRoughness={"baseColorTexture": use})
    assert_allclose(surface.vertices["uv"][:, 0], [(0, 1), (0, -1), (3, -1), (3, 1)], atol=1e-6)
    assert surface.material.textures[0][:2] == (b"#0", b"data")


@pytest.mark.parametrize(
    ("more", "names"),
    [({}, [b"a", b"c"]), ({"scenes": [{"nodes": [2]}, {"nodes": [0]}]}, [b"c"]),
     ({"scene": 1, "scenes": [{"nodes": [2]}, {"nodes": [0]}]}, [b"a"])],
)  # fmt: skip
def test_which_nodes_are_loaded(gltf, more, names):
    gltf.document |= {
        "nodes": [{"name": "a", "children": [1]}, {"name": "b"}, {"name": "c"}],
        **more,
    }
    assert [node.name for node in read(gltf.glb()).children] == names


def test_a_rotation_turns_the_same_way_in_the_mirror(gltf):
    # A quarter turn about y takes z to x, which is -x once mirrored.
    gltf.add("nodes", rotation=[0, 0.5**0.5, 0, 0.5**0.5], translation=[1, 2, 3])
    matrix = local_matrix(read(gltf.glb()).children[0])
    assert_allclose(matrix[2:, :3], [(-1, 0, 0), (-1, 2, 3)], atol=1e-6)


def test_lights_and_cameras_are_children_that_face_backwards(gltf):
    spot = {"type": "spot", "color": [1, 0, 0], "range": 7, "spot": {"innerConeAngle": math.pi / 8}}
    gltf.document["extensions"] = {"KHR_lights_punctual": {"lights": [spot]}}
    lens = {"yfov": math.pi / 2, "aspectRatio": 2, "znear": 0.5, "zfar": 9}
    camera = gltf.add("cameras", type="perspective", perspective=lens)
    gltf.add("nodes", camera=camera, extensions={"KHR_lights_punctual": {"light": 0}})
    eye, lamp = read(gltf.glb()).children[0].children
    assert (eye.role, lamp.role) == (
        Camera(pytest.approx(0.5), 0.5, 9),
        Light(3, (1, 0, 0), 7, (45, 90)),
    )
    assert_allclose(local_matrix(lamp)[1:3, :3], [(0, 1, 0), (0, 0, -1)])


@pytest.mark.parametrize("near", [0, 0.25])
def test_an_orthographic_camera_sees_xmag_to_each_side(blitz, gltf, near):
    lens = {"xmag": 4, "ymag": 4, "znear": near, "zfar": 9}
    gltf.add("nodes", camera=gltf.add("cameras", type="orthographic", orthographic=lens))
    (blitz.folder / "a.glb").write_bytes(gltf.glb())
    assert blitz.lines("""
        Graphics3D 80, 80 : camera = GetChild(GetChild(LoadModel("a.glb"), 1), 1)
        CameraProjMode camera, 2 : TFormPoint 2, 0, 5, camera, 0
        CameraProject camera, TFormedX(), TFormedY(), TFormedZ() : Print Int(ProjectedX())
    """) == ["60"]


def test_eight_joints_place_a_merged_mesh_and_its_own_node_does_not(gltf):
    joints = [gltf.add("nodes", translation=[0, n, 0]) for n in range(8)]
    attributes = {"POSITION": gltf.accessor(TRIANGLE)}
    for number in (0, 1):
        attributes[f"JOINTS_{number}"] = gltf.accessor([joints[4 * number :][:4]] * 3, "u1")
        attributes[f"WEIGHTS_{number}"] = gltf.accessor([(1, 1, 1, 1)] * 3)
    mesh = gltf.add("meshes", primitives=[{"attributes": attributes}])
    gltf.add("nodes", mesh=mesh, skin=gltf.add("skins", joints=joints), translation=[99, 0, 0])
    assert_allclose(positions(read(gltf.glb(), merged=True).surfaces)[0], (0, 3.5, 0))


def add_clip(gltf, path, times, values, interpolation="LINEAR"):
    sampler = {"input": gltf.accessor(times), "output": gltf.accessor(values)}
    channel = {"sampler": 0, "target": {"node": 0, "path": path}}
    gltf.add(
        "animations", samplers=[sampler | {"interpolation": interpolation}], channels=[channel]
    )


def test_clips_follow_each_other_and_put_back_what_they_do_not_move(gltf):
    gltf.add("nodes", translation=[0, 7, 0])
    add_clip(gltf, "translation", [0, 1], [(0, 1, 0), (0, 2, 0)], "STEP")
    add_clip(gltf, "scale", [0, 0.5], [(1, 1, 1), (3, 3, 3)])
    whole, first, second = read(gltf.glb()).animation.sequences
    assert (whole.length, first.length, second.length) == (91, 60, 30)
    assert first.keys[1].position[:, ::2].tolist() == [[0, 1], [60, 1], [60, 2]]
    assert second.keys[1].position.tolist() == [[0, 0, 7, 0]]
    frames, sizes = whole.keys[1].scale[:, :2].T
    assert np.interp([30, 61, 76, 91], frames, sizes).tolist() == [1, 1, 2, 3]


def test_a_spline_is_sampled_eight_times_between_keys(gltf):
    gltf.add("nodes")
    # y = t^3 from 0 to 2 seconds: in-tangent, value and out-tangent of each key.
    add_clip(gltf, "translation", [0, 2], [(0, y, 0) for y in (0, 0, 0, 12, 8, 12)], "CUBICSPLINE")
    track = read(gltf.glb()).animation.sequences[1].keys[1].position
    seconds = np.linspace(0, 2, 9)
    assert_allclose(track[:, ::2], np.column_stack((60 * seconds, seconds**3)))


@pytest.mark.parametrize(
    ("document", "message"),
    [
        ({"nodes": [{"children": [0]}], "scenes": [{"nodes": [0]}]}, "two parents"),
        ({"extensionsRequired": ["KHR_draco_mesh_compression"]}, "needs KHR_draco"),
        ({"nodes": [{"mesh": 3}]}, "no entry 3 in its meshes"),
        ({"nodes": [{"mesh": "0"}], "meshes": [{}]}, "no entry '0' in its meshes"),
        ({"nodes": [{"mesh": 0}], "meshes": [{}]}, "'primitives' is missing"),
        ({"nodes": [{"scale": "big"}]}, "damaged"),
        ({"nodes": [{"scale": [1, math.nan, 1]}]}, "NaN is no finite number"),
        (
            {"nodes": [{}], "animations": [{"channels": [{"target": {"node": 0, "path": "x"}}]}]},
            "moves a node's 'x'",
        ),
    ],
)
def test_what_cannot_be_read_is_named(gltf, document, message):
    gltf.document |= document
    with pytest.raises(FormatError, match=message):
        read(gltf.glb())


def test_a_small_file_cannot_ask_for_more_vertices_than_the_limit(gltf):
    zeros = gltf.add("accessors", componentType=5126, type="VEC3", count=16_000_001)
    with pytest.raises(FormatError, match="16,000,000 vertices"):
        surfaces(gltf, {"attributes": {"POSITION": zeros}})


def test_whole_numbers_may_be_written_with_a_point(gltf):
    gltf.add("nodes", mesh=gltf.add("meshes", primitives=[gltf.primitive(square())]))
    gltf.document = json.loads(json.dumps(gltf.document), parse_int=float)
    assert_allclose(
        positions(read(gltf.glb()).children[0].surfaces), square().positions * (-1, 1, 1)
    )
