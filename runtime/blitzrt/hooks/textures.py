"""The host's end of include/blitz/texture.h, and of a texture's canvas."""

from blitzrt.native import CData
from blitzrt.textures.residency import Residency
from blitzrt.textures.store import Textures


def forget_texture(textures: Textures, texture: CData) -> None:
    textures.forget(texture)


def fetch_texture_canvas(residency: Residency, canvas: CData) -> None:
    residency.fetch(canvas)


def notice_drawing(residency: Residency, canvas: CData) -> None:
    residency.on_first_drawing(canvas)
