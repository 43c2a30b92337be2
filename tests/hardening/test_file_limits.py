"""Small files that ask for far too much are refused by name, in little memory and time."""

import json
import os
import struct
import zlib

import numpy as np
import pytest
from tools.media import models as write
from tools.media.levels import LevelWriter, floor
from tools.media.models import b3d_chunk, b3d_node, floats, integers, shorts
from tools.media.pictures import png_chunk

from harness import Blitz
from models.support import b3d_length, png

LOADER = """
    Select Right(CommandLine(), 3)
    Case "png" : loaded = LoadImage(CommandLine())
    Case "dds" : loaded = LoadTexture(CommandLine())
    Case "bsp" : loaded = LoadBSP(CommandLine())
    Case "md2" : loaded = LoadMD2(CommandLine())
    Default : loaded = LoadAnimMesh(CommandLine())
    End Select
    Print loaded <> 0
"""
TRIANGLE = write.hills(1)
X_TEXT = b"xof 0303txt 0032"


@pytest.fixture(scope="module")
def loader(tmp_path_factory):
    return Blitz(tmp_path_factory.mktemp("loader")).build(LOADER, debug=True)


@pytest.fixture
def load(loader, capped, tmp_path):
    """Returns whether a file loads, and the notes."""

    def run(ending, data=None):
        if data is not None:
            (tmp_path / f"file.{ending}").write_bytes(data)
        process = capped(loader, f"file.{ending}", cwd=tmp_path)
        assert process.returncode == 0, process.stderr
        return process.stdout == "1\n", process.stderr

    return run


