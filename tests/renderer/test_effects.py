"""What a camera does beyond Blitz3D's, against formulas and geometry."""

import numpy as np
import pytest

from harness import Blitz
from renderer.scenes import FLOOR, SIDE, draw, error, to_levels, to_linear

POST = "fn post(uv: vec2f) -> vec4f"
SHADERS = {
    "invert": f"{POST} {{ return 1.0 - scene_color(uv); }}",
    "halve": f"""struct Params {{ by: texture_2d<f32> }}
        {POST} {{ return scene_color(uv) * textureSample(params.by, params.by_sampler, uv); }}""",
    "flip": f"{POST} {{ return scene_color(vec2f(1.0 - uv.x, uv.y)); }}",
    "depth": f"{POST} {{ return vec4f(scene_depth(uv) / 20.0, scene_size() / 255.0, 1.0); }}",
    "place": f"{POST} {{ return vec4f(scene_position(uv) / 20.0 + 0.5, 1.0); }}",
}
COLOR = np.array([200, 100, 40])
FLAT = "EntityFX ground, 1 : EntityColor ground, 200, 100, 40\n"
WHITE = "EntityFX ground, 1\n"
SPOT = "HideEntity ground : spot = Slab(1) : LightColor Sun(), 1020, 1020, 1020\n"
STEP = "CameraRange camera, 1, 16 : ScaleEntity ground, 0.5, 1, 1 : Slab(1, 5)\n"
INSET = "inset = CreateCamera(camera) : CameraViewport inset, 10, 20, 40, 30\n"
SLOPE = """EntityFX ground, 1 : EntityColor ground, 0, 0, 200 : RotateEntity ground, 0, 0, 10
    ScaleEntity ground, 2, 2, 2 : CameraProjMode camera, 2 : CameraZoom camera, 0.1
    puff = CreateSprite() : ScaleSprite puff, 10, 10 : MoveEntity puff, 0, 1, 0
    EntityColor puff, 200, 0, 0
"""
SCREEN = """EntityFX ground, 1 : texture = CreateTexture(16, 8, 4097 + 1024)
    EntityTexture ground, texture : other = CreateCamera() : MoveEntity other, 0, 0, 5000
    CameraClsColor other, 0, 0, 255 : SetCameraBuffer other, TextureBuffer(texture)
    wall = CreateCube() : MoveEntity wall, 9, 0, 5006 : ScaleEntity wall, 9, 9, 0.01
    EntityFX wall, 1
"""

SCENES = {
    "loads": "".join(f'{name} = LoadShader("{name}.wgsl")\n' for name in SHADERS)
    + 'SetShaderTexture halve, "by", Plain($FF808080)',
    "chain": f"{FLAT}CameraShader camera, halve : CameraShader camera, invert",
    "long chain": f"{FLAT}CameraShader camera, invert : CameraShader camera, flip\n"
    "CameraShader camera, halve : CameraShader camera, invert : CameraShader camera, halve\n"
    "RemoveCameraShader camera, flip",
    "emptied": f"{FLAT}CameraShader camera, invert : CameraShader camera, 0",
    "inset": f"{FLAT}{INSET}EntityFX Slab(5, 1, 5), 1",
    "flipped inset": f"{FLAT}{INSET}EntityFX Slab(5, 1, 5), 1 : CameraShader inset, flip",
    "depth": f"{STEP}CameraShader camera, depth",
    "smooth depth": f"{STEP}AntiAlias True : CameraShader camera, depth",
    "flat depth": f"{STEP}CameraProjMode camera, 2 : CameraZoom camera, 0.1\n"
    "CameraShader camera, depth",
    "place": "CameraViewport camera, 40, 0, 40, 40 : CameraShader camera, place",
    "below the shoulder": f"{FLAT}CameraHDR camera, True",
    "exposure": f"{FLAT}CameraHDR camera, True, 6 : AntiAlias True",
    "then a shader": f"{FLAT}CameraHDR camera, True, 6 : CameraShader camera, invert",
    "off again": f"{FLAT}CameraHDR camera, True, 6 : CameraHDR camera, False, 6",
    "background": "HideEntity ground : CameraClsColor camera, 200, 100, 40\n"
    "CameraHDR camera, True, 0.5",
    "linear sum": f"{FLAT}top = Slab(10, 1) : EntityFX top, 1 : EntityBlend top, 3\n"
    "EntityColor top, 200, 200, 200 : CameraHDR camera, True",
    "over another": f"{WHITE}top = CreateCamera(camera) : CameraClsMode top, False, True\n"
    "CameraRange top, 1, 7 : CameraHDR top, True, 3 : AntiAlias True\n"
    "near = Slab(1, 5) : EntityFX near, 1 : EntityColor near, 200, 100, 40",
    "mirror": "HideEntity ground : CreateMirror() : above = Slab(11, 12) : EntityFX above, 17\n"
    "EntityColor above, 200, 100, 40 : CameraHDR camera, True, 6 : CameraShader camera, invert",
    "dark spot": f"{SPOT}CameraBloom camera, 0.5, 9",
    "bloom": f"{SPOT}CameraBloom camera, 0.5",
    "even bloom": "LightColor Sun(), 510, 510, 510 : CameraHDR camera, True, 0.1\n"
    "CameraBloom camera, 2, 0.05",
    "clipped": f"{WHITE}SetCameraClipPlane camera, 0, 1, 0, 0, 2\n"
    "SetCameraClipPlane camera, 5, -1, 0, -2, 3.1 : SetCameraClipPlane camera, 2, 0, 0, 0, -1\n"
    "SetCameraClipPlaneEnabled camera, 0, True : SetCameraClipPlaneEnabled camera, 5, True\n"
    "SetCameraClipPlaneEnabled camera, 2, True : SetCameraClipPlaneEnabled camera, 2, False",
    "soft add": f"{SLOPE}EntityBlend puff, 3 : SpriteDepthFade puff, 2",
    "soft multiply": f"{SLOPE}brush = CreateBrush(200, 0, 0) : BrushFX brush, 1\n"
    "BrushBlend brush, 2 : BrushDepthFade brush, 2 : PaintEntity puff, brush : AntiAlias True",
    "on a texture": SCREEN,
    "hidden": f"{SCREEN}HideEntity other : CameraShader other, flip : RenderCamera other",
} | {
    f"bright {mode}": f"EntityLighting ground, {mode} : LightColor Sun(), 1020, 510, 255\n"
    "CameraHDR camera, True, 0.5"
    for mode in range(2)
}


