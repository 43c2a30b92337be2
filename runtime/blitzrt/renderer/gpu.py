"""Opens the graphics device."""

import logging
import os
from collections.abc import Iterator
from contextlib import contextmanager

import wgpu
from wgpu.backends.wgpu_native.extras import set_instance_extras

from blitzrt.errors import BlitzError

REQUIRED_FEATURES = {"indirect-first-instance"}
OPTIONAL_FEATURES = {"texture-compression-bc", "polygon-mode-line"}

NO_DRIVER = (
    "no Vulkan driver was found. Install libvulkan1 and the driver of your graphics card; "
    "on Debian or Ubuntu, mesa-vulkan-drivers covers most cards and also draws without one"
)


@contextmanager
def quiet_driver_search() -> Iterator[None]:
    """Mesa looks for Wayland, whose library complains on stderr if this variable is unset."""
    if "XDG_RUNTIME_DIR" in os.environ:
        yield
        return
    os.environ["XDG_RUNTIME_DIR"] = "/nonexistent"
    try:
        yield
    finally:
        del os.environ["XDG_RUNTIME_DIR"]


class Gpu:
    def __init__(self) -> None:
        # Errors reach us as exceptions; the rest of wgpu's log means nothing to a player.
        wgpu.logger.setLevel(logging.CRITICAL)
        with quiet_driver_search():
            # No flags: the draw list checks its own indices, so indirect draws need no validation.
            set_instance_extras(backends=["Vulkan"], flags=["Empty"])
            try:
                self.adapter = wgpu.gpu.request_adapter_sync(power_preference="high-performance")
            except RuntimeError as error:
                raise BlitzError(NO_DRIVER) from error
        if missing := REQUIRED_FEATURES - self.adapter.features:
            raise BlitzError(f"{self.adapter.info['device']} lacks {', '.join(sorted(missing))}")
        self.features = REQUIRED_FEATURES | (OPTIONAL_FEATURES & self.adapter.features)
        self.device = self.adapter.request_device_sync(required_features=sorted(self.features))
        self.queue = self.device.queue
