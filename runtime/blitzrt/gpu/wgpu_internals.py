"""All that we use of wgpu beyond its documented interface.

tests/dependencies/test_wgpu.py says what each function assumes.

Left to itself, wgpu has cffi parse its header in Python at every start, and then parse all of the
header's type names again for each type that it first uses: over a second in all, some of it in
the middle of play. Our build has done that parsing once.
"""

import importlib
import re
import zlib
from collections.abc import Sequence
from pathlib import Path
from types import ModuleType
from typing import Any, NamedTuple

import cffi
import wgpu

from blitznative import wgpu_ffi

HEADER = Path(wgpu.__file__).with_name("resources") / "combined_header.h"
PAST_A_LIMIT = re.compile(r".*(exceeds the limit|greater than the maximum).*")


class ParsedFFI:
    """Stands in for the cffi.FFI that wgpu would feed its header to."""

    def cdef(self, header: str) -> None:
        pass

    def set_source(self, name: str, source: None) -> None:
        pass

    def __getattr__(self, name: str) -> Any:
        value = getattr(wgpu_ffi.ffi, name)
        setattr(self, name, value)
        return value


def import_backend() -> ModuleType:
    parsing_ffi = cffi.FFI
    # Another release of wgpu than the one that blitzc was built with must parse for itself.
    if zlib.crc32(HEADER.read_bytes()) == wgpu_ffi.HEADER_CHECKSUM:
        vars(cffi)["FFI"] = ParsedFFI
    try:
        return importlib.import_module("wgpu.backends.wgpu_native._api")
    finally:
        vars(cffi)["FFI"] = parsing_ffi


api = import_backend()
helpers = importlib.import_module("wgpu.backends.wgpu_native._helpers")
mappings = importlib.import_module("wgpu.backends.wgpu_native._mappings")

NULL = api.ffi.NULL
NO_DEPTH_SLICE = api.lib.WGPU_DEPTH_SLICE_UNDEFINED
LOAD_OPS = {"load": api.lib.WGPULoadOp_Load, "clear": api.lib.WGPULoadOp_Clear}
STORE = api.lib.WGPUStoreOp_Store


class Display(NamedTuple):
    """A connection to the window system."""

    platform: str
    address: int


class Presentation(NamedTuple):
    """How an adapter can show pictures in a window."""

    formats: list[str]
    alpha_modes: list[str]
    takes_copies: bool


def render_pass_functions(**names: str) -> dict[str, Any]:
    """Return pointers to the C functions whose names end so, for the fields of a struct."""
    return {
        field: api.ffi.cast("void *", getattr(api.lib, f"wgpuRenderPassEncoder{name}"))
        for field, name in names.items()
    }


def native_handle(thing: "wgpu.GPUObjectBase | RenderPass") -> Any:
    return thing._internal


def wait_for(device: wgpu.GPUDevice) -> None:
    # The public way goes through a polling thread, which costs a quarter of a millisecond.
    device._poll_wait()


def write_buffer(
    queue: wgpu.GPUQueue, buffer: wgpu.GPUBuffer, offset: int, data: Any, size: int
) -> None:
    """`data` is a pointer."""
    api.libf.wgpuQueueWriteBuffer(queue._internal, buffer._internal, offset, data, size)


def new_encoder(device: wgpu.GPUDevice) -> wgpu.GPUCommandEncoder:
    raw = api.libf.wgpuDeviceCreateCommandEncoder(device._internal, NULL)
    encoder: wgpu.GPUCommandEncoder = api.GPUCommandEncoder("", raw, device)
    return encoder


def finish(encoder: wgpu.GPUCommandEncoder) -> Any:
    """Return what `submit` takes."""
    return api.libf.wgpuCommandEncoderFinish(encoder._internal, NULL)


def submit(queue: wgpu.GPUQueue, finished: Any) -> None:
    try:
        api.libf.wgpuQueueSubmit(queue._internal, 1, [finished])
    finally:
        api.lib.wgpuCommandBufferRelease(finished)


