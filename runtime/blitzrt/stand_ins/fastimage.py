"""Blended, turned and scaled 2D from textures, with settings apart from `SetBlend` and its kin."""

import math
import struct
from functools import partial

from blitzrt.errors import BlitzError
from blitzrt.fast_image.painter import WHOLE_TEXTURE, Painter, rectangle
from blitzrt.fast_image.pen import ALPHA, MID_HANDLE, Matrix, Pen
from blitzrt.fast_image.polygons import draw_polygon
from blitzrt.native import lib
from blitzrt.stand_ins import exported

VERSION = "1.74.9"
AUTO_FLAGS = -1
NO_SECOND_ARGUMENT = -1
# From version 1.7 on these objects are larger, and have floats for their handles and origins.
LATE_PROPERTIES_SIZE = 168
LATE_IMAGE_PROPERTIES_SIZE = 56

ALPHA_TEST, SOURCE_BLEND, TARGET_BLEND, ALPHA_BLEND = 15, 19, 20, 27
DIRECT3D_FACTORS = {
    1: "zero",
    2: "one",
    3: "src",
    4: "one-minus-src",
    5: "src-alpha",
    6: "one-minus-src-alpha",
    7: "one",  # the screen's alpha
    8: "zero",
    9: "dst",
    10: "one-minus-dst",
}


def write_fields(fields: memoryview, kinds: str, *values: float) -> None:
    """Fill as many as there are. Each kind is "i" or "f"."""
    for offset, kind, value in zip(range(0, len(fields) - 3, 4), kinds, values, strict=False):
        if kind == "f":
            struct.pack_into("<f", fields, offset, value)
        else:
            whole = round(value) if math.isfinite(value) else 0
            struct.pack_into("<I", fields, offset, whole & 0xFFFFFFFF)


def level(value: float) -> int:
    return round(max(0, min(value, 255)))


@exported("DrawVersion_")
def draw_version(fast_image: Painter) -> str:
    """Gives "1.74.9"."""
    fast_image.knows_version = True
    return VERSION


@exported("InitDraw_")
def init_draw(fast_image: Painter, device: int, direct_draw: int = NO_SECOND_ARGUMENT) -> int:
    """Restores the settings. Blending is by mask, or by alpha after `DrawVersion_`, as in 1.7."""
    fast_image.pen = Pen()
    fast_image.numbers_kinds_as_direct3d = direct_draw != NO_SECOND_ARGUMENT
    if fast_image.knows_version:
        fast_image.pen.set_blend(ALPHA)
    return 1


@exported("DeinitDraw_")
def deinit_draw(fast_image: Painter) -> int:
    """Frees all images."""
    fast_image.images.free_all()
    return 1


@exported("StartDraw_")
def start_draw(fast_image: Painter) -> int:
    """Begins a run of drawing on the back buffer. The settings stay as they were."""
    fast_image.pen.set_blend(fast_image.pen.blend)
    return 1


@exported("EndDraw_")
def end_draw(fast_image: Painter) -> int:
    """Ends a run of drawing."""
    fast_image.finish()
    return 1


@exported("SetBlend_")
def set_blend(fast_image: Painter, blend: int) -> None:
    """0 solid, 1 alpha, 2 add, 3 multiply, 4 mask, 5 mask and alpha, 6 inverse alpha."""
    fast_image.pen.set_blend(blend)


@exported("SetCustomState_")
def set_custom_state(fast_image: Painter, state: int, value: int) -> None:
    """Sets the four states of Direct3D that `SetCustomBlend` uses. Any other is an error."""
    pen = fast_image.pen
    if state == ALPHA_TEST:
        pen.masks = bool(value)
    elif state == ALPHA_BLEND:
        pen.blends = bool(value)
    elif state in (SOURCE_BLEND, TARGET_BLEND) and (factor := DIRECT3D_FACTORS.get(value)):
        source, target = pen.factors
        pen.factors = (factor, target) if state == SOURCE_BLEND else (source, factor)
    else:
        raise BlitzError(f"the stand-in cannot set Direct3D's render state {state} to {value}")


