"""Draws what one camera sees, which the C engine has sorted into batches, as a list of passes."""

from __future__ import annotations

from collections.abc import Callable
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING

import wgpu

from blitzrt.gpu.colors import to_linear
from blitzrt.gpu.device import Gpu
from blitzrt.gpu.wgpu_internals import RenderPass
from blitzrt.native import CData, ffi, lib
from blitzrt.renderer.blitter import Blitter
from blitzrt.renderer.effects import Effects
from blitzrt.renderer.filters import Filters
from blitzrt.renderer.frame import (
    DEPTH_FORMAT,
    DISTANCE_FORMAT,
    LIGHT_FORMAT,
    Attachment,
    Frame,
    Target,
)
from blitzrt.renderer.lighting import Lighting
from blitzrt.renderer.materials import Materials
from blitzrt.renderer.painter import Painter
from blitzrt.renderer.pipelines import Pipelines
from blitzrt.renderer.screens import Screens
from blitzrt.renderer.skinner import Skinner
from blitzrt.renderer.transfers import area_of

if TYPE_CHECKING:
    from blitzrt.renderer.bindings import TextureBindings
    from blitzrt.renderer.user_shaders import Shaders

ANTIALIAS_SAMPLES = 4
ATTACHMENTS_KEPT = 12


def depth_attachment(view: wgpu.GPUTextureView, *, cleared: bool) -> Attachment:
    return {"view": view, "depth_load_op": "clear" if cleared else "load", "depth_clear_value": 0.0}


def is_linear(drawing: CData) -> bool:
    return bool(drawing.effects and (drawing.effects.hdr or drawing.effects.bloom))


class Scene:
    def __init__(
        self,
        gpu: Gpu,
        get_bindings: Callable[[], TextureBindings],
        get_shaders: Callable[[], Shaders],
        screens: Screens,
        blitter: Blitter,
    ) -> None:
        self._gpu = gpu
        self._get_bindings = get_bindings
        self._get_shaders = get_shaders
        self._screens = screens
        self._blitter = blitter
        self._pipelines = Pipelines(gpu)
        materials = Materials(gpu, get_bindings, get_shaders, self._pipelines)
        self._painter = Painter(gpu, self._pipelines, materials)
        self._may_antialias = True
        self._attachment = lru_cache(ATTACHMENTS_KEPT)(self._make_attachment)
        self.lighting = Lighting(gpu, self._pipelines)
        self._passes: list[Callable[[Frame], None]] = [
            self._pose_skins,
            self._draw_shadow_maps,
            self._take_over_screen,
            self._draw_surfaces,
            self._draw_over_distances,
        ]
        self._on_new_size = ffi.callback("void (*)(void)", self._forget_pictures)
        lib.bb_on_mode_change(self._on_new_size)
        lib.bb_on_resize(self._on_new_size)

    def _forget_pictures(self) -> None:
        """Dragging a window's edge would otherwise fill video memory with dozens of sizes."""
        self._attachment.cache_clear()
        if "_effects" in vars(self):
            self._effects.forget_pictures()

    @cached_property
    def _effects(self) -> Effects:
        filters = Filters(self._gpu, self._pipelines.view_layout, lambda: self._painter.view_group)
        return Effects(self._gpu, filters, self._blitter, self._get_bindings, self._get_shaders)

    def draw(self, drawing: CData) -> None:
        """Draw a BBPass."""
        if is_linear(drawing):
            color = drawing.view.background
            drawing.view.background = [to_linear(level) for level in (color.x, color.y, color.z)]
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
        if drawing.effects and drawing.is_last:
            self._effects.finish(frame)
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

    def _take_over_screen(self, frame: Frame) -> None:
        if frame.target.is_linear and frame.drawing.is_first and not frame.drawing.clear_color:
            self._effects.take_over_screen(frame)

    def _draw_surfaces(self, frame: Frame) -> None:
        drawing = frame.drawing
        end = drawing.first_blended_batch if drawing.has_soft_materials else drawing.batch_count
        self._paint(frame, range(drawing.first_solid_batch, end), begins=True)

    def _draw_over_distances(self, frame: Frame) -> None:
        drawing = frame.drawing
        if frame.distances:
            self._effects.measure_distances(frame)
        if drawing.has_soft_materials:
            self._paint(
                frame, range(drawing.first_blended_batch, drawing.batch_count), begins=False
            )

    def _paint(self, frame: Frame, batches: range, *, begins: bool) -> None:
        drawing = frame.drawing

        def prepare(encoder: RenderPass, is_first: bool) -> None:
            if not frame.is_whole:
                encoder.set_scissor_rect(*frame.area)
                if begins and is_first and (drawing.clear_color or drawing.clear_depth):
                    clears = drawing.clear_color, drawing.clear_depth
                    encoder.set_pipeline(self._pipelines.clear(*clears, frame.target))
                    encoder.draw(3)
            if drawing.lamps.size:
                encoder.set_bind_group(lib.BB_GROUP_LIGHTING, self.lighting.group)

        self._painter.paint(frame, batches, [frame.color], frame.depth, prepare=prepare)

    def _begin_frame(self, drawing: CData) -> Frame:
        canvas, area = drawing.target, area_of(drawing.area)
        size = canvas.width, canvas.height
        whole = area == (0, 0, *size)
        cleared = whole and drawing.clear_color
        distances = self._distances_for(drawing)
        samples = ANTIALIAS_SAMPLES if drawing.antialias and self._may_antialias else 1
        screen = self._screens.side(canvas) if cleared else self._screens.current_side(canvas)
        picture = self._attachment(*size, LIGHT_FORMAT, 1) if is_linear(drawing) else screen
        target = Target(picture.texture.format, samples, self.lighting.has_environment)
        color = self._color_attachment(drawing, picture, target, cleared)
        depths = self._attachment(*size, DEPTH_FORMAT, samples)
        depth = depth_attachment(depths, cleared=whole and drawing.clear_depth)
        return Frame(drawing, area, whole, target, color, depth, screen, picture, distances)

    def _distances_for(self, drawing: CData) -> wgpu.GPUTextureView | None:
        effects = drawing.effects
        if not (drawing.has_soft_materials or (effects and self._effects.read_depth(effects))):
            return None
        # For good, or edges would flicker as soft things come and go.
        self._may_antialias = not self._gpu.is_opengl
        return self._attachment(drawing.target.width, drawing.target.height, DISTANCE_FORMAT, 1)

    def _make_attachment(
        self, width: int, height: int, texture_format: str, samples: int
    ) -> wgpu.GPUTextureView:
        """Later passes can read it, unless it has several samples and the driver is OpenGL's."""
        usage = wgpu.TextureUsage.RENDER_ATTACHMENT
        if samples == 1 or not self._gpu.is_opengl:
            usage |= wgpu.TextureUsage.TEXTURE_BINDING
        return self._gpu.texture_view(width, height, texture_format, usage, samples)

    def _color_attachment(
        self, drawing: CData, picture: wgpu.GPUTextureView, target: Target, cleared: bool
    ) -> Attachment:
        canvas, background = drawing.target, drawing.view.background
        attachment = {
            "view": picture,
            "load_op": "clear" if cleared else "load",
            "clear_value": (background.x, background.y, background.z, 1),
            "store_op": "store",
        }
        if target.samples > 1:
            fine = self._attachment(canvas.width, canvas.height, target.format, target.samples)
            if not (cleared or target.is_linear):
                self._blitter.lay_over(picture, fine, (0, 0, canvas.width, canvas.height))
            attachment |= {"view": fine, "resolve_target": picture}
        return attachment
