"""What is read back from the card, and copies that must not be."""

import numpy as np
import pytest

from harness import Blitz, patched_host, read_picture

COUNTER = """
import sys
log = open("reads", "w", buffering=1)

def count(frame, event, _):
    if event == "call" and frame.f_code.co_name == "copy_texture_to_buffer":
        width, height, _ = frame.f_locals["copy_size"]
        print(width * height, file=log, end=" ")
    elif event == "call" and frame.f_code.co_name == "end_frame":
        print(file=log)

sys.setprofile(count)
"""

# Each texture is shown at three sizes on a blue ground. With "image" the pixels go by way of the
# processor, which has kernels of its own for masks and mip maps.
COPIES = """
    Graphics3D 256, 64, 0, 2 : SetBuffer BackBuffer()
    camera = CreateCamera() : CameraProjMode camera, 2 : CameraZoom camera, 1.0 / 128
    CameraClsColor camera, 0, 0, 255 : ClearTextureFilters
    image = CreateImage(32, 32)
    Dim textures(4)
    For kind = 0 To 4
        Read width, height, flags
        textures(kind) = CreateTexture(width, height, flags)
        For size = 0 To 2
            cube = CreateCube() : EntityFX cube, 1 : EntityTexture cube, textures(kind)
            ScaleEntity cube, 16 Shr 2 * size, 16 Shr 2 * size, 1
            PositionEntity cube, 48 * kind - 100, 14 - 22 * size + 8 * (size = 2), 9
        Next
    Next
    Data 32, 32, 9,  32, 32, 4,  32, 32, 12,  32, 8, 9,  32, 16, 137
    For frame = 1 To 3
        RenderWorld : SeedRnd frame
        For i = 1 To 200
            If i Mod 3 Then Color Rand(255), Rand(255), Rand(255) Else Color 0, 0, 0
            Rect Rand(0, 31), Rand(0, 31), 4, 3
        Next
        source = BackBuffer()
        If "{route}" = "image" Then GrabImage image, 0, 0 : source = ImageBuffer(image)
        For kind = 0 To 4
            For face = 0 To 5 * (kind = 4)
                If kind = 4 Then SetCubeFace textures(kind), face
                CopyRect 0, 0, 36 - 6 * frame, 32, frame, 0, source, TextureBuffer(textures(kind))
            Next
        Next
        RenderWorld : Flip
    Next
    SaveBuffer BackBuffer(), "{route}.png"
    For kind = 0 To 4
        buffer = TextureBuffer(textures(kind))
        For x = 0 To 31 : Print ReadPixel(x, 5, buffer) : Next
    Next
"""

SMALL_READS = """
    Graphics3D 1024, 768, 0, 2 : SetBuffer BackBuffer()
    camera = CreateCamera() : CameraClsColor camera, 1, 2, 3
    image = CreateImage(64, 64)
    RenderWorld : Color 4, 5, 6 : Plot 70, 70 : GrabImage image, 64, 64
    Print Hex(ReadPixel(5, 6, ImageBuffer(image))) + Hex(ReadPixel(6, 6, ImageBuffer(image)))
    Flip
    CameraClsColor camera, 0, 0, 100 : RenderWorld
    Write Hex(ReadPixel(70, 70)) : Plot 71, 70
    LockBuffer : Print Hex(ReadPixelFast(71, 70)) + Hex(ReadPixelFast(72, 70)) : UnlockBuffer
    SetBlend 3 : Rect 0, 0, 99, 99 : SetBlend 0 : Plot 60, 60 : Plot 90, 90
    Print Hex(ReadPixel(70, 70)) + Hex(ReadPixel(71, 70))
    Flip
    RenderWorld : LockBuffer
    For y = 0 To 767 : For x = 0 To 1023 : sum = sum + (ReadPixelFast(x, y) And 255) : Next : Next
    UnlockBuffer : Print sum
    Flip
"""


def watched(folder, source):
    """Return what a program prints, and the sizes of its reads in each frame."""
    with patched_host(COUNTER, folder):
        lines = Blitz(folder).lines(source)
    frames = (folder / "reads").read_text().splitlines()
    return lines, [[int(size) for size in frame.split()] for frame in frames]


@pytest.fixture(scope="module")
def copies(tmp_path_factory):
    folder = tmp_path_factory.mktemp("copies")
    return {
        route: (*watched(folder, COPIES.format(route=route)), read_picture(folder / f"{route}.png"))
        for route in ("screen", "image")
    }


def test_a_copy_into_a_mip_mapped_masked_or_stretched_texture_reads_nothing_back(copies):
    assert copies["screen"][1][:3] == [[], [], []]
    assert all(copies["image"][1][:3])


def test_such_a_copy_looks_and_reads_as_one_that_the_processor_makes(copies):
    (pixels, _, picture), (expected_pixels, _, expected) = copies["screen"], copies["image"]
    assert pixels == expected_pixels
    assert len(np.unique(expected.reshape(-1, 3), axis=0)) > 300
    assert np.abs(picture - expected).max() <= 3  # each level is rounded


def test_a_small_read_takes_only_its_own_pixels_and_a_large_one_little_more_than_all(tmp_path):
    lines, (grab, pixels, everything) = watched(tmp_path, SMALL_READS)
    assert lines == [
        "FF010203FF040506",
        "FF000064FF040506FF000064",
        "FF04056AFF080A0C",
        str(100 * 1024 * 768),
    ]
    assert grab == [64 * 64]
    assert pixels == [32 * 32, 32 * 32]
    assert len(everything) < 6
    assert everything[-1] == 1024 * 768