class RenderPass:
    """As wgpu's own, whose checks of every argument take longer than all else in a pass.

    Attachments are always stored. A mistake is reported at the end, or by `finish`.
    """

    def __init__(
        self,
        commands: wgpu.GPUCommandEncoder,
        colors: Sequence[dict[str, Any]],
        depth: dict[str, Any] | None = None,
    ) -> None:
        described = api.ffi.new("WGPURenderPassDescriptor *")
        c_colors = api.ffi.new("WGPURenderPassColorAttachment[]", len(colors))
        described.colorAttachments, described.colorAttachmentCount = c_colors, len(colors)
        for c_color, color in zip(c_colors, colors, strict=True):
            c_color.view, c_color.depthSlice = color["view"]._internal, NO_DEPTH_SLICE
            c_color.loadOp, c_color.storeOp = LOAD_OPS[color["load_op"]], STORE
            c_color.clearValue = color.get("clear_value", ())
            if "resolve_target" in color:
                c_color.resolveTarget = color["resolve_target"]._internal
        if depth:
            c_depth = api.ffi.new("WGPURenderPassDepthStencilAttachment *")
            described.depthStencilAttachment = c_depth
            c_depth.view, c_depth.depthStoreOp = depth["view"]._internal, STORE
            c_depth.depthLoadOp = LOAD_OPS[depth["depth_load_op"]]
            c_depth.depthClearValue = depth["depth_clear_value"]
        self._internal = api.lib.wgpuCommandEncoderBeginRenderPass(commands._internal, described)

    def set_pipeline(self, pipeline: wgpu.GPURenderPipeline) -> None:
        api.lib.wgpuRenderPassEncoderSetPipeline(self._internal, pipeline._internal)

    def set_bind_group(self, index: int, group: wgpu.GPUBindGroup) -> None:
        api.lib.wgpuRenderPassEncoderSetBindGroup(self._internal, index, group._internal, 0, NULL)

    def set_vertex_buffer(self, slot: int, buffer: wgpu.GPUBuffer) -> None:
        api.lib.wgpuRenderPassEncoderSetVertexBuffer(
            self._internal, slot, buffer._internal, 0, buffer.size
        )

    def set_index_buffer(self, buffer: wgpu.GPUBuffer) -> None:
        """Indices have 32 bits."""
        api.lib.wgpuRenderPassEncoderSetIndexBuffer(
            self._internal, buffer._internal, api.lib.WGPUIndexFormat_Uint32, 0, buffer.size
        )

    def set_viewport(self, x: int, y: int, width: int, height: int) -> None:
        api.lib.wgpuRenderPassEncoderSetViewport(self._internal, x, y, width, height, 0, 1)

    def set_scissor_rect(self, x: int, y: int, width: int, height: int) -> None:
        api.lib.wgpuRenderPassEncoderSetScissorRect(self._internal, x, y, width, height)

    def draw(self, vertex_count: int) -> None:
        api.lib.wgpuRenderPassEncoderDraw(self._internal, vertex_count, 1, 0, 0)

    def end(self) -> None:
        try:
            api.libf.wgpuRenderPassEncoderEnd(self._internal)
        finally:
            api.lib.wgpuRenderPassEncoderRelease(self._internal)


def is_out_of_memory(error: wgpu.GPUError) -> bool:
    """wgpu reports a driver's refusal as an error of validation."""
    return isinstance(error, wgpu.GPUOutOfMemoryError) or "Not enough memory" in str(error)


def limit_passed(error: wgpu.GPUError) -> str | None:
    """Return wgpu's words for it, if the error is a size past one of the device's limits."""
    match = PAST_A_LIMIT.search(error.message)
    return match[0].strip() if match else None


def set_vsync(surface: wgpu.GPUCanvasContext, waits: bool) -> None:
    """Takes effect when the surface is next configured."""
    surface._present_info = {**surface._present_info, "vsync": waits}


class TextureCopy(NamedTuple):
    """Whole rows of a level, from a place in a buffer."""

    offset: int
    pitch: int
    level: int
    top: int
    width: int
    height: int


