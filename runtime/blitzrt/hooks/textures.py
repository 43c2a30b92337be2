"""The host's end of include/blitz/texture.h."""

from blitzrt.host import Host
from blitzrt.native import CData


def forget_texture(host: Host, texture: CData) -> None:
    host.textures.forget(texture)
