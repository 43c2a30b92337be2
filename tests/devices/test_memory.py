"""Programs on a driver that really refuses memory."""

import pytest

from devices.support import card_log, run
from harness import patched_host
from textures.media import BC1, BLUE, GREEN, RED, YELLOW, plain_dds

COUNT = 36  # of 16 MB each
COLUMNS = f"""
    Graphics3D {COUNT}, 8, 0, 2 : ClearTextureFilters
    camera = CreateCamera() : CameraProjMode camera, 2
    Dim textures({COUNT})

    Function AddColumn(i, texture)
        textures(i) = texture
        column = CreateCube() : EntityFX column, 1 : EntityTexture column, texture
        ScaleEntity column, 1.0 / {COUNT}, 1, 1
        PositionEntity column, (2.0 * i + 1) / {COUNT} - 1, 0, 5
    End Function

    Function Painted(blue, flags = 0)
        texture = CreateTexture(2048, 2048, 1 + flags)
        SetBuffer TextureBuffer(texture) : ClsColor 0, 0, blue : Cls : SetBuffer BackBuffer()
        Return texture
    End Function

    Function PrintColumns()
        RenderWorld
        For i = 0 To {COUNT} - 1 : seen$ = seen + " " + (ReadPixel(i, 4) And $FFFFFF) : Next
        Print seen
    End Function
"""


@pytest.fixture(params=[{}, {"CARD_SHARED": 1}], ids=["discrete", "integrated"])
def small_card(card, request):
    return card | request.param | {"CARD_MEGABYTES": 512}


def numbers(blitz, source, variables):
    program = blitz.build(COLUMNS + source)
    with patched_host("import gc; gc.disable()", blitz.folder):  # room must not wait for it
        printed, errors = run(program, variables)
    assert "refusal" in card_log(blitz.folder)
    assert errors.count("\n") == errors.count("stay in system memory") == 1
    return [int(number) for line in printed for number in line.split()]


def test_a_scene_with_more_textures_than_fit_is_drawn_whole(blitz, small_card):
    source = f"""
        For i = 0 To {COUNT} - 1
            AddColumn i, Painted(i + 1)
            If i < {COUNT} / 2 Then RenderWorld : Flip
        Next
        PrintColumns : PrintColumns : End
    """
    assert numbers(blitz, source, small_card) == [*range(1, COUNT + 1)] * 2


def test_what_was_only_on_the_gpu_survives_eviction(blitz, small_card):
    """One texture was loaded, with mip levels of its own, and another copied from the screen."""
    (blitz.folder / "a.dds").write_bytes(plain_dds(BC1, RED, GREEN, BLUE, YELLOW))
    source = f"""
        loaded = LoadTexture("a.dds", 9) : AddColumn 0, loaded
        sampler = CreateSampler() : SetTextureSampler loaded, sampler
        SetSamplerLodMin sampler, 1 : SetSamplerLodMax sampler, 1
        AddColumn 1, CreateTexture(4, 4)
        CameraClsColor camera, 0, 0, 77 : RenderWorld
        CopyRect 10, 0, 4, 4, 0, 0, BackBuffer(), TextureBuffer(textures(1))
        For i = 2 To {COUNT} - 1 : AddColumn i, Painted(i) : Next
        PrintColumns : PrintColumns : End
    """
    assert numbers(blitz, source, small_card) == [0x00FF00, 77, *range(2, COUNT)] * 2


def test_a_mesh_takes_its_room_from_textures(blitz, card):
    source = f"""
        For i = 0 To {COUNT} - 1 : AddColumn i, Painted(i + 1) : Next
        RenderWorld
        For i = 1 To 50 : PositionEntity CreateSphere(100), 0, 0, 50 : Next
        PrintColumns : End
    """
    assert numbers(blitz, source, card | {"CARD_MEGABYTES": 512}) == [*range(1, COUNT + 1)]


def test_textures_with_flag_256_never_leave(blitz, small_card):
    source = f"For i = 0 To {COUNT} - 1 : AddColumn i, Painted(1, 256) : Next : RenderWorld : End"
    _, errors = run(blitz.build(COLUMNS + source), small_card, status=1)
    assert "out of video memory" in errors and "panic" not in errors
