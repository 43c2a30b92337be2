"""The host's end of include/blitz/shading.h."""

from blitzrt.models import maps
from blitzrt.native import CData
from blitzrt.textures.linked import LinkedTextures


def load_maps(linked_textures: LinkedTextures, shading: CData) -> None:
    maps.load_maps(linked_textures, shading)
