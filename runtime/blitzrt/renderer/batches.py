"""Lends wgpu's own C functions to the engine, which encodes the batches of a pass with them."""

import wgpu

from blitzrt.native import CData, ffi, lib
from blitzrt.renderer.backend import native_function

FUNCTIONS = {
    field: ffi.cast("void *", native_function(f"wgpuRenderPassEncoder{name}"))
    for field, name in [
        ("set_pipeline", "SetPipeline"),
        ("set_bind_group", "SetBindGroup"),
        ("draw", "MultiDrawIndexedIndirect"),
    ]
}


def card_material(pipeline: wgpu.GPURenderPipeline, bind_group: wgpu.GPUBindGroup) -> bytes:
    """Return a BBCardMaterial, which is good while these two live."""
    return bytes(
        ffi.buffer(ffi.new("BBCardMaterial *", [pipeline._internal, bind_group._internal]))
    )


def encode(
    render_pass: wgpu.GPURenderPassEncoder,
    drawing: CData,
    commands: wgpu.GPUBuffer,
    card_materials: bytes,
) -> None:
    """wgpu reports any mistake later, as the pass ends."""
    fields = {"render_pass": render_pass._internal, "commands": commands._internal, **FUNCTIONS}
    materials = ffi.from_buffer("BBCardMaterial[]", card_materials)
    lib.bb_encode_batches(drawing, ffi.new("BBEncoder *", fields), materials)
