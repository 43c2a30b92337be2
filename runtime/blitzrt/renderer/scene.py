"""Draws what one camera sees, which the C engine has sorted into batches, as a list of passes."""

from __future__ import annotations

from collections.abc import Callable
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING

import wgpu

from blitzrt.gpu.device import SCREEN_FORMAT, Gpu
from blitzrt.native import CData, lib
from blitzrt.renderer.blitter import Blitter
from blitzrt.renderer.frame import DEPTH_FORMAT, Attachment, Frame, Target
from blitzrt.renderer.lighting import Lighting
from blitzrt.renderer.materials import Materials
from blitzrt.renderer.painter import Painter
from blitzrt.renderer.pipelines import Pipelines
from blitzrt.renderer.screens import Screens
from blitzrt.renderer.skinner import Skinner
from blitzrt.renderer.transfers import area_of

if TYPE_CHECKING:
    from blitzrt.renderer.bindings import TextureBindings

ANTIALIAS_SAMPLES = 4
ATTACHMENTS_KEPT = 8


def depth_attachment(view: wgpu.GPUTextureView, *, cleared: bool) -> Attachment:
    return {
        "view": view,
        "depth_load_op": "clear" if cleared else "load",
        "depth_clear_value": 0.0,
        "depth_store_op": "store",
    }


class Scene:
    def __init__(
        self,
        gpu: Gpu,
        get_bindings: Callable[[], TextureBindings],
        screens: Screens,
        blitter: Blitter,
    ) -> None:
        self._gpu = gpu
        self._screens = screens
        self._blitter = blitter
        self._pipelines = Pipelines(gpu)
        self._painter = Painter(gpu, self._pipelines, Materials(gpu, get_bindings, self._pipelines))
        self._attachment = lru_cache(ATTACHMENTS_KEPT)(self._make_attachment)
        self.lighting = Lighting(gpu, self._pipelines)
        self._passes: list[Callable[[Frame], None]] = [
            self._pose_skins,
            self._draw_shadow_maps,
            self._draw_surfaces,
        ]

    def draw(self, drawing: CData) -> None:
        """Draw a BBPass."""
        self.lighting.upload(drawing)
        self._painter.upload(drawing)
        if drawing.skin_jobs.size:
            self._skinner.upload(drawing)
        frame = self._begin_frame(drawing)
        self._painter.begin(frame)
        with self._gpu.commands():
            for draw_pass in self._passes:
                draw_pass(frame)
        self._painter.end()
        lib.bb_canvas_mark_gpu_ahead(drawing.target)

    @cached_property
    def _skinner(self) -> Skinner:
        return Skinner(self._gpu, self._painter.vertices)

    def _pose_skins(self, frame: Frame) -> None:
        if frame.drawing.skin_jobs.size:
            self._skinner.pose(frame.drawing)

    def _draw_shadow_maps(self, frame: Frame) -> None:
        drawing = frame.drawing
        if drawing.shadow_maps.size and drawing.lamps.size:
            atlas = depth_attachment(self.lighting.atlas, cleared=True)
            casters = range(drawing.first_solid_batch)
            self._painter.paint(frame, casters, [], atlas, shadow_group=self.lighting.caster_group)

    def _draw_surfaces(self, frame: Frame) -> None:
        drawing = frame.drawing

        def prepare(encoder: wgpu.GPURenderPassEncoder, is_first: bool) -> None:
            if not frame.is_whole:
                encoder.set_scissor_rect(*frame.area)
                if is_first and (drawing.clear_color or drawing.clear_depth):
                    clears = drawing.clear_color, drawing.clear_depth
                    encoder.set_pipeline(self._pipelines.clear(*clears, frame.target))
                    encoder.draw(3)
            if drawing.lamps.size:
                encoder.set_bind_group(lib.BB_GROUP_LIGHTING, self.lighting.group)

        batches = range(drawing.first_solid_batch, drawing.batch_count)
        self._painter.paint(frame, batches, [frame.color], frame.depth, prepare=prepare)

    def _begin_frame(self, drawing: CData) -> Frame:
        canvas, area = drawing.target, area_of(drawing.area)
        whole = area == (0, 0, canvas.width, canvas.height)
        samples = ANTIALIAS_SAMPLES if drawing.antialias else 1
        color = self._color_attachment(drawing, samples, whole and drawing.clear_color)
        depths = self._attachment(canvas.width, canvas.height, DEPTH_FORMAT, samples)
        depth = depth_attachment(depths, cleared=whole and drawing.clear_depth)
        target = Target(SCREEN_FORMAT, samples, self.lighting.has_environment)
        return Frame(drawing, area, whole, target, color, depth)

    def _make_attachment(
        self, width: int, height: int, texture_format: str, samples: int
    ) -> wgpu.GPUTextureView:
        """Later passes can read it, unless it has several samples and the driver is OpenGL's."""
        usage = wgpu.TextureUsage.RENDER_ATTACHMENT
        if samples == 1 or not self._gpu.is_opengl:
            usage |= wgpu.TextureUsage.TEXTURE_BINDING
        return self._gpu.texture_view(width, height, texture_format, usage, samples)

    def _color_attachment(self, drawing: CData, samples: int, cleared: bool) -> Attachment:
        canvas, background = drawing.target, drawing.view.background
        side = self._screens.side(canvas) if cleared else self._screens.current_side(canvas)
        attachment = {
            "view": side,
            "load_op": "clear" if cleared else "load",
            "clear_value": (background.x, background.y, background.z, 1),
            "store_op": "store",
        }
        if samples > 1:
            fine = self._attachment(canvas.width, canvas.height, SCREEN_FORMAT, samples)
            if not cleared:
                self._blitter.lay_over(side, fine, (0, 0, canvas.width, canvas.height))
            attachment |= {"view": fine, "resolve_target": side}
        return attachment
