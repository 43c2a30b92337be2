"""The renderer's end of include/blitz/canvas.h and quads.h."""

from blitzrt.native import CData
from blitzrt.renderer.renderer import Renderer


def fetch_screen_canvas(renderer: Renderer, canvas: CData) -> None:
    renderer.fetch(canvas)


def fetch_screen_area(renderer: Renderer, canvas: CData, area: CData) -> None:
    renderer.fetch_area(canvas, area)


def copy_canvas(
    renderer: Renderer, source: CData, area: CData, target: CData, x: int, y: int
) -> bool:
    return renderer.copy(source, area, target, x, y)


def largest_page_side(renderer: Renderer) -> int:
    return renderer.largest_texture_side()


def send_screen_canvas(renderer: Renderer, canvas: CData) -> None:
    renderer.send(canvas)
