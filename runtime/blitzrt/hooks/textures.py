"""The host's end of include/blitz/texture.h."""

from blitzrt.native import CData
from blitzrt.textures.store import Textures


def forget_texture(textures: Textures, texture: CData) -> None:
    textures.forget(texture)
