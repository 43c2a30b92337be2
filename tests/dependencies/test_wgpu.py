"""What blitzrt.gpu.wgpu_internals assumes of wgpu.

What takes a window or a failing driver is in tests/devices: that a surface without formats means
an adapter that cannot present, that vsync follows `set_vsync`, and the words for refused memory.
"""

import subprocess
import sys

import cffi
import pytest
import wgpu

from blitzrt.gpu import wgpu_internals as internals
from blitzrt.platform import system


@pytest.fixture(scope="module")
def device():
    best = next(iter(system.GPU_BACKENDS.values()))
    return internals.Instance(best, None).adapters()[0].request_device_sync()


def in_a_new_process(code):
    start = "import sys; from blitzrt.gpu import wgpu_internals as internals; "
    return subprocess.check_output([sys.executable, "-c", start + code], text=True).split()


def test_the_backend_takes_our_parsed_header_and_leaves_cffi_as_it_was():
    assert in_a_new_process("print('pycparser' in sys.modules)") == ["False"]
    assert cffi.FFI is not internals.ParsedFFI


def test_adapters_come_from_the_instance_that_was_asked():
    code = """print(*(
        {adapter.info["backend_type"] for adapter in internals.Instance(name, None).adapters()}
        for name in ("Vulkan", "GL", "Vulkan")
    ))"""
    assert in_a_new_process(code) == ["{'Vulkan'}", "{'OpenGL'}", "{'Vulkan'}"]


def test_an_objects_handle_suits_the_c_functions(device):
    buffer = device.create_buffer(size=1236, usage="VERTEX")
    assert internals.api.lib.wgpuBufferGetSize(internals.native_handle(buffer)) == 1236


def test_waiting_ends_when_all_that_was_submitted_is_done(device):
    buffer = device.create_buffer(size=32 << 20, usage="COPY_DST")
    encoder = device.create_command_encoder()
    encoder.clear_buffer(buffer)
    device.queue.submit([encoder.finish()])
    internals.wait_for(device)
    poll, null = internals.api.lib.wgpuDevicePoll, internals.api.ffi.NULL
    queue_is_empty = poll(internals.native_handle(device), False, null)
    assert queue_is_empty


def test_an_upload_buffer_fills_a_texture_and_is_writable_again_after_a_wait(device):
    texture = device.create_texture(size=(2, 2, 1), format="r8unorm", usage="COPY_SRC|COPY_DST")
    buffer = internals.UploadBuffer(device, 1024)
    for top, row in enumerate((b"ab", b"cd")):
        assert buffer.poll()
        buffer.memory()[512:514] = row
        buffer.close()
        encoder = device.create_command_encoder()
        buffer.copy_to(texture, [internals.TextureCopy(512, 256, 0, top, 2, 1)], encoder)
        device.queue.submit([encoder.finish()])
        buffer.reopen()
        internals.wait_for(device)
    assert (
        device.queue.read_texture({"texture": texture}, {"bytes_per_row": 2}, (2, 2, 1)) == b"abcd"
    )


def test_our_own_pass_clears_and_its_mistakes_are_raised(device):
    usage = "RENDER_ATTACHMENT|COPY_SRC"
    texture = device.create_texture(size=(1, 1, 1), format="rgba8unorm", usage=usage)
    colors = [{"view": texture.create_view(), "load_op": "clear", "clear_value": (1, 0, 1, 0)}]

    def submit(draws):
        commands = internals.new_encoder(device)
        render_pass = internals.RenderPass(commands, colors)
        if draws:
            render_pass.draw(3)
        render_pass.end()
        internals.submit(device.queue, internals.finish(commands))

    submit(draws=False)
    read = device.queue.read_texture({"texture": texture}, {"bytes_per_row": 4}, (1, 1, 1))
    assert list(read) == [255, 0, 255, 0]
    with pytest.raises(wgpu.GPUError, match="pipeline"):
        submit(draws=True)


def test_a_size_past_a_limit_is_told_by_its_words(device):
    with pytest.raises(wgpu.GPUError) as buffer:
        device.create_buffer(size=device.limits["max-buffer-size"] + 4, usage="VERTEX")
    with pytest.raises(wgpu.GPUError) as texture:
        device.create_texture(size=(1 << 20, 1, 1), format="r8unorm", usage="COPY_DST")
    with pytest.raises(wgpu.GPUError) as misuse:
        device.create_texture(size=(0, 1, 1), format="r8unorm", usage="COPY_DST")
    assert "Buffer size" in internals.limit_passed(buffer.value)
    assert "1048576" in internals.limit_passed(texture.value)
    assert internals.limit_passed(misuse.value) is None
    assert not internals.is_out_of_memory(misuse.value)
