"""The basics, which replace commands of Blitz3D. There is no post-processing."""

from blitzrt.native import lib
from blitzrt.stand_ins import exported

VERSION = "1.17"
CURRENT_BUFFER = -1


@exported("ExtVersion_")
def ext_version() -> str:
    """Gives "1.17"."""
    return VERSION


@exported("InitExt_")
def init_ext(device: int, back_buffer: int, abilities: memoryview) -> int:
    """Gives the limits of textures, and no custom blends, clip planes, bump maps or anisotropy."""
    side = lib.BB_MAX_PICTURE_SIDE
    values = (0, 0, 0, 0, lib.BB_MAX_LAYERS, side, side, side, 0, 8, 0, 0, 0)
    packed = b"".join(value.to_bytes(4, "little") for value in values)[: len(abilities)]
    abilities[: len(packed)] = packed
    return 1


@exported("DeInitExt_")
def deinit_ext() -> None:
    """Has nothing to free."""


@exported("SetBuffer_")
def set_buffer(buffer: int) -> int:
    """As `SetBuffer`, and gives the former buffer. With -1 it only gives that."""
    former: int = lib.bb_GraphicsBuffer()
    if buffer != CURRENT_BUFFER:
        lib.bb_SetBuffer(buffer)
    return former


@exported("ClsColor_")
def cls_color(red: int, green: int, blue: int) -> None:
    """As `ClsColor`. The alpha and the depth have no effect."""
    lib.bb_ClsColor(red, green, blue)


@exported("Cls_")
def cls(color: bool) -> None:
    """As `Cls`, unless the colour is to stay. Only cameras clear the depth buffer."""
    if color:
        lib.bb_Cls()


@exported("Wireframe_")
def wireframe(on: int) -> None:
    """As `WireFrame`."""
    lib.bb_WireFrame(on)


@exported("FreeTexture_")
def free_texture(texture: int) -> None:
    """As `FreeTexture`."""
    lib.bb_FreeTexture(texture)


@exported("TextureBlend_")
def texture_blend(texture: int, blend: int) -> None:
    """As `TextureBlend`. FastExt's own blends count as 2, multiply."""
    lib.bb_TextureBlend(texture, blend)


@exported("ParentEntity_")
def parent_entity(entity: int) -> int:
    """As `GetParent`."""
    return int(lib.bb_GetParent(entity))


@exported("InitPostprocess_")
def init_postprocess() -> int:
    """Gives 0, as on a card that cannot do it, so FastExt's Include file leaves the effects out."""
    return 0


@exported(
    "CustomPostprocessBlur_",
    "CustomPostprocessBlurDirectional_",
    "CustomPostprocessBlurMotion_",
    "CustomPostprocessBlurSpin_",
    "CustomPostprocessBlurZoom_",
    "CustomPostprocessContrast_",
    "CustomPostprocessDOF_",
    "CustomPostprocessGlow_",
    "CustomPostprocessGrayscale_",
    "CustomPostprocessInverse_",
    "CustomPostprocessOverlay_",
    "CustomPostprocessRays_",
)
def set_up_effect() -> None:
    """Has no effect."""
