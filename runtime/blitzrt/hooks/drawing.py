"""The renderer's end of include/blitz/batches.h."""

from blitzrt.host import Host
from blitzrt.native import CData


def draw_pass(host: Host, drawing: CData) -> None:
    host.renderer.scene.draw(drawing)