@exported("SetAlpha_")
def set_alpha(fast_image: Painter, alpha: float) -> None:
    """Sets the opacity, from 0 to 1."""
    fast_image.pen.set_color(level(alpha * 255) << 24 | fast_image.pen.color & 0xFFFFFF)


@exported("SetColor_")
def set_color(fast_image: Painter, red: int, green: int, blue: int) -> None:
    """Sets the colour of shapes, which also multiplies images."""
    color = level(red) << 16 | level(green) << 8 | level(blue)
    fast_image.pen.set_color(fast_image.pen.color & 0xFF000000 | color)


@exported("SetCustomColor_")
def set_custom_color(
    fast_image: Painter, top_left: int, top_right: int, bottom_right: int, bottom_left: int
) -> None:
    """Sets an ARGB colour for each corner, clockwise from the top left."""
    colors = top_left, top_right, bottom_right, bottom_left
    fast_image.pen.corner_colors = tuple(color & 0xFFFFFFFF for color in colors)


@exported("SetRotation_")
def set_rotation(fast_image: Painter, degrees: float) -> None:
    """Turns what is drawn clockwise about its handle."""
    shapes = fast_image.pen.shapes
    shapes.transform(degrees, shapes.scale)


@exported("SetScale_")
def set_scale(fast_image: Painter, x: float, y: float) -> None:
    """Scales what is drawn about its handle."""
    shapes = fast_image.pen.shapes
    shapes.transform(shapes.degrees, (x, y))


@exported("SetTransform_")
def set_transform(fast_image: Painter, degrees: float, x: float, y: float) -> None:
    """Sets the rotation and the scale."""
    fast_image.pen.shapes.transform(degrees, (x, y))


@exported("SetMatrix_")
def set_matrix(fast_image: Painter, xx: float, xy: float, yx: float, yy: float) -> None:
    """Sets a matrix in place of the rotation and the scale."""
    fast_image.pen.shapes.matrix = Matrix(xx, xy, yx, yy)


@exported("SetHandle_")
def set_handle(fast_image: Painter, x: float, y: float) -> None:
    """Sets the handle of shapes."""
    fast_image.pen.shapes.handle = x, y


@exported("SetOrigin_")
def set_origin(fast_image: Painter, x: float, y: float) -> None:
    """Moves images and shapes."""
    fast_image.pen.shapes.origin = x, y


@exported("SetLineWidth_")
def set_line_width(fast_image: Painter, width: float) -> None:
    """Sets the width for `DrawLine_`."""
    fast_image.pen.line_width = width


@exported("SetViewport_")
def set_viewport(fast_image: Painter, x: int, y: int, width: int, height: int) -> None:
    """Limits drawing to a rectangle. A negative size lifts the limit."""
    fast_image.pen.viewport = x, y, width, height


@exported("SetProjRotation_")
def set_proj_rotation(fast_image: Painter, degrees: float) -> None:
    """Turns the whole picture."""
    projection = fast_image.pen.projection
    projection.transform(degrees, projection.scale)


@exported("SetProjScale_")
def set_proj_scale(fast_image: Painter, x: float, y: float) -> None:
    """Scales the whole picture."""
    projection = fast_image.pen.projection
    projection.transform(projection.degrees, (x, y))


@exported("SetProjTransform_")
def set_proj_transform(fast_image: Painter, degrees: float, x: float, y: float) -> None:
    """Turns and scales the whole picture."""
    fast_image.pen.projection.transform(degrees, (x, y))


@exported("SetProjHandle_")
def set_proj_handle(fast_image: Painter, x: float, y: float) -> None:
    """Sets the point about which the whole picture turns and scales."""
    fast_image.pen.projection.handle = x, y


