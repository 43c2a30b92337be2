"""Blurs a picture of the surroundings into a cube map with a level for each roughness."""

from __future__ import annotations

from functools import cached_property
from string import Template
from typing import TYPE_CHECKING

import wgpu

from blitzrt.gpu.device import Gpu
from blitzrt.native import lib
from blitzrt.renderer import shaders
from blitzrt.renderer.frame import DRAWN_AND_READ, LIGHT_FORMAT

if TYPE_CHECKING:
    from blitzrt.renderer.bindings import Binding

TEXEL_SIZE = 8
SIDE = 256
FACES = lib.BB_CUBE_FACES
ROUGHNESS_LEVELS = lib.BB_ROUGHEST_LEVEL + 1


def levels_of(cube: wgpu.GPUTexture, first: int, count: int) -> wgpu.GPUTextureView:
    return cube.create_view(dimension="cube", base_mip_level=first, mip_level_count=count)


class Environment:
    def __init__(self, gpu: Gpu) -> None:
        self._gpu = gpu
        self._blurred: wgpu.GPUTextureView | None = None
        self.source: int | None = None
        """The id of the BBTexture that it was made from."""
        self.strength = 1.0

    @property
    def view(self) -> wgpu.GPUTextureView:
        return self._blurred or self._placeholder

    @cached_property
    def _placeholder(self) -> wgpu.GPUTextureView:
        return levels_of(self._make_cube(1), 0, 1)

    def remove(self) -> None:
        self._blurred = self.source = None

    def capture(self, source: int, picture: Binding, *, is_cube: bool) -> None:
        """`picture` is a cube map, or else a panorama."""
        sharp, blurred = self._make_cube(SIDE), self._make_cube(SIDE)
        kind = "cube" if is_cube else "2d"
        code = Template(shaders.source("colors", "environment")).substitute
        constants = {"is_linear": str(picture.is_linear).lower(), "side": SIDE}
        channels = "rrr" if picture.is_grey else "rgb"
        first = self._gpu.shader(code(constants, kind=kind, channels=channels))
        rest = self._gpu.shader(code(constants, kind="cube", channels="rgb"))
        copy, blur = self._make_pipeline(rest, "copy"), self._make_pipeline(rest, "blur")
        whole = levels_of(sharp, 0, sharp.mip_level_count)
        with self._gpu.commands():
            self._fill(sharp, 0, self._make_pipeline(first, "gather"), picture.view)
            for level in range(1, sharp.mip_level_count):
                self._fill(sharp, level, copy, levels_of(sharp, level - 1, 1))
            for level in range(ROUGHNESS_LEVELS):
                self._fill(blurred, level, blur if level else copy, whole)
        sharp.destroy()
        self._blurred, self.source = levels_of(blurred, 0, ROUGHNESS_LEVELS), source

    def _make_cube(self, side: int) -> wgpu.GPUTexture:
        """OpenGL 3.3 draws on a level only if the texture has them all."""
        level_count = side.bit_length()
        return self._gpu.allocate(
            FACES * side * side * TEXEL_SIZE * 4 // 3,
            lambda: self._gpu.device.create_texture(
                size=(side, side, FACES),
                mip_level_count=level_count,
                format=LIGHT_FORMAT,
                usage=DRAWN_AND_READ,
            ),
        )

    def _make_pipeline(self, module: wgpu.GPUShaderModule, name: str) -> wgpu.GPURenderPipeline:
        return self._gpu.device.create_render_pipeline(
            layout="auto",
            vertex={"module": module},
            fragment={"module": module, "entry_point": name, "targets": [{"format": LIGHT_FORMAT}]},
        )

    def _fill(
        self,
        cube: wgpu.GPUTexture,
        level: int,
        pipeline: wgpu.GPURenderPipeline,
        picture: wgpu.GPUTextureView,
    ) -> None:
        sampler = self._gpu.device.create_sampler(
            address_mode_u="repeat",
            min_filter="linear",
            mag_filter="linear",
            mipmap_filter="linear",
        )
        group = self._gpu.bind_group(pipeline.get_bind_group_layout(0), picture, sampler)
        for face in range(FACES):
            view = cube.create_view(
                dimension="2d",
                base_mip_level=level,
                mip_level_count=1,
                base_array_layer=face,
                array_layer_count=1,
            )
            attachment = {"view": view, "load_op": "clear", "store_op": "store"}
            with self._gpu.commands() as commands:
                encoder = commands.begin_render_pass(color_attachments=[attachment])
                encoder.set_pipeline(pipeline)
                encoder.set_bind_group(0, group)
                encoder.draw(3, 1, 3 * (level * FACES + face))
                encoder.end()
