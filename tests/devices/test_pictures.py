"""Every driver draws the same pictures, and Vulkan's rules are kept in drawing them."""

import shutil
from pathlib import Path

import numpy as np
import pytest
from tools.media.levels import LevelWriter, floor
from tools.misuse.program import SHADER

from blitzc.cli import main as blitzc
from devices.support import run
from harness import Blitz, read_picture
from textures.media import BC1, GREEN, RED, plain_dds

EXAMPLES = Path(__file__).parents[2] / "examples"

# One of each thing for which drivers may need different treatment.
MEDLEY = """
    Graphics3D 320, 240, 0, 2
    camera = CreateCamera() : CameraClsColor camera, 0, 0, 90
    CameraFogMode camera, 1 : CameraFogRange camera, 4, 30 : CameraFogColor camera, 90, 90, 90
    sun = CreateLight() : TurnEntity sun, 40, 30, 0 : LightShadows sun, True, 512
    lamp = CreateLight(2) : LightColor lamp, 255, 0, 0 : LightRange lamp, 2
    checks = CreateTexture(8, 8, 1 + 8)
    For i = 0 To 63
        WritePixel i And 7, i Shr 3, $FF000000 + i * $040201, TextureBuffer(checks)
    Next
    cube = CreateTexture(16, 16, 128)
    For face = 0 To 5
        SetCubeFace cube, face : ClsColor 40 * face, 200, 0 : Cls
        CopyRect 0, 0, 16, 16, 0, 0, BackBuffer(), TextureBuffer(cube)
    Next
    EnvironmentLight cube
    blocks = LoadTexture("blocks.dds")
    For i = 0 To 11
        ball = CreateSphere(6)
        PositionEntity ball, (i And 3) * 2.5 - 3.75, (i Shr 2) * 2.3 - 2.3, 6
        Select i
        Case 0 : EntityFX ball, 4
        Case 1 : EntityTexture ball, checks
        Case 2 : EntityTexture ball, cube
        Case 3 : EntityTexture ball, blocks
        Case 4 : EntityAlpha ball, .5
        Case 5 : EntityBlend ball, 3
        Case 6 : EntityShininess ball, 1
        Case 7 : EntityTexture ball, checks : EntityTexture ball, blocks, 0, 1
        Case 8 : EntityLighting ball, 2 : EntityMaterial ball, .3, 1
        Case 9 : EntityNormalMap ball, checks : EntityTexture ball, checks
        Default : EntityColor ball, 20 * i, 255 - 20 * i, 100
        End Select
    Next
    inset = CreateCamera() : CameraViewport inset, 250, 10, 60, 40 : EntityOrder inset, -1
    shader = LoadShader("shader.wgsl") : SetShaderVector shader, "plain", .1, .1, .1, 1
    SetShaderTexture shader, "picture", checks : EntityShader ball, shader
    CameraHDR inset, True, 2 : CameraBloom inset, .5
    SetCameraClipPlane inset, 0, 1, 0, 0, 2 : SetCameraClipPlaneEnabled inset, 0, True
    puff = CreateSprite() : PositionEntity puff, 1, 2, 5.5 : EntityAlpha puff, .8
    For smooth = 1 To 0 Step -1
        If Not smooth Then EntityDepthFade puff, 1 : CameraShader inset, shader
        AntiAlias smooth : RenderWorld
        Color 255, 255, 0 : Rect 4, 4, 30, 10
        badge = CreateImage(30, 20) : GrabImage badge, 10, 0
        SetRotation 20 : SetScale 2, 2 : SetAlpha .7
        For mode = 0 To 3 : SetBlend mode : DrawBlock badge, 30 + 70 * mode, 170 : Next
        SetBlend 0 : SetRotation 0 : SetScale 1, 1
        CopyRect 0, 0, 8, 8, 0, 0, BackBuffer(), TextureBuffer(checks)
        Flip
    Next
    Print Hex(ReadPixel(0, 0, TextureBuffer(blocks)))
    Print Hex(ReadPixel(5, 5, TextureBuffer(checks)))
    End
"""