@exported("MidHandleProj_")
def mid_handle_proj(fast_image: Painter) -> None:
    """Makes that point the middle of the screen."""
    fast_image.pen.projection.handle = lib.bb_GraphicsWidth() / 2, lib.bb_GraphicsHeight() / 2


@exported("SetProjOrigin_")
def set_proj_origin(fast_image: Painter, x: float, y: float) -> None:
    """Sets where on the screen that point goes."""
    fast_image.pen.projection.origin = x, y


@exported("GetProperty_")
def get_property(fast_image: Painter, fields: memoryview) -> int:
    """Fills an object with the settings."""
    pen = fast_image.pen
    shapes, projection = pen.shapes, pen.projection
    alpha, *color = pen.color.to_bytes(4, "big")
    places = "ffff" if len(fields) >= LATE_PROPERTIES_SIZE else "iiii"
    write_fields(
        fields,
        f"ifiiiiiiifffffff{places}iifiiiiifff{places}",
        *(pen.blend, alpha / 255, *color, *pen.corner_colors),
        *(shapes.degrees, *shapes.scale, *shapes.matrix, *shapes.handle, *shapes.origin),
        *(pen.auto_handle, pen.auto_flags, pen.line_width, *pen.viewport, 0),
        *(*projection.scale, projection.degrees, *projection.origin, *projection.handle),
    )
    return 1


@exported("AutoImageFlags_")
def auto_image_flags(fast_image: Painter, flags: int) -> None:
    """Sets the flags that -1 stands for; at first they are 3."""
    fast_image.pen.auto_flags = flags


@exported("AutoMidHandleEx_")
def auto_mid_handle(fast_image: Painter, on: int) -> None:
    """Puts the handle of every new image in its middle."""
    fast_image.pen.auto_handle = on


@exported("CreateImageEx_")
def create_image(fast_image: Painter, texture: int, width: int, height: int, flags: int) -> int:
    """Makes an image that shows a texture as it is when drawn. Flag 1 centres it, and 2 filters."""
    pen = fast_image.pen
    flags = pen.auto_flags if flags == AUTO_FLAGS else flags
    number = fast_image.images.create(texture, width, height, flags)
    if number and (flags & MID_HANDLE or pen.auto_handle):
        fast_image.images[number].centre_handle()
    return number


@exported("LoadImageEx_")
def load_image(fast_image: Painter, file: bytes, texture: int, flags: int) -> int:
    """Makes an image of a texture that was just loaded, at the texture's size."""
    if not texture:
        return 0
    width, height = lib.bb_TextureWidth(texture), lib.bb_TextureHeight(texture)
    return create_image(fast_image, texture, width, height, flags)


@exported("FreeImageEx_")
def free_image(fast_image: Painter, image: int) -> int:
    """Frees an image, but not its texture."""
    return fast_image.images.free(image)


@exported("MidHandleImage_")
def mid_handle_image(fast_image: Painter, image: int) -> int:
    """Puts an image's handle in its middle."""
    if found := fast_image.images.get(image):
        found.centre_handle()
    return found is not None


@exported("SetImageHandle_")
def set_image_handle(fast_image: Painter, image: int, x: float, y: float) -> int:
    """Sets an image's handle."""
    if found := fast_image.images.get(image):
        found.handle = x, y
    return found is not None


@exported("GetImageProperty_")
def get_image_property(fast_image: Painter, image: int, fields: memoryview) -> int:
    """Fills an object with an image's handle, size, frames, flags and texture."""
    if not (found := fast_image.images.get(image)):
        return 0
    texture = found.texture
    values = [*found.handle, found.width, found.height, texture.frame_count, found.flags]
    values.append(found.texture_handle)
    if len(fields) >= LATE_IMAGE_PROPERTIES_SIZE:
        values += texture.width, texture.height, texture.flags, texture.frame_count
        write_fields(fields, "ffiiiiiiiii", *values)
    else:
        write_fields(fields, "iiiiiii", *values)
    return 1