class UploadBuffer:
    """wgpu's own way maps through a polling thread, and never shows memory that can be written."""

    def __init__(self, device: wgpu.GPUDevice, size: int) -> None:
        self.size = size
        self.is_writable = True
        self._device = device
        self._buffer = device.create_buffer(
            size=size, usage="MAP_WRITE|COPY_SRC", mapped_at_creation=True
        )
        self._callback = api.ffi.callback("WGPUBufferMapCallback", self._on_mapped)

    def _on_mapped(self, status: int, *_: object) -> None:
        self.is_writable = status == api.lib.WGPUMapAsyncStatus_Success

    def poll(self) -> bool:
        """Tell whether it is writable by now, without waiting."""
        if not self.is_writable:
            self._device._poll()
        return self.is_writable

    def memory(self) -> Any:
        """It lasts until `close`."""
        start = api.libf.wgpuBufferGetMappedRange(self._buffer._internal, 0, self.size)
        return api.ffi.buffer(start, self.size)

    def close(self) -> None:
        if self.is_writable:
            self.is_writable = False
            api.libf.wgpuBufferUnmap(self._buffer._internal)

    def destroy(self) -> None:
        self._buffer.destroy()

    def reopen(self) -> None:
        """It becomes writable once the GPU is done with it."""
        then = {"mode": api.lib.WGPUCallbackMode_AllowProcessEvents, "callback": self._callback}
        info = api.ffi.new("WGPUBufferMapCallbackInfo *", then)
        writing = wgpu.MapMode.WRITE
        api.libf.wgpuBufferMapAsync(self._buffer._internal, writing, 0, self.size, info[0])

    def copy_to(
        self, texture: wgpu.GPUTexture, copies: list[TextureCopy], commands: wgpu.GPUCommandEncoder
    ) -> None:
        source = api.ffi.new("WGPUTexelCopyBufferInfo *", {"buffer": self._buffer._internal})
        target = api.ffi.new("WGPUTexelCopyTextureInfo *", {"texture": texture._internal})
        target.aspect = api.lib.WGPUTextureAspect_All
        for offset, pitch, level, top, width, height in copies:
            source.layout = offset, pitch, height
            target.mipLevel, target.origin.y = level, top
            api.libf.wgpuCommandEncoderCopyBufferToTexture(
                commands._internal, source, target, [(width, height, 1)]
            )


class Instance:
    """One graphics API. wgpu's own single instance would load them all, and knows no display."""

    def __init__(self, backend: str, display: Display | None) -> None:
        extras = api.ffi.new("WGPUInstanceExtras *")
        extras.chain.sType = api.lib.WGPUSType_InstanceExtras
        extras.backends = mappings.native_flags[f"InstanceBackend.{backend}"]
        # The draw list checks its own indices, so indirect draws need no validation.
        extras.flags = mappings.native_flags["InstanceFlag.Empty"]
        if display:
            kind = {"x11": "Xlib", "wayland": "Wayland"}[display.platform]
            handle = extras.displayHandle
            handle.type = getattr(api.lib, f"WGPUNativeDisplayHandleType_{kind}")
            getattr(handle.data, kind.lower()).display = api.ffi.cast("void *", display.address)
        chain = api.ffi.cast("WGPUChainedStruct *", extras)
        self._raw = api.lib.wgpuCreateInstance(api.ffi.new("WGPUInstanceDescriptor *", [chain]))

    def _select(self) -> None:
        vars(helpers)["_the_instance"] = self._raw

    def adapters(self) -> list[wgpu.GPUAdapter]:
        self._select()
        return list(wgpu.gpu.enumerate_adapters_sync())

    def surface(self, present_info: dict[str, Any]) -> wgpu.GPUCanvasContext:
        self._select()
        return wgpu.gpu.get_canvas_context(present_info)


def presentation(surface: wgpu.GPUCanvasContext, adapter: wgpu.GPUAdapter) -> Presentation:
    """There are no formats if the adapter cannot present, which wgpu's own answer hides."""
    found = api.ffi.new("WGPUSurfaceCapabilities *")
    api.lib.wgpuSurfaceGetCapabilities(surface._surface_id, adapter._internal, found)
    names = mappings.enum_int2str["TextureFormat"]
    formats = [names.get(found.formats[index], "") for index in range(found.formatCount)]
    names = mappings.enum_int2str["CompositeAlphaMode"]
    alpha_modes = [names[found.alphaModes[index]].lower() for index in range(found.alphaModeCount)]
    takes_copies = bool(found.usages & wgpu.TextureUsage.COPY_DST)
    api.lib.wgpuSurfaceCapabilitiesFreeMembers(found[0])
    return Presentation(formats, alpha_modes, takes_copies)
