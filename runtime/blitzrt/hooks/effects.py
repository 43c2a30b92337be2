"""The host's end of include/blitz/effects.h."""

from blitzrt.native import CData
from blitzrt.renderer.user_shaders import Shaders


def forget_shader(shaders: Shaders, shader: CData) -> None:
    shaders.forget(shader)
