"""Lends wgpu's own C functions to the engine, which encodes the batches of a pass with them."""

import wgpu

from blitzrt.gpu.wgpu_internals import native_function, native_handle
from blitzrt.native import CData, ffi, lib

FUNCTIONS = {
    field: ffi.cast("void *", native_function(f"wgpuRenderPassEncoder{name}"))
    for field, name in [
        ("set_pipeline", "SetPipeline"),
        ("set_bind_group", "SetBindGroup"),
        ("draw_indirect", "MultiDrawIndexedIndirect"),
        ("draw", "DrawIndexed"),
    ]
}
NO_MATERIAL = bytes(ffi.sizeof("BBGpuMaterial"))


def gpu_material(pipeline: wgpu.GPURenderPipeline, bind_group: wgpu.GPUBindGroup) -> bytes:
    """Return a BBGpuMaterial, which is good while these two live."""
    return bytes(
        ffi.buffer(ffi.new("BBGpuMaterial *", [native_handle(pipeline), native_handle(bind_group)]))
    )


def encode(
    render_pass: wgpu.GPURenderPassEncoder,
    drawing: CData,
    commands: wgpu.GPUBuffer | None,
    gpu_materials: bytes,
    first: int,
) -> int:
    """Do as bb_encode_batches does. wgpu reports any mistake later, as the pass ends."""
    fields = {"render_pass": native_handle(render_pass), **FUNCTIONS}
    if commands:
        fields["commands"] = native_handle(commands)
    materials = ffi.from_buffer("BBGpuMaterial[]", gpu_materials)
    return int(lib.bb_encode_batches(drawing, ffi.new("BBEncoder *", fields), materials, first))
