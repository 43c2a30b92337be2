"""Poses skins on the GPU; see include/blitz/skinning.h."""

from functools import lru_cache
from string import Template

import wgpu

from blitzrt.gpu.device import Gpu
from blitzrt.native import CData, ffi, lib
from blitzrt.renderer import shaders
from blitzrt.renderer.buffers import Buffer

ROW_SIZE = lib.BB_SKIN_JOB_ROW * ffi.sizeof("BBSkinJob")
# Posing and sending this many vertices takes about as long as starting the GPU on any.
FEW_VERTICES = 8192
LARGEST_BINDING = 1 << 30
ARENA_SLACK = 64 << 20


def share_skinning(gpu: Gpu, shares: CData) -> None:
    """Fill in a BBSkinningShares. OpenGL 3.3 has no compute shaders."""
    wanted = lib.bb_settings.gpu_skinning
    if gpu.is_opengl or wanted == 0 or (wanted < 0 and gpu.is_software):
        return
    room = min(gpu.device.limits["max-storage-buffer-binding-size"], LARGEST_BINDING)
    # An arena has two regions, each up to half as large again as what a pass draws.
    shares.gpu = (room - ARENA_SLACK) // (3 * ffi.sizeof("BBSkinVertex"))
    shares.processor = 0 if wanted == 1 else FEW_VERTICES


class Skinner:
    def __init__(self, gpu: Gpu, vertices: Buffer) -> None:
        self._gpu = gpu
        self._vertices = vertices
        self._jobs, self._joints, self._at_rest = (
            Buffer(gpu, wgpu.BufferUsage.STORAGE) for _ in range(3)
        )
        code = Template(shaders.source("skinning")).substitute(
            other_words=(ffi.sizeof("BBVertex") - ffi.offsetof("BBVertex", "color")) // 4,
            joint_count=lib.BB_JOINTS_PER_VERTEX,
        )
        self._pipeline = gpu.device.create_compute_pipeline(
            layout="auto", compute={"module": gpu.shader(code)}
        )
        self._group = lru_cache(1)(self._make_group)

    def _make_group(self, posed_size: int, *buffers: wgpu.GPUBuffer) -> wgpu.GPUBindGroup:
        resources = [{"buffer": buffer} for buffer in buffers]
        resources[-1]["size"] = posed_size
        return self._gpu.bind_group(self._pipeline.get_bind_group_layout(0), *resources)

    def upload(self, drawing: CData) -> None:
        self._jobs.replace(drawing.skin_jobs.data, drawing.skin_jobs.size)
        self._joints.replace(drawing.joints.data, drawing.joints.size)
        self._at_rest.update(drawing.skin_vertices)

    def pose(self, drawing: CData) -> None:
        buffers = self._jobs.raw, self._joints.raw, self._at_rest.raw, self._vertices.raw
        with self._gpu.commands() as commands:
            encoder = commands.begin_compute_pass()
            encoder.set_pipeline(self._pipeline)
            encoder.set_bind_group(0, self._group(drawing.posed_size, *buffers))
            encoder.dispatch_workgroups(lib.BB_SKIN_JOB_ROW, drawing.skin_jobs.size // ROW_SIZE)
            encoder.end()
