"""The renderer's end of include/blitz/canvas.h."""

from blitzrt.host import Host
from blitzrt.native import CData


def fetch_canvas(host: Host, canvas: CData) -> None:
    host.renderer.fetch(canvas)


def copy_canvas(host: Host, source: CData, area: CData, target: CData, x: int, y: int) -> bool:
    return host.renderer.copy(source, area, target, x, y)
