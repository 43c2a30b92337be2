"""Small models that use every feature of their readers."""

import json

import numpy as np

from tools.fuzz.seeds import picture
from tools.media import models as write
from tools.media.models import b3d_chunk, b3d_node, floats, integers, shorts
from tools.media.models import studio_chunk as chunk

MESH = write.hills(2)


def b3d_files() -> list[bytes]:
    def bone(*inner: bytes) -> bytes:
        weights = b3d_chunk(b"BONE", integers(0), floats(0.5), integers(3), floats(1))
        pose = floats(1, 2, 3, 1, 2, 1, 0.6, 0.8, 0, 0)
        keys = b3d_chunk(b"KEYS", integers(7, 0), pose, integers(4), pose[4:] + floats(1))
        return b3d_node(b"bone", weights, keys, *inner)

    length = b3d_chunk(b"ANIM", integers(0, 5), floats(30))
    skinned = b3d_node(b"body", write.b3d_mesh(MESH, 0), length, bone(bone()))
    rows = floats(np.hstack((MESH.positions, np.ones((4, 4)), MESH.uvs, MESH.uvs)))
    vertices = b3d_chunk(b"VRTS", integers(2, 2, 2), rows)
    parts = (b3d_chunk(b"TRIS", integers(brush, MESH.triangles[brush])) for brush in (0, -1))
    colored = b3d_node(b"part", b3d_chunk(b"MESH", integers(0), vertices, *parts))
    brush = write.b3d_brush(b"wall.png", 3, 2)
    return [write.b3d_of(brush, skinned), write.b3d_of(brush, colored, b3d_node(b"", length))]


def studio_files() -> list[bytes]:
    def track(tag: int, *values: float) -> bytes:
        first, second = integers(0) + shorts(0), integers(4) + shorts(1) + floats(0)
        return chunk(tag, bytes(10), integers(2), first, floats(values), second, floats(values))

    def node(name: bytes, parent: int, *inner: bytes) -> bytes:
        return chunk(0xB002, chunk(0xB010, name + b"\0", shorts(0, 0, parent)), *inner)

    red = chunk(0xAFFF, chunk(0xA000, b"red\0"), chunk(0xA020, chunk(0x11, b"\xff\0\0")))
    mapped = chunk(0xAFFF, chunk(0xA000, b"map\0"), chunk(0xA200, chunk(0xA300, b"wall.png\0")))
    uses = chunk(0x4130, b"red\0", shorts(1, 0)), chunk(0x4130, b"map\0", shorts(1, 1))
    mesh = write.studio_object(b"a", MESH, *uses, chunk(0x4150, integers(1, 3)))
    placed = chunk(0x4000, b"b\0", chunk(0x4100, chunk(0x4160, floats(np.eye(4, 3)))))
    spot = chunk(0x10, floats(1, 1, 0)), chunk(0x4610, floats(0, 0, 0, 20, 40))
    light = chunk(0x4000, b"light\0", chunk(0x4600, floats(1, 2, 3), *spot))
    camera = chunk(0x4000, b"camera\0", chunk(0x4700, floats(1, 2, 3, 0, 0, 0)))
    tracks = track(0xB020, 0, 1, 0), track(0xB021, 1, 0, 0, 1), track(0xB022, 1, 2, 1)
    keyframer = chunk(
        0xB000,
        chunk(0xB00A, shorts(5), b"\0", integers(9)),
        node(b"$$$DUMMY", 0xFFFF, chunk(0xB030, shorts(0)), chunk(0xB011, b"arm\0")),
        node(b"a", 0, chunk(0xB013, floats(1, 0, 0)), *tracks),
        node(b"light", 1),
    )
    everything = write.studio_of(red, mapped, mesh, placed, light, camera, keyframer=keyframer)
    return [write.studio_file(MESH), everything]


X_TEXT = b"""xof 0303txt 0032
template Thing { <1-2> DWORD a; } // remark
Material red { 1;0;0;1;; 0; 0;0;0;; 0;0;0;; }
Frame body {
 FrameTransformMatrix { 1,0,0,0, 0,1,0,0, 0,0,1,0, 0,0.5,0,1;; }
 Frame bone { }
 Mesh { 4; 0;0;0;, 0;0;1;, 1;0;1;, 1;1e-1;0;; 2; 4;0,1,2,3;, 3;0,2,1;;
  MeshNormals { 4; 0;1;0;, 0;1;0;, 0;1;0;, 0;-1;0;; 2; 4;0,1,3,2;, 3;0,2,1;; }
  MeshVertexColors { 4; 0;1;0;0;1;, 1;1;0;0;1;, 2;1;0;0;1;, 3;1;0;0;1;; }
  MeshMaterialList { 2; 2; 0,1;; {red}
   Material { 1;1;1;1;; TextureFilename { "wall.png"; } } }
  SkinWeights { "bone"; 2; 0,3; 0.5,1; 1,0,0,0, 0,1,0,0, 0,0,1,0, 0,0,0,1;; }
 }
}
AnimationSet { Animation { {bone}
  AnimationKey { 0; 2; 0;4;1,0,0,0;;, 4;4;0.6,0.8,0,0;;; }
  AnimationKey { 1; 1; 2;3;1,2,1;;; } }
 Animation { {body} AnimationKey { 4; 1; 3;16;1,0,0,0, 0,1,0,0, 0,0,1,0, 0,0,1,1;;; } } }
"""


