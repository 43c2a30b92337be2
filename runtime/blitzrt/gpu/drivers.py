"""Finds the graphics drivers of this computer, and the best one that works."""

import logging
import os
from collections.abc import Callable, Iterator
from functools import cache, cached_property
from typing import Any, NamedTuple, TypeVar

import wgpu

from blitzrt.errors import BlitzError
from blitzrt.gpu import wgpu_internals
from blitzrt.gpu.wgpu_internals import Display, Instance
from blitzrt.native import ffi, lib, note
from blitzrt.platform import system

T = TypeVar("T")

PresentInfo = dict[str, Any]
"""A window, as wgpu wants it described."""

ADAPTER_TYPES = ["DiscreteGPU", "IntegratedGPU"]
FEATURES = {"indirect-first-instance", "texture-compression-bc", "polygon-mode-line"}
"""Each is used where a driver has it."""
WINDOW_FORMATS = ("bgra8unorm", "rgba8unorm", "rgb10a2unorm")
"""None is sRGB, which would brighten every colour: Blitz draws unconverted."""
TRIAL_SHADER = """
@group(0) @binding(0) var picture: texture_2d<f32>;
@group(0) @binding(1) var filtering: sampler;
@vertex fn place() -> @builtin(position) vec4f { return vec4f(); }
@fragment fn paint() -> @location(0) vec4f { return textureSample(picture, filtering, vec2f()); }
"""


class Surface(NamedTuple):
    """A window, as one driver can show pictures in it."""

    context: wgpu.GPUCanvasContext
    format: str
    alpha_mode: str
    takes_copies: bool


class DriverError(Exception):
    """The text goes on from the driver's name."""


def attempt(work: Callable[[], T], failure: str) -> T:
    """Do something in which wgpu may abort. If it does, or raises an error, raise DriverError."""
    results: list[T] = []
    errors: list[BaseException] = []
    callback = ffi.callback(
        "void (*)(void)",
        lambda: results.append(work()),
        onerror=lambda _kind, error, _trace: errors.append(error),
    )
    with system.silenced_stderr():
        lib.bb_run_until_abort(callback)
    if errors and not isinstance(errors[0], wgpu.GPUError | RuntimeError):
        raise errors[0]
    if not results:
        raise DriverError(failure)
    return results[0]


def compile_a_shader(device: wgpu.GPUDevice) -> None:
    stage = {"module": device.create_shader_module(code=TRIAL_SHADER)}
    fragment = {**stage, "targets": [{"format": WINDOW_FORMATS[0]}]}
    device.create_render_pipeline(layout="auto", vertex=stage, fragment=fragment)


class Driver:
    """One GPU through one graphics API."""

    def __init__(self, api: str, instance: Instance, adapter: wgpu.GPUAdapter) -> None:
        self.api = api
        self.adapter = adapter
        self.name = f"{adapter.info['device']}, {api}"
        self.is_software: bool = adapter.info["adapter_type"] == "CPU"
        self.features: set[str] = FEATURES & adapter.features
        if api == "OpenGL":
            # There wgpu cannot read compressed textures back, and before 4.2 draws them black.
            self.features.discard("texture-compression-bc")
        self.failure: DriverError | None = None
        self._instance = instance

    @cached_property
    def device(self) -> wgpu.GPUDevice:
        info = self.adapter.info
        # Mesa's first software driver for Vulkan, as in Debian 11, crashes once it has to draw.
        if info["vendor"] == "llvmpipe" and info["description"].startswith("Mesa 20."):
            raise DriverError("is too old")
        return attempt(self._start, "does not start")

    def _start(self) -> wgpu.GPUDevice:
        device = self.adapter.request_device_sync(required_features=sorted(self.features))
        device.queue.submit([device.create_command_encoder().finish()])
        wgpu_internals.wait_for(device)
        if self.api == "Direct3D 12":  # whose shader compiler is no part of the driver
            compile_a_shader(device)
        return device

    def surface(self, window: PresentInfo) -> Surface:
        failure = "cannot show pictures in the window"
        surface = attempt(lambda: self._instance.surface(window), failure)
        offer = attempt(lambda: wgpu_internals.presentation(surface, self.adapter), failure)
        for window_format in WINDOW_FORMATS:
            if window_format in offer.formats:
                # Vulkan does not promise "opaque". Any other does too, since our alpha is always 1.
                alpha_mode = "opaque" if "opaque" in offer.alpha_modes else offer.alpha_modes[0]
                return Surface(surface, window_format, alpha_mode, offer.takes_copies)
        raise DriverError(failure)


@cache
def drivers_of(api: str, display: Display | None) -> list[Driver]:
    def search() -> list[Driver]:
        instance = Instance(system.GPU_BACKENDS[api], display)
        return [Driver(api, instance, adapter) for adapter in instance.adapters()]

    def rank(driver: Driver) -> int:
        kind = driver.adapter.info["adapter_type"]
        return ADAPTER_TYPES.index(kind) if kind in ADAPTER_TYPES else len(ADAPTER_TYPES)

    # Errors reach us as exceptions; the rest of wgpu's log means nothing to a player.
    wgpu.logger.setLevel(logging.CRITICAL)
    try:
        return sorted(attempt(search, "cannot be loaded"), key=rank)
    except DriverError:
        return []


def best_first(window: PresentInfo | None) -> Iterator[Driver]:
    """A GPU with a lesser API beats drawing in software. No API is loaded before its turn."""
    software = []
    for api in system.GPU_BACKENDS:
        display = None
        if window and "display" in window and api == "OpenGL":  # no other is tied to a display
            display = Display(window["platform"], window["display"])
        for driver in drivers_of(api, display):
            if driver.is_software:
                software.append(driver)
            else:
                yield driver
    yield from software


def first_that_works(window: PresentInfo | None, use: Callable[[Driver], T]) -> T:
    """Return what `use` makes of the best driver for which it raises no DriverError."""
    wanted = os.fsdecode(ffi.string(lib.bb_settings.driver)) if lib.bb_settings.driver else ""
    failures, news, others = [], [], []
    for driver in best_first(window):
        if wanted.lower() not in driver.name.lower():
            others.append(f'"{driver.name}"')
            continue
        if not driver.failure:
            try:
                result = use(driver)
            except DriverError as error:
                driver.failure = error
                news.append(f'"{driver.name}" {error}')
            else:
                if news:
                    note(f'{"; ".join(news)}, so "{driver.name}" is used')
                return result
        failures.append(f'"{driver.name}" {driver.failure}')
    if failures:
        raise BlitzError(f"no graphics driver works: {'; '.join(failures)}")
    if others:
        raise BlitzError(f'BLITZLLVM_DRIVER is "{wanted}", but the drivers are {", ".join(others)}')
    raise BlitzError(system.NO_GPU_DRIVER)


def choose(window: PresentInfo | None) -> Driver:
    """Return the best driver that starts, and that says it can present to the window if any."""

    def check(driver: Driver) -> Driver:
        if window:
            driver.surface(window)
        _ = driver.device
        return driver

    return first_that_works(window, check)
