"""Rendering to textures and bump mapping, as the Sonic engines use them for water and glass."""

from blitzrt.direct3d import Direct3D
from blitzrt.errors import BlitzError
from blitzrt.native import CData, ffi, lib, require_handle
from blitzrt.stand_ins import exported

SUCCESS = 0  # as in DirectX


def canvas_of(texture: int) -> CData:
    require_handle(texture, lib.BB_KIND_TEXTURE, "BBTexture *")
    canvas = lib.bb_handle_find(lib.bb_TextureBuffer(texture, 0), lib.BB_KIND_BUFFER)
    if not canvas:
        raise BlitzError("the texture has no pixels of its own")
    return ffi.cast("BBCanvas *", canvas)


@exported("SetSystemProperties", "RemoveSystemProperties")
def set_system_properties(direct3d: Direct3D) -> int:
    """Ends rendering to a texture and bump mapping, and gives 0 for success."""
    direct3d.render_to_screen()
    direct3d.end_bumps()
    return SUCCESS


@exported("SupportsBumpMapping", "SupportsLumiBumpMapping", "SupportsRenderTexture")
def supports() -> int:
    """Gives 1."""
    return 1


@exported("UserRenderTexture", "AddZBuffer")
def prepare_render_texture() -> int:
    """Has nothing to do: any texture can be a render target, and then has a depth buffer."""
    return SUCCESS


@exported("SetRenderTarget")
def set_render_target(direct3d: Direct3D, texture: int) -> int:
    """Makes `RenderWorld` draw on a texture, which becomes the current buffer."""
    direct3d.render_to(canvas_of(texture))
    return SUCCESS


@exported("RestoreRenderTarget")
def restore_render_target(direct3d: Direct3D) -> int:
    """Makes the former buffer current again."""
    direct3d.render_to_screen()
    return SUCCESS


@exported("CopySurface")
def copy_surface(
    x: int, y: int, width: int, height: int, to_x: int, to_y: int, source: int, target: int
) -> int:
    """Copies a rectangle from one texture to another, or within one."""
    from_canvas, to_canvas = canvas_of(source), canvas_of(target)
    to_canvas.drawable = True
    lib.bb_CopyRect(x, y, width, height, to_x, to_y, from_canvas.handle, to_canvas.handle)
    return SUCCESS


@exported("SetBumpInfo")
def set_bump_info(
    direct3d: Direct3D, u_by_red: float, u_by_green: float, v_by_red: float, v_by_green: float
) -> None:
    """Sets the matrix of bump maps. The values for luminance have no effect."""
    direct3d.bump_matrix = [[u_by_red, v_by_red], [u_by_green, v_by_green]]


@exported("EnableRenderBumpTexture")
def enable_render_bump_texture(direct3d: Direct3D) -> None:
    """Makes a bump map of whatever `EntityTexture` put in layer 1 of the entities now shown."""
    direct3d.begin_bumps()


@exported("DisableRenderBumpTexture")
def disable_render_bump_texture(direct3d: Direct3D) -> None:
    """Gives those textures their own blends back."""
    direct3d.end_bumps()