def x_files() -> list[bytes]:
    binary = write.x_binary_file(MESH)
    template = shorts(31, 10, 5) + bytes(16) + shorts(11)
    values = shorts(3) + integers(1) + shorts(2) + integers(1) + b"a" + shorts(7) + integers(1)
    doubles = b"xof 0303bin 0064" + template + shorts(10) + values + bytes(8) + shorts(11)
    return [X_TEXT, X_TEXT, binary, doubles, *map(write.x_compressed, (X_TEXT, binary))]


def md2_files() -> list[bytes]:
    return [write.md2_file(MESH, [(0, 0, 0), (1, 0, 0), (0, 2, 0)])]


def gltf_files() -> list[bytes]:
    gltf = write.Gltf()
    gltf.add("images", bufferView=gltf.view(picture("png")))
    gltf.add("images", uri="wall.png")
    for source in (0, 1):
        gltf.add("textures", source=source, sampler=gltf.add("samplers", wrapS=33071))
        moved = {"KHR_texture_transform": {"rotation": 1, "scale": [1, 2], "offset": [0, 1]}}
        use = {"index": source, "texCoord": 0, "extensions": moved}
        base = {"baseColorTexture": use, "baseColorFactor": [1, 1, 0, 0.5]}
        gltf.add("materials", pbrMetallicRoughness=base, alphaMode="BLEND", doubleSided=True)
    skinned = gltf.primitive(MESH, material=0)
    skinned["attributes"] |= {
        "JOINTS_0": gltf.accessor([(0, 1, 0, 0)] * 4, "u1"),
        "WEIGHTS_0": gltf.accessor([(99, 99, 0, 0)] * 4, "u1", normalized=True),
        "COLOR_0": gltf.accessor(MESH.positions),
    }
    places = {"bufferView": gltf.view(shorts(1)), "componentType": 5123}
    sparse = {"count": 1, "indices": places, "values": {"bufferView": gltf.view(floats(1, 1, 1))}}
    points = gltf.add("accessors", componentType=5126, type="VEC3", count=4, sparse=sparse)
    strip = {"attributes": {"POSITION": points}, "mode": 5, "material": 1}
    skinned["targets"] = strip["targets"] = [{"POSITION": points, "NORMAL": points}]
    names = {"targetNames": ["smile"]}
    mesh = gltf.add("meshes", primitives=[skinned, strip], weights=[0.5], extras=names)
    binds = gltf.accessor([np.eye(4)] * 2)
    gltf.add("nodes", mesh=mesh, skin=gltf.add("skins", joints=[1, 2], inverseBindMatrices=binds))
    lens = gltf.add("cameras", type="perspective", perspective={"yfov": 1, "znear": 1, "zfar": 9})
    gltf.add("nodes", children=[2], translation=[0, 1, 0], rotation=[0, 0.6, 0, 0.8], camera=lens)
    gltf.add("nodes", name="bone", extensions={"KHR_lights_punctual": {"light": 0}})
    gltf.add("nodes", mesh=mesh, matrix=np.diag([-1, 1, 1, 1]).ravel().tolist())
    light = {"type": "spot", "range": 5, "color": [1, 1, 0], "spot": {"outerConeAngle": 1}}
    gltf.document["extensions"] = {"KHR_lights_punctual": {"lights": [light]}}
    gltf.document["scene"] = gltf.add("scenes", nodes=[0, 1, 3])
    times = gltf.accessor([0, 0.1])
    for path, shape, way in (("rotation", (2, 4), "STEP"), ("scale", (6, 3), "CUBICSPLINE")):
        sampler = {"input": times, "output": gltf.accessor(np.ones(shape)), "interpolation": way}
        channel = {"sampler": 0, "target": {"node": 1, "path": path}}
        gltf.add("animations", samplers=[sampler], channels=[channel])
    channel = {"sampler": 0, "target": {"node": 0, "path": "weights"}}
    sampler = {"input": times, "output": times}
    gltf.add("animations", name="grin", samplers=[sampler], channels=[channel])
    buffers = [gltf.embedded_buffer(), {"uri": "more.bin"}]
    text = json.dumps(gltf.document | {"buffers": buffers}).encode()
    return [text, text, gltf.glb()]
