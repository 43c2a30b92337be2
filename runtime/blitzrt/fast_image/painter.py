"""Turns FastImage's shapes into triangles on the back buffer."""

import math
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from functools import cached_property

from blitzrt.fast_image.images import Images
from blitzrt.fast_image.pen import Pen, Point
from blitzrt.native import CData, lib
from blitzrt.renderer.blitter import Area
from blitzrt.renderer.renderer import Renderer
from blitzrt.renderer.triangles import CORNER, Picture, Triangles

QUAD = (0, 1, 2, 0, 2, 3)
WHOLE_TEXTURE = ((0, 0), (1, 0), (1, 1), (0, 1))


def rectangle(x: float, y: float, width: float, height: float) -> list[Point]:
    return [(x, y), (x + width, y), (x + width, y + height), (x, y + height)]


def fan(count: int) -> list[int]:
    return [corner for second in range(1, count - 1) for corner in (0, second, second + 1)]


def stroke(start: Point, end: Point, width: float, *, with_end: bool) -> list[Point]:
    """Return the corners of a line between the pixels at two points, those at its start first."""
    (x, y), across, down = start, end[0] - start[0], end[1] - start[1]
    length = max(abs(across), abs(down))
    step_x, step_y = (across / length, down / length) if length else (1, 0)
    side_x, side_y = (0, width / 2) if abs(across) >= abs(down) else (width / 2, 0)
    x, y = x + (1 - step_x) / 2, y + (1 - step_y) / 2
    across, down = across + step_x * with_end, down + step_y * with_end
    return [
        (x + side_x, y + side_y),
        (x - side_x, y - side_y),
        (x + across - side_x, y + down - side_y),
        (x + across + side_x, y + down + side_y),
    ]


class Painter:
    """Its points are pixels before the pen's projection."""

    def __init__(self, get_renderer: Callable[[], Renderer]) -> None:
        self._get_renderer = get_renderer
        self.pen = Pen()
        self.images = Images()
        self.knows_version = False
        """The program has asked for the version, as those written for FastImage 1.7 do."""
        self.numbers_kinds_as_direct3d = False
        """Those of polygons, as all versions do whose InitDraw takes two arguments."""

    @cached_property
    def _triangles(self) -> Triangles:
        return self._get_renderer().triangles

    def _project(self, points: list[Point]) -> list[Point]:
        projection = self.pen.projection
        return projection.place(0, 0, projection.handle, points)

    def _clip(self, canvas: CData) -> Area | None:
        """The viewport goes with the projection; if that turns it, this is the box around it."""
        if min(self.pen.viewport[2:]) < 0:
            return 0, 0, canvas.width, canvas.height
        xs, ys = zip(*self._project(rectangle(*self.pen.viewport)), strict=True)
        left, right = (round(max(0, min(x, canvas.width))) for x in (min(xs), max(xs)))
        top, bottom = (round(max(0, min(y, canvas.height))) for y in (min(ys), max(ys)))
        return (left, top, right - left, bottom - top) if left < right and top < bottom else None

    def fill(
        self,
        points: list[Point],
        colors: Iterable[int],
        order: Sequence[int] = QUAD,
        picture: Picture | None = None,
        uvs: Sequence[Point] = (),
    ) -> None:
        """Every three numbers in `order` make a triangle."""
        canvas = lib.bb_back_buffer()
        if not (clip := self._clip(canvas)):
            return
        across, down = 2 / canvas.width, -2 / canvas.height
        parts = zip(self._project(points), uvs or [(0, 0)] * len(points), colors, strict=False)
        with suppress(OverflowError):  # too far out for a float
            corners = [
                CORNER.pack(x * across - 1, y * down + 1, u, v, color)
                for (x, y), (u, v), color in parts
            ]
            packed = b"".join([corners[index] for index in order])
            self._triangles.add(canvas, packed, picture, self.pen.blending, clip)

    def line(
        self, start: Point, end: Point, colors: Sequence[int], width: float, *, with_end: bool
    ) -> None:
        first, last = colors[:2]
        self.fill(stroke(start, end, width, with_end=with_end), (first, first, last, last))

    def dot(self, point: Point, color: int) -> None:
        self.fill(rectangle(*point, 1, 1), (color,) * 4)

    def rect(
        self, width: float, height: float, filled: bool, place: Callable[..., list[Point]]
    ) -> None:
        """`place` takes points of a rectangle at 0, 0 to where they go."""
        colors = self.pen.corner_colors
        if width <= 0 or height <= 0:
            return
        if filled or min(width, height) <= 2:
            self.fill(place(rectangle(0, 0, width, height)), colors)
            return
        points = place(rectangle(0, 0, width - 1, height - 1))
        for start, end in (0, 1), (1, 2), (2, 3), (3, 0):
            self.line(points[start], points[end], (colors[start], colors[end]), 1, with_end=False)

    def oval(self, x: float, y: float, width: float, height: float) -> None:
        sides, shapes = 64, self.pen.shapes
        angles = [math.tau * side / sides for side in range(sides)]
        rim = [((1 + math.cos(a)) * width / 2, (1 + math.sin(a)) * height / 2) for a in angles]
        colors = self.pen.corner_colors[:1] * sides
        self.fill(shapes.place(x, y, shapes.handle, rim), colors, fan(sides))

    def finish(self) -> None:
        self._triangles.finish()