def tone_mapped(light):
    """Khronos PBR Neutral, from its specification, with no offset."""
    peak = light.max()
    if peak <= 0.76:
        return to_levels(light)
    new_peak = 1 - 0.24**2 / (peak + 1 - 2 * 0.76)
    kept = 1 / (0.15 * (peak - new_peak) + 1)
    return to_levels(light * new_peak / peak * kept + new_peak * (1 - kept))


@pytest.fixture(scope="module")
def pictures(tmp_path_factory):
    blitz = Blitz(tmp_path_factory.mktemp("effects"))
    for name, text in SHADERS.items():
        (blitz.folder / f"{name}.wgsl").write_text(text)
    return draw(blitz, SCENES)


HALF = 128 / 255
EVEN = {
    "chain": 255 - COLOR * HALF,
    "long chain": (255 - (255 - COLOR) * HALF) * HALF,
    "emptied": COLOR,
    "below the shoulder": COLOR,
    "exposure": tone_mapped(6 * to_linear(COLOR)),
    "then a shader": 255 - tone_mapped(6 * to_linear(COLOR)),
    "off again": COLOR,
    "background": to_levels(0.5 * to_linear(COLOR)),
    "linear sum": tone_mapped(to_linear(COLOR) + to_linear(200)),
    "bright 0": tone_mapped(np.array([2, 1, 0.5])),
    "bright 1": tone_mapped(np.array([2, 1, 0.5])),
    "even bloom": to_levels(0.2 + 2 * (0.2 - 0.05)),
}


@pytest.mark.parametrize("name", EVEN)
def test_an_even_picture_follows_its_formula(pictures, name):
    assert error(pictures[name], EVEN[name]) < 1.2


def test_a_shader_sees_and_changes_only_its_cameras_viewport(pictures):
    expected = pictures["inset"].copy()
    expected[20:50, 10:50] = expected[20:50, 49:9:-1].copy()
    assert error(expected, pictures["inset"]) > 100
    assert error(pictures["flipped inset"], expected) == 0


@pytest.mark.parametrize("name", ["depth", "smooth depth", "flat depth"])
def test_depth_is_the_distance_ahead(pictures, name):
    expected = [(255 * distance / 20, SIDE, SIDE) for distance in (16, 10, 5)]
    assert error(pictures[name][40, [5, 25, 40]], expected) < 1


def test_a_pixel_knows_its_place_in_the_world(pictures):
    centres = (FLOOR[::2, ::2] + FLOOR[1::2, 1::2]) / 2
    assert error(pictures["place"][:40, 40:], 255 * (centres / 20 + 0.5)) < 1