@exported("DrawImageEx_")
def draw_image(fast_image: Painter, image: int, x: float, y: float, frame: int) -> int:
    """Draws an image. Like all that takes one, it only gives 0 if there is no such image."""
    if not (found := fast_image.images.get(image)):
        return 0
    return draw_image_rect(fast_image, image, x, y, found.width, found.height, frame)


@exported("DrawImageRectEx_")
def draw_image_rect(
    fast_image: Painter, image: int, x: float, y: float, width: float, height: float, frame: int
) -> int:
    """Draws an image, stretched to a size."""
    if not (found := fast_image.images.get(image)):
        return 0
    pen = fast_image.pen
    points = pen.shapes.place(x, y, found.handle, rectangle(0, 0, width, height))
    fast_image.fill(points, pen.corner_colors, picture=found.picture(frame), uvs=WHOLE_TEXTURE)
    return 1


@exported("DrawImagePart_")
def draw_image_part(
    fast_image: Painter,
    image: int,
    x: float,
    y: float,
    width: float,
    height: float,
    part_x: float,
    part_y: float,
    part_width: float,
    part_height: float,
    frame: int,
    wrap: int,
) -> int:
    """Draws part of an image, which may repeat or mirror, stretched to a size."""
    if not (found := fast_image.images.get(image)):
        return 0
    pen = fast_image.pen
    part = rectangle(part_x, part_y, part_width or width, part_height or height)
    uvs = [(u / found.width, v / found.height) for u, v in part]
    points = pen.shapes.place(x, y, found.handle, rectangle(0, 0, width, height))
    fast_image.fill(points, pen.corner_colors, picture=found.picture(frame, wrap), uvs=uvs)
    return 1


@exported("DrawRect_")
def draw_rect(
    fast_image: Painter, x: float, y: float, width: float, height: float, filled: int
) -> None:
    """Draws a rectangle or its outline."""
    shapes = fast_image.pen.shapes
    fast_image.rect(width, height, bool(filled), partial(shapes.place, x, y, shapes.handle))


@exported("DrawRectSimple_")
def draw_rect_simple(
    fast_image: Painter, x: float, y: float, width: float, height: float, filled: int
) -> None:
    """The same without rotation, scale, handle and origin."""
    fast_image.rect(width, height, bool(filled), lambda points: [(x + u, y + v) for u, v in points])


@exported("DrawLine_")
def draw_line(fast_image: Painter, x: float, y: float, end_x: float, end_y: float) -> None:
    """Draws a line, which turns and scales about its start."""
    pen = fast_image.pen
    start, end = pen.shapes.place(x, y, pen.shapes.handle, [(0, 0), (end_x - x, end_y - y)])
    fast_image.line(start, end, pen.corner_colors, pen.line_width, with_end=True)


@exported("DrawLineSimple_")
def draw_line_simple(fast_image: Painter, x: float, y: float, end_x: float, end_y: float) -> None:
    """Draws a thin line without rotation, scale, handle and origin."""
    fast_image.line((x, y), (end_x, end_y), fast_image.pen.corner_colors, 1, with_end=True)


@exported("DrawPlot_")
def draw_plot(fast_image: Painter, x: float, y: float) -> None:
    """Draws a pixel, without the origin."""
    fast_image.dot((x, y), fast_image.pen.corner_colors[0])


@exported("DrawOval_")
def draw_oval(fast_image: Painter, x: float, y: float, width: float, height: float) -> None:
    """Fills an oval."""
    fast_image.oval(x, y, width, height)


@exported("DrawPoly_")
def draw_poly(
    fast_image: Painter, x: float, y: float, bank: int, image: int, frame: int, tinted: int
) -> int:
    """Draws the triangles, lines or points in a bank. Only triangles show the image."""
    draw_polygon(fast_image, x, y, bank, fast_image.images.get(image), frame, bool(tinted))
    return 1
