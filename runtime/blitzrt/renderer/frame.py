"""What the passes of one camera hand on to each other."""

from dataclasses import dataclass
from typing import Any, NamedTuple

import wgpu

from blitzrt.native import CData
from blitzrt.renderer.blitter import Area

DEPTH_FORMAT = "depth32float"
DISTANCE_FORMAT = "r32uint"  # the bits of floats, since OpenGL may not draw into those
LIGHT_FORMAT = "rgba16float"
DRAWN_AND_READ = wgpu.TextureUsage.RENDER_ATTACHMENT | wgpu.TextureUsage.TEXTURE_BINDING

Attachment = dict[str, Any]
"""As wgpu describes one. Its load operation becomes "load" once it has been drawn on."""


class Target(NamedTuple):
    """What a surface's pipeline depends on, besides its material."""

    format: str
    samples: int
    has_environment: bool = False

    @property
    def is_linear(self) -> bool:
        """Floats hold linear light without a limit, and bytes the colours of the screen."""
        return self.format.endswith("float")


@dataclass(slots=True)
class Frame:
    drawing: CData
    """The BBPass."""
    area: Area
    is_whole: bool
    """The area is all of the attachments."""
    target: Target
    color: Attachment
    depth: Attachment
    screen: wgpu.GPUTextureView
    picture: wgpu.GPUTextureView
    """Where `color` ends up: the screen, or else linear light of the same size."""
    distances: wgpu.GPUTextureView | None
    """From the camera to what is solid, if anything asks."""
