"""DrawPoly, whose corners lie in a bank."""

from itertools import pairwise
from struct import Struct

from blitzrt.errors import BlitzError
from blitzrt.fast_image.images import Image
from blitzrt.fast_image.painter import Painter, fan
from blitzrt.native import ffi, lib, require_handle

HEADER = Struct("<5i")
"""The number of corners, the wrap, the kind, and a bank of indices with their number."""
CORNER = Struct("<2fI2f")
"""x, y, 0xAARRGGBB, u and v."""
POINTS, LINES, LINE_STRIP, TRIANGLES, TRIANGLE_STRIP, TRIANGLE_FAN = range(1, 7)
EARLY_KINDS = {0: TRIANGLE_FAN, 1: TRIANGLE_STRIP, 2: LINE_STRIP}
"""As FastImage 1.4 numbers them."""


def bank_bytes(handle: int, least_size: int) -> bytes:
    bank = require_handle(handle, lib.BB_KIND_BANK, "BBBank *")
    if not 0 <= least_size <= bank.size:
        raise BlitzError(f"the polygon needs {least_size} bytes of a bank that has {bank.size}")
    return bytes(ffi.buffer(bank.bytes, bank.size))


def draw_polygon(
    painter: Painter, x: float, y: float, bank: int, image: Image | None, frame: int, tinted: bool
) -> None:
    data = bank_bytes(bank, HEADER.size)
    count, wrap, kind, index_bank, index_count = HEADER.unpack_from(data)
    if not painter.numbers_kinds_as_direct3d:
        kind = EARLY_KINDS.get(kind, kind)
    if index_bank:
        order = memoryview(bank_bytes(index_bank, 2 * index_count)[: 2 * index_count]).cast("H")
        indices, count = list(order), max(order, default=-1) + 1
    size = HEADER.size + max(count, 0) * CORNER.size
    corners = list(CORNER.iter_unpack(bank_bytes(bank, size)[HEADER.size : size]))
    if not index_bank:
        indices = list(range(count))

    shapes = painter.pen.shapes
    points = shapes.place(x, y, shapes.handle, [corner[:2] for corner in corners])
    colors = [painter.pen.color if tinted else corner[2] for corner in corners]
    if kind == POINTS:
        for index in indices:
            painter.dot(points[index], colors[index])
    elif kind in (LINES, LINE_STRIP):
        for a, b in list(pairwise(indices))[:: 2 if kind == LINES else 1]:
            painter.line(points[a], points[b], (colors[a], colors[b]), 1, with_end=False)
    else:
        order_of_triangles = [indices[at] for at in triangle_order(kind, len(indices))]
        picture = image.picture(frame, wrap) if image else None
        painter.fill(points, colors, order_of_triangles, picture, [each[3:] for each in corners])


def triangle_order(kind: int, count: int) -> list[int]:
    if kind == TRIANGLES:
        return list(range(count - count % 3))
    if kind == TRIANGLE_STRIP:
        return [first + corner for first in range(count - 2) for corner in range(3)]
    return fan(count) if kind == TRIANGLE_FAN else []