def test_a_camera_that_does_not_clear_leaves_the_rest_as_it_was(pictures):
    assert error(pictures["over another"][:30], 255) == 0
    assert error(pictures["over another"][40, 40], tone_mapped(3 * to_linear(COLOR))) < 1


def test_a_reflection_goes_through_the_effects_once(pictures):
    assert error(pictures["mirror"][40, 40], 255 - tone_mapped(6 * to_linear(COLOR))) < 1
    assert error(pictures["mirror"][0, 0], 255) == 0


def test_bloom_falls_off_evenly_and_spreads_only_the_excess(pictures):
    outside = pictures["dark spot"][..., 0] == 0
    assert np.sum(~outside) == 8 * 8
    halo = pictures["bloom"][..., 0]
    assert max(error(halo, turned) for turned in (halo.T, halo[::-1], halo[:, ::-1])) <= 1
    assert np.all(np.diff(halo[40, 44:60]) < 0)
    share_outside = to_linear(halo)[outside].sum() / (8 * 8 * 0.5 * (4 - 1))
    assert 0.3 < share_outside < 1


def test_clip_planes_drop_what_is_behind_them(pictures):
    x, z = FLOOR[..., 0], FLOOR[..., 2]
    kept = (x + 2 >= 0) & (-x - 2 * z + 3.1 >= 0)
    assert error(pictures["clipped"], 255 * kept[..., None]) == 0


def test_a_soft_sprite_fades_as_it_nears_the_ground(pictures):
    share = np.clip((1 - FLOOR[..., :1] * np.tan(np.radians(10))) / 2, 0, 1)
    ground, puff = np.array([0, 0, 200]), np.array([200, 0, 0])
    assert error(pictures["soft add"], ground + puff * share) < 1.5
    # With several samples, the depth is that of the first.
    assert error(pictures["soft multiply"], ground * (1 - share)) < 3


def test_a_camera_fills_its_texture_before_that_is_shown(pictures):
    expected = np.where(FLOOR[..., :1] > 0, (255, 255, 255), (0, 0, 255))
    inner = np.s_[5:75, 5:70]
    assert error(pictures["on a texture"][inner], expected[inner]) == 0
    assert error(pictures["hidden"][:, ::-1][inner], expected[inner]) == 0


def test_a_cameras_buffer_lasts_until_it_is_undone_or_freed(blitz):
    assert blitz.lines("""
        Graphics3D 8, 8, 0, 2 : camera = CreateCamera() : CameraClsColor camera, 255, 0, 0
        texture = CreateTexture(4, 4, 4097) : EntityTexture CreateCube(), texture
        Print GetCameraBuffer(camera)
        SetCameraBuffer camera, BackBuffer() : SetBuffer TextureBuffer(texture) : RenderWorld
        Print Hex(ReadPixel(0, 0, BackBuffer())) + " " + Hex(ReadPixel(0, 0))
        SetBuffer BackBuffer() : SetCameraBuffer camera, TextureBuffer(texture)
        Print GetCameraBuffer(camera) = TextureBuffer(texture)
        FreeTexture texture : Print GetCameraBuffer(camera)
        CameraClsColor camera, 0, 255, 0 : RenderWorld : Print Hex(ReadPixel(7, 7))
    """) == ["0", "FFFF0000 FF000000", "1", "0", "FF00FF00"]


def test_a_camera_refuses_a_texture_that_is_no_render_target(blitz):
    program = "Graphics3D 8, 8 : SetCameraBuffer CreateCamera(), TextureBuffer(CreateTexture(1, 1))"
    assert "flag 4096" in blitz.error(program)


def test_a_hidden_camera_goes_along_with_a_tweened_parent(blitz):
    assert blitz.lines("""
        Graphics3D 8, 8, 0, 2 : player = CreatePivot() : camera = CreateCamera(player)
        HideEntity camera : cube = CreateCube() : MoveEntity cube, 50, 0, 3 : EntityFX cube, 1
        CaptureWorld : MoveEntity player, 100, 0, 0
        RenderCamera camera, 0.5 : Print Hex(ReadPixel(4, 4))
        RenderCamera camera : Print Hex(ReadPixel(4, 4))
    """) == ["FFFFFFFF", "FF000000"]


def test_pictures_of_earlier_screen_sizes_give_their_memory_back(blitz):
    early, late = blitz.lines("""
        For i = 1 To 30
            Graphics3D 1000 + i, 700, 0, 2 : CameraHDR CreateCamera(), True : RenderWorld : Flip
            If i = 10 Or i = 30 Then UpdateMemoryStats : Print CurrPhys()
        Next
    """)
    all_kept = 20 * 1000 * 700 * 8 / 2**20
    assert int(late) - int(early) < all_kept / 2
