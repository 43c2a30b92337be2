"""Textures that are decoded on first need behave like those that are decoded as they load."""

import struct
import zlib

import numpy as np
import pytest
from PIL import Image

from blitzrt.formats import FormatError
from blitzrt.formats.pictures import open_picture
from harness import patched_host
from textures.media import chain_bytes, encoded, plain_png, quarters

START = """
    Graphics3D 8, 8 : MoveEntity CreateCamera(), 0, 0, -2
    Function Shown$(texture)
        cube = CreateCube() : EntityFX cube, 1 : EntityTexture cube, texture
        RenderWorld : FreeEntity cube
        Return Hex(ReadPixel(4, 4))
    End Function
"""
TELL_OF_DECODING = """
from blitzrt.textures import preparing
plan = preparing.plan
def telling(picture, recipe):
    open(f"decoded-{picture.width}", "w").close()
    return plan(picture, recipe)
preparing.plan = telling
"""


@pytest.fixture
def files(tmp_path):
    for side, color in (4, (10, 20, 30)), (8, (40, 50, 60)), (16, (70, 80, 90)):
        (tmp_path / f"{side}.png").write_bytes(plain_png(color, side))
    Image.open(tmp_path / "8.png").quantize().save(tmp_path / "8.png")  # for Pillow to decode
    return tmp_path


def test_each_use_decodes_what_it_needs_although_the_files_are_gone(blitz, files):
    source = """
        shown = LoadTexture("4.png") : read_ = LoadTexture("8.png") : drawn = LoadTexture("16.png")
        twin = LoadTexture("16.png")
        DeleteFile "4.png" : DeleteFile "8.png" : DeleteFile "16.png"
        Print TextureWidth(drawn) + " " + FileType("decoded-4") + FileType("decoded-8")
        Print Shown(shown) + " " + FileType("decoded-4") + FileType("decoded-8")
        Print Hex(ReadPixel(1, 1, TextureBuffer(read_))) + " " + FileType("decoded-16")
        CopyRect 0, 0, 2, 2, 0, 0, BackBuffer(), TextureBuffer(drawn)
        Print Hex(ReadPixel(0, 0, TextureBuffer(drawn))) + " " + Shown(drawn)
        Print Hex(ReadPixel(0, 0, TextureBuffer(twin)))
    """
    with patched_host(TELL_OF_DECODING, files):
        lines = blitz.lines(START + source, texture_upfront_mb=0)
    assert lines == ["16 00", "FF0A141E 10", "FF28323C 0", "FF0A141E FF46505A", "FF46505A"]


def test_a_card_with_its_own_memory_gets_the_rest_while_the_program_renders(blitz, files):
    as_a_card = """
from blitzrt.gpu.textures import TextureAllocator
TextureAllocator.has_own_memory = True
"""
    source = """
        first_ = LoadTexture("4.png") : FreeTexture LoadTexture("8.png")
        last_ = LoadTexture("16.png")
        Repeat : Shown first_ : Until FileType("decoded-16")
        Print Shown(last_) + " " + FileType("decoded-8")
    """
    with patched_host(TELL_OF_DECODING + as_a_card, files):
        assert blitz.lines(START + source, texture_upfront_mb=0) == ["FF46505A 0"]


def test_damage_gives_0_unless_the_checksums_hide_it(blitz, tmp_path):
    png = plain_png((1, 2, 3), 16)
    start, end = png.index(b"IDAT"), png.index(b"IEND") - 8
    garbage = b"IDAT" + b"\xff" * (end - start - 4)
    jpeg = encoded(quarters(64)[..., :3], "JPEG")
    for name, data in {
        "cut.png": png[: end - 8],
        "flipped.png": png[:start] + garbage + png[end:],
        "hidden.png": png[:start]
        + garbage
        + struct.pack(">I", zlib.crc32(garbage))
        + png[end + 4 :],
        "cut.jpg": jpeg[:-60],
        "marked.jpg": jpeg[:-60] + b"\xff\x42\0\2" + jpeg[-56:],
    }.items():
        (tmp_path / name).write_bytes(data)
    source = """
        Print LoadTexture("cut.png") : Print LoadTexture("flipped.png")
        Print LoadTexture("cut.jpg") + LoadTexture("marked.jpg")
        Print Shown(LoadTexture("hidden.png"))
    """
    process = blitz.run(START + source, texture_upfront_mb=0)
    assert process.stdout.splitlines() == ["0", "0", "0", "FFFFFFFF"]
    assert 'hidden.png": ' in process.stderr


@pytest.mark.parametrize("progressive", [False, True])
def test_a_jpeg_file_that_cannot_be_decoded_is_not_kept_for_later(progressive):
    random = np.random.default_rng(0)
    whole = encoded(random.integers(0, 256, (64, 64, 3), np.uint8), "JPEG", progressive=progressive)
    assert open_picture(whole).for_later()
    refused = 0
    for start in range(0, len(whole) - 50, 10):
        picture = None
        try:
            picture = open_picture(whole[:start] + random.bytes(40) + whole[start + 40 :])
            picture.decode()
        except FormatError:
            refused += bool(picture)
            assert not (picture and picture.for_later()), start
    assert refused > 20


def test_the_file_counts_as_it_was_at_the_load_and_so_does_its_memory(blitz, files):
    (files / "a.jpg").write_bytes(encoded(quarters(16), "JPEG", quality=100, subsampling=0))
    source = """
        free = AvailVidMem()
        a = LoadTexture("4.png") : b = LoadTexture("a.jpg") : Print free - AvailVidMem()
        CopyFile "16.png", "4.png" : CopyFile "16.png", "a.jpg"
        c = LoadTexture("4.png") : Print Shown(a) + " " + Shown(c)
        Print Hex(ReadPixel(15, 15, TextureBuffer(b))) + " " + FileType("decoded-16")
        FreeTexture c : Print free - AvailVidMem()
        FreeTexture LoadTexture("8.png") : FreeTexture a : FreeTexture b
        Print free - AvailVidMem() + " " + FileType("decoded-8")
    """
    with patched_host(TELL_OF_DECODING, files):
        lines = blitz.lines(START + source, texture_upfront_mb=0, texture_budget_mb=1)
    both = str(chain_bytes(4, 4) + chain_bytes(16, 16))
    assert lines == [both, "FF0A141E FF46505A", "FFFFFFFF 1", both, "0 0"]