@pytest.fixture(scope="module")
def medley(tmp_path_factory):
    blitz = Blitz(tmp_path_factory.mktemp("medley"))
    (blitz.folder / "blocks.dds").write_bytes(plain_dds(BC1, RED, GREEN))
    (blitz.folder / "shader.wgsl").write_text(SHADER)
    return blitz.build(MEDLEY)


def picture(program, variables):
    screenshot = program.with_name("screenshot.png")
    printed, errors = run(program, variables | {"BLITZLLVM_SCREENSHOT": screenshot})
    assert (printed, errors) == (["FFFF0000", "FFFFFF00"], "")
    return read_picture(screenshot)


@pytest.fixture(scope="module")
def usual_picture(medley, lavapipe):
    """tests/renderer holds this driver's pictures against Direct3D's formulas."""
    return picture(medley, lavapipe)


@pytest.mark.parametrize("driver", ["swiftshader", "card", "opengl", "old_opengl"])
def test_another_driver_draws_the_same(medley, usual_picture, request, driver):
    variables = request.getfixturevalue(driver)
    difference = np.abs(picture(medley, variables) - usual_picture).max(axis=2)
    # Drivers round the edges of triangles differently.
    assert np.mean(difference > 8) < 0.005


def test_the_fullest_material_fits_the_tightest_limits(blitz, card):
    program = blitz.build("""
        Graphics3D 8, 8, 0, 2 : camera = CreateCamera() : AmbientLight 0, 0, 0
        SetCameraClipPlane camera, 0, 0, 0, 1, 0 : SetCameraClipPlaneEnabled camera, 0, True
        LightShadows CreateLight(), True, 64
        white = CreateTexture(1, 1) : WritePixel 0, 0, -1, TextureBuffer(white)
        box = CreateCube() : MoveEntity box, 0, 0, 3 : EntityLighting box, 2
        EntityColor box, 0, 0, 0 : EntityMaterial box, 1, 1
        For layer = 0 To 7 : EntityTexture box, white, 0, layer : Next
        EntityNormalMap box, white : EntityMaterialMap box, white
        EntityOcclusionMap box, white : EntityEmission box, 255, 0, 0, white
        EntityBlend box, 1 : EntityDepthFade box, 1
        RenderWorld : Print Hex(ReadPixel(4, 4) And $FFFFF0F0)
    """)
    assert run(program, card) == (["FFFF0000"], "")


def complaints(program, variables, *arguments):
    run(program, variables, *arguments)
    return program.with_name("validation.log").read_text()


@pytest.mark.parametrize("driver", ["lavapipe", "card"])
def test_validation_is_silent(medley, validation, window, request, driver):
    assert complaints(medley, request.getfixturevalue(driver) | validation | window) == ""


@pytest.mark.parametrize("example", sorted(path.name for path in EXAMPLES.glob("*.bb")))
def test_validation_is_silent_on_the_examples(tmp_path, lavapipe, validation, window, example):
    shutil.copytree(EXAMPLES, tmp_path, dirs_exist_ok=True)
    assert blitzc([str(tmp_path / example), "-o", str(tmp_path / "example")]) == 0
    variables = lavapipe | validation | window | {"BLITZLLVM_FRAMES": 5}
    level = LevelWriter()  # for the example that walks through one
    level.quad(floor(-100, -100, 200), RED)
    (tmp_path / "a.bsp").write_bytes(level.to_bytes())
    assert complaints(tmp_path / "example", variables, "a.bsp") == ""


def test_a_shader_that_the_driver_refuses_is_left_out(blitz, opengl):
    (blitz.folder / "a.wgsl").write_text("""
        struct Params { a: texture_2d<f32>, b: texture_2d<f32> }
        fn post(uv: vec2f) -> vec4f {  // OpenGL gives a texture only one sampler
            return textureSample(params.a, params.a_sampler, uv)
                * textureSample(params.a, params.b_sampler, uv);
        }""")
    program = blitz.build("""
        Graphics3D 8, 8, 0, 2 : camera = CreateCamera() : CameraClsColor camera, 255, 0, 0
        CameraShader camera, LoadShader("a.wgsl")
        RenderWorld : RenderWorld : Print Hex(ReadPixel(4, 4))
    """)
    printed, errors = run(program, opengl)
    assert (printed, errors.count("a.wgsl: it is left out")) == (["FFFF0000"], 1)
