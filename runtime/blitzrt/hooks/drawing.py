"""The renderer's end of include/blitz/batches.h."""

from blitzrt.native import CData
from blitzrt.renderer.renderer import Renderer


def draw_pass(renderer: Renderer, drawing: CData) -> None:
    renderer.scene.draw(drawing)
