"""The graphics device, and the few things that every part of the renderer asks of it."""

import logging
import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any

import wgpu

from blitzrt.errors import BlitzError
from blitzrt.platform import system
from blitzrt.profiling import waiting_for_card
from blitzrt.renderer.backend import extras

PIXEL_FORMAT = "rgba8unorm"  # of a BBPixel
SCREEN_FORMAT = "bgra8unorm"  # as windows have it, so that showing a screen can be a plain copy
# Without a limit, a program that never waits for the card would queue work until memory ran out.
SUBMISSIONS_AHEAD = 64

REQUIRED_FEATURES = {"indirect-first-instance"}
OPTIONAL_FEATURES = {"texture-compression-bc", "polygon-mode-line"}

PAST_A_LIMIT = re.compile(r".*(exceeds the limit|greater than the maximum).*")


def is_out_of_memory(error: BaseException) -> bool:
    """wgpu reports a driver's refusal as an error of validation."""
    return isinstance(error, wgpu.GPUOutOfMemoryError) or "Not enough memory" in str(error)


class Gpu:
    def __init__(self) -> None:
        # Errors reach us as exceptions; the rest of wgpu's log means nothing to a player.
        wgpu.logger.setLevel(logging.CRITICAL)
        with system.quiet_driver_search():
            # No flags: the draw list checks its own indices, so indirect draws need no validation.
            extras.set_instance_extras(backends=system.GPU_BACKENDS, flags=["Empty"])
            try:
                self.adapter = wgpu.gpu.request_adapter_sync(power_preference="high-performance")
            except RuntimeError as error:
                raise BlitzError(system.NO_GPU_DRIVER) from error
        if missing := REQUIRED_FEATURES - self.adapter.features:
            raise BlitzError(f"{self.adapter.info['device']} lacks {', '.join(sorted(missing))}")
        self.features = REQUIRED_FEATURES | (OPTIONAL_FEATURES & self.adapter.features)
        self.device = self.adapter.request_device_sync(required_features=sorted(self.features))
        self.queue = self.device.queue
        self.shader = cache(self._make_shader)
        self._encoder: wgpu.GPUCommandEncoder | None = None
        self._submissions_left = SUBMISSIONS_AHEAD

    def explain(self, error: BaseException) -> str | None:
        """Put an error in words if it is the card's doing, and not a fault of ours."""
        if not isinstance(error, wgpu.GPUError):
            return None
        if is_out_of_memory(error):
            return "out of video memory"
        if past_limit := PAST_A_LIMIT.search(error.message):
            return f"too large for {self.adapter.info['device']}: {past_limit[0].strip()}"
        return None

    def _make_shader(self, code: str) -> wgpu.GPUShaderModule:
        return self.device.create_shader_module(code=code)

    def picture(
        self, width: int, height: int, texture_format: str, usage: int, samples: int = 1
    ) -> wgpu.GPUTextureView:
        return self.device.create_texture(
            size=(width, height, 1), format=texture_format, usage=usage, sample_count=samples
        ).create_view()

    def bind_group(self, layout: wgpu.GPUBindGroupLayout, *resources: Any) -> wgpu.GPUBindGroup:
        entries = [{"binding": at, "resource": resource} for at, resource in enumerate(resources)]
        return self.device.create_bind_group(layout=layout, entries=entries)

    @contextmanager
    def commands(self) -> Iterator[wgpu.GPUCommandEncoder]:
        """Submit what the block encodes, together with that of any such block inside it."""
        if self._encoder:
            yield self._encoder
            return
        self._encoder = encoder = self.device.create_command_encoder()
        try:
            yield encoder
        finally:
            self._encoder = None
        finished = encoder.finish()
        if self._submissions_left == 0:
            self.wait()
        self._submissions_left -= 1
        with waiting_for_card():
            self.queue.submit([finished])

    def end_frame(self) -> None:
        """Let the card work on this frame while the program prepares the next, but no further."""
        self._submissions_left = 0

    def wait(self) -> None:
        # The public way goes through a polling thread, which costs a quarter of a millisecond.
        with waiting_for_card():
            self.device._poll_wait()
        self._submissions_left = SUBMISSIONS_AHEAD
