"""FastImage's settings, which are its own: SetBlend and the other commands know nothing of them."""

import math
from dataclasses import dataclass, field
from typing import NamedTuple

from blitzrt.renderer.triangles import Blending

Point = tuple[float, float]

MID_HANDLE, FILTERED = 1, 2
SOLID, ALPHA, LIGHT, SHADE, MASK, MASK_AND_ALPHA, INVERSE_ALPHA = range(7)
WHITE = 0xFFFFFFFF


class Matrix(NamedTuple):
    xx: float = 1
    xy: float = 0
    yx: float = 0
    yy: float = 1


@dataclass
class Placement:
    """Scales about the handle, then turns clockwise, then moves by the origin."""

    degrees: float = 0
    scale: Point = (1, 1)
    handle: Point = (0, 0)
    origin: Point = (0, 0)
    matrix: Matrix = field(default_factory=Matrix)

    def transform(self, degrees: float, scale: Point) -> None:
        self.degrees, self.scale = degrees, scale
        radians = math.radians(degrees) if math.isfinite(degrees) else 0
        sine, cosine, (across, down) = math.sin(radians), math.cos(radians), scale
        self.matrix = Matrix(cosine * across, -sine * down, sine * across, cosine * down)

    def place(self, x: float, y: float, handle: Point, points: list[Point]) -> list[Point]:
        """Return where points go, if the handle among them goes to x, y."""
        xx, xy, yx, yy = self.matrix
        x += self.origin[0] - handle[0] * xx - handle[1] * xy
        y += self.origin[1] - handle[0] * yx - handle[1] * yy
        return [(x + u * xx + v * xy, y + u * yx + v * yy) for u, v in points]


@dataclass
class Pen:
    blend: int = MASK
    factors: tuple[str, str] = ("src-alpha", "one-minus-src-alpha")
    blends: bool = False
    masks: bool = True
    color: int = WHITE
    corner_colors: tuple[int, ...] = (WHITE,) * 4
    """Clockwise from the top left."""
    line_width: float = 1
    viewport: tuple[int, int, int, int] = (0, 0, -1, -1)
    """A negative size is no viewport."""
    auto_handle: int = 0
    auto_flags: int = MID_HANDLE | FILTERED
    shapes: Placement = field(default_factory=Placement)
    projection: Placement = field(default_factory=Placement)
    """Applies to the whole picture."""

    @property
    def blending(self) -> Blending:
        return Blending(*self.factors, self.masks) if self.blends else Blending(masked=self.masks)

    def set_blend(self, blend: int) -> None:
        self.blend = blend
        self.masks = blend in (MASK, MASK_AND_ALPHA)
        self.blends = blend in (ALPHA, LIGHT, SHADE, MASK_AND_ALPHA, INVERSE_ALPHA)
        self.factors = {
            LIGHT: ("src-alpha", "one"),
            SHADE: ("zero", "src"),
            INVERSE_ALPHA: ("one-minus-src-alpha", "src-alpha"),
        }.get(blend, Pen.factors)

    def set_color(self, color: int) -> None:
        self.color = color
        self.corner_colors = (color,) * 4