def black_png(width, height, rows):
    """It has one bit a pixel, and data for only so many rows."""

    header = png_chunk(b"IHDR", struct.pack(">2I5B", width, height, 1, 0, 0, 0, 0))
    stream = zlib.compress(bytes(rows * (1 + (width + 7) // 8)), 1)
    return b"\x89PNG\r\n\x1a\n" + header + png_chunk(b"IDAT", stream) + png_chunk(b"IEND", b"")


def plain_png_without_its_rows():
    data = png([(0, 0, 0)])
    return data[:16] + struct.pack(">2I", 16384, 16384) + data[24:]


def icon_around_a_huge_picture():
    inner = black_png(30000, 30000, 100)
    return shorts(0, 1, 1, 0x1010, 0, 1, 32) + integers(len(inner), 22) + inner


def gif_with_a_huge_frame():
    frame = b"," + shorts(0, 0, 65535, 65535) + b"\0\x02\x02\x44\x01\0;"
    return b"GIF89a" + shorts(1, 1) + b"\x80\0\0" + bytes(6) + b"!\xf9\x04\x08\0\0\0\0" + frame


def bmp_without_its_rows():
    return struct.pack("<2s8x2I2i2H40x", b"BM", 54, 40, 16384, 16384, 1, 32)


def dds_without_its_blocks():
    return struct.pack("<4s7I44x2I4s40x", b"DDS ", 124, 7, 16384, 16384, 0, 0, 15, 32, 4, b"DXT1")


def x_of_packed_zeros():
    packer = zlib.compressobj(wbits=-15)
    packed = b"CK" + packer.compress(b"0;" * 16384) + packer.flush()
    block = shorts(32768, len(packed)) + packed
    return b"xof 0303tzip0032" + integers(30000 * 32768) + block * 30000


def x_of_empty_objects():
    return write.x_compressed(X_TEXT + b"{}" * 4_000_000)


def x_of_one_huge_count():
    return X_TEXT + b"Mesh { 2000000000; 0;0;0;; }"


def b3d_of_nested_animations():
    node = b3d_node(b"", b3d_node(b"") * 2000)
    for _ in range(900):
        node = b3d_node(b"", b3d_length(1), node)
    return write.b3d_of(node)


def md2_without_its_frames():
    data = write.md2_file(TRIANGLE)
    return data[:40] + integers(2**31 - 1) + data[44:]


def gltf_with(mesh, node_count, primitive_count=1, **node):
    gltf = write.Gltf()
    gltf.add("meshes", primitives=[gltf.primitive(mesh)] * primitive_count)
    gltf.document["nodes"] = [{"mesh": 0, **node}] * node_count
    return gltf


def gltf_of_mirrored_instances():
    return gltf_with(write.hills(20_000), 2000, scale=[-1, 1, 1]).glb()


def gltf_of_repeated_primitives():
    return gltf_with(write.hills(20_000), 1, 2000).glb()


def gltf_of_many_small_instances():
    return gltf_with(TRIANGLE, 1000, 1000).glb()


def gltf_of_repeated_strips():
    gltf = gltf_with(TRIANGLE, 1, 400)
    strip = gltf.accessor(np.zeros(100_000), "u1")
    gltf.document["meshes"][0]["primitives"][0] |= {"mode": 5, "indices": strip}
    return gltf.glb()


def gltf_of_zeros():
    gltf = gltf_with(TRIANGLE, 1)
    gltf.document["accessors"][0] = {"componentType": 5126, "type": "VEC3", "count": 15_000_000}
    return gltf.glb()


def gltf_of_repeated_skins():
    gltf = gltf_with(TRIANGLE, 2000, skin=0)
    gltf.add("skins", joints=[0] * 60_000)
    return gltf.glb()


def gltf_of_repeated_samplers():
    gltf = gltf_with(TRIANGLE, 2000)
    times, values = gltf.accessor(np.arange(50_000)), gltf.accessor(np.ones((50_000, 3)))
    channels = [{"sampler": 0, "target": {"node": n, "path": "scale"}} for n in range(2000)]
    gltf.add("animations", samplers=[{"input": times, "output": values}], channels=channels)
    return gltf.glb()


def gltf_of_many_clips():
    gltf = gltf_with(TRIANGLE, 2000)
    gltf.document["animations"] = [{"channels": []}] * 2000
    return gltf.glb()


def gltf_of_nested_nodes():
    nodes = [{"children": [index + 1]} for index in range(5000)]
    return json.dumps({"asset": {"version": "2.0"}, "nodes": [*nodes, {}]}).encode()


def gltf_of_nested_json():
    return b'{"asset": ' + b"[" * 200_000


def level_of_repeated_patches():
    writer = LevelWriter()
    writer.patch([[(x, y, 0) for x in range(33)] for y in range(33)])
    writer.faces *= 1000
    return writer.to_bytes()


def level_of_overlapping_doors():
    writer = LevelWriter()
    writer.quad(floor(0, 0, 1))
    writer.faces *= 10_000
    for number in range(2000):
        writer.model(0, 10_000)
        writer.entity(model=f"*{number}", origin="1 1 1")
    return writer.to_bytes()


BOMBS = [
    ("png", lambda: black_png(16385, 16384, 16384), "the limit is 16384 pixels a side"),
    ("png", plain_png_without_its_rows, "cut short"),
    ("png", icon_around_a_huge_picture, "limit of 16384 pixels a side"),
    ("png", gif_with_a_huge_frame, "limit of 16384 pixels a side"),
    ("png", bmp_without_its_rows, "cut short"),
    ("dds", dds_without_its_blocks, "cut short"),
    ("x", x_of_packed_zeros, "100 times its size"),
    ("x", x_of_empty_objects, "1,000,000 data objects"),
    ("x", x_of_one_huge_count, "shorter than it says"),
    ("b3d", b3d_of_nested_animations, "1,000,000 members"),
    ("md2", md2_without_its_frames, "cut short"),
    ("glb", gltf_of_mirrored_instances, "16,000,000 vertices"),
    ("glb", gltf_of_repeated_primitives, "16,000,000 vertices"),
    ("glb", gltf_of_many_small_instances, "250,000 surfaces"),
    ("glb", gltf_of_repeated_strips, "32,000,000 triangles"),
    ("glb", gltf_of_zeros, "more rows than the file has bytes"),
    ("glb", gltf_of_repeated_skins, "1,000,000 members"),
    ("glb", gltf_of_repeated_samplers, "16,000,000 keys"),
    ("glb", gltf_of_many_clips, "1,000,000 members"),
    ("gltf", gltf_of_nested_nodes, "1,000 deep"),
    ("gltf", gltf_of_nested_json, "JSON cannot be read"),
    ("bsp", level_of_repeated_patches, "16,000,000 vertices"),
    ("bsp", level_of_overlapping_doors, "16,000,000 faces"),
]


@pytest.mark.parametrize(("ending", "make", "cause"), BOMBS)
def test_a_file_past_a_limit_is_refused_with_its_name(load, ending, make, cause):
    loaded, notes = load(ending, make())
    assert not loaded
    assert cause in notes


def test_a_huge_file_is_not_read(load, tmp_path):
    with (tmp_path / "file.b3d").open("wb") as file:
        file.truncate(2**31 + 1)
    loaded, notes = load("b3d")
    assert not loaded
    assert "2,147,483,648 bytes" in notes


def test_one_material_may_be_referred_to_very_often(load):
    material = b"Material m { 1;1;1;1;; " + b"a{}" * 40_000 + b"}"
    listing = b"MeshMaterialList { 1; 1; 0;; " + b"{m}" * 40_000 + b"}"
    mesh = b"Mesh { 3; 0;0;0; 1;0;0; 0;1;0; 1; 3;0,1,2;; " + listing + b"}"
    assert load("x", X_TEXT + material + mesh) == (True, "")


def b3d_with_textures(*names):
    """Each is a little further along, so that no two are alike."""
    entries = [
        name + b"\0" + integers(1, 2) + floats(n, 0, 1, 1, 0) for n, name in enumerate(names)
    ]
    brush = b"\0" + floats(1, 1, 1, 1, 0) + integers(1, 0, range(len(names)))
    brushes = b3d_chunk(b"BRUS", integers(len(names)), brush)
    mesh = b3d_node(b"", write.b3d_mesh(TRIANGLE, 0))
    return write.b3d_of(b3d_chunk(b"TEXS", *entries), brushes, mesh)


def test_a_model_with_too_many_pixels_comes_without_its_textures(load, tmp_path):
    (tmp_path / "a.png").write_bytes(black_png(16384, 16384, 16384))
    loaded, notes = load("b3d", b3d_with_textures(*[b"a.png"] * 5))
    assert loaded
    assert "1,073,741,824 pixels" in notes


def test_a_damaged_texture_is_tried_once(load, tmp_path):
    (tmp_path / "a.png").write_bytes(b"damaged")
    loaded, notes = load("b3d", b3d_with_textures(b"a.png"))
    assert loaded
    assert notes.count("cannot load") == 1


@pytest.fixture
def irregular(tmp_path):
    """Opening the first would wait for ever, and reading the others would fill the memory."""
    os.mkfifo(tmp_path / "pipe.tga")
    (tmp_path / "device.tga").symlink_to("/dev/zero")
    (tmp_path / "endless.tga").symlink_to("/proc/self/pagemap")
    return ["pipe", "device", "endless"]


def test_a_model_only_opens_regular_files_as_textures(load, irregular):
    loaded, notes = load("b3d", b3d_with_textures(*(f"{name}.tga".encode() for name in irregular)))
    assert loaded
    assert notes.count("cannot load") == len(irregular)


def test_a_level_only_opens_regular_files_as_textures(load, irregular):
    writer = LevelWriter()
    for name in irregular:
        writer.quad(floor(0, 0, 1), texture=writer.texture(name))
    loaded, notes = load("bsp", writer.to_bytes())
    assert loaded
    assert notes.count("cannot load") == len(irregular)


@pytest.mark.parametrize(("ending", "array"), [("gltf", "buffers"), ("png", "images")])
def test_a_gltf_file_only_opens_regular_files(load, irregular, ending, array):
    document = {"asset": {"version": "2.0"}, array: [{"uri": f"{irregular[0]}.tga"}]}
    loaded, notes = load(ending, json.dumps(document).encode())
    assert not loaded
    assert "it is not a file" in notes
