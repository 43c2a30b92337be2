"""The renderer's end of include/blitz/batches.h and skinning.h."""

from blitzrt.gpu.device import Gpu
from blitzrt.native import CData
from blitzrt.renderer import skinner
from blitzrt.renderer.renderer import Renderer


def draw_pass(renderer: Renderer, drawing: CData) -> None:
    renderer.scene.draw(drawing)


def share_skinning(gpu: Gpu, shares: CData) -> None:
    skinner.share_skinning(gpu, shares)
