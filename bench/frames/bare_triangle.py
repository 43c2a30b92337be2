"""The least that wgpu takes to draw a triangle. Prints the red of the middle pixel."""

import wgpu

SHADER = """
@vertex
fn place(@builtin(vertex_index) corner: u32) -> @builtin(position) vec4f {
    return vec4f(f32(corner) - 1.0, f32(corner & 1u) * 2.0 - 1.0, 0.0, 1.0);
}

@fragment
fn shade() -> @location(0) vec4f {
    return vec4f(1.0);
}
"""

device = wgpu.gpu.request_adapter_sync(power_preference="high-performance").request_device_sync()
module = device.create_shader_module(code=SHADER)
pipeline = device.create_render_pipeline(
    layout="auto",
    vertex={"module": module},
    fragment={"module": module, "targets": [{"format": "rgba8unorm"}]},
)
target = device.create_texture(
    size=(640, 480, 1),
    format="rgba8unorm",
    usage=wgpu.TextureUsage.RENDER_ATTACHMENT | wgpu.TextureUsage.COPY_SRC,
)
commands = device.create_command_encoder()
encoder = commands.begin_render_pass(
    color_attachments=[{"view": target.create_view(), "load_op": "clear", "store_op": "store"}]
)
encoder.set_pipeline(pipeline)
encoder.draw(3)
encoder.end()
device.queue.submit([commands.finish()])
middle = {"texture": target, "origin": (320, 240, 0)}
print(device.queue.read_texture(middle, {"bytes_per_row": 4}, (1, 1, 1))[0])
