"""The window, the X server or the graphics device goes while pictures are being saved."""

import subprocess
from pathlib import Path

import pytest
from Xlib.display import Display

from endings.support import assert_nothing_is_lost, await_ready


@pytest.fixture(scope="module")
def failing_vulkan(tmp_path_factory):
    """The folder of a Vulkan loader that loses its device on demand."""
    folder = tmp_path_factory.mktemp("vulkan")
    real = subprocess.check_output(["gcc", "-print-file-name=libvulkan.so.1"], text=True).strip()
    source = Path(__file__).with_name("failing_vulkan.c")
    options = ["-shared", "-fPIC", f'-DREAL_LOADER="{real}"', "-o", folder / "libvulkan.so.1"]
    subprocess.run(["gcc", source, *options], check=True)
    return folder


@pytest.mark.parametrize(
    "failing", ["vkQueueSubmit", "vkWaitSemaphores", "vkAcquireNextImageKHR", "vkQueuePresentKHR"]
)
def test_a_lost_device(start, tmp_path, display, failing_vulkan, failing):
    variables = {"LD_LIBRARY_PATH": failing_vulkan, "FAILING": failing, "RUST_BACKTRACE": "0"}
    with start(
        "flipping", DISPLAY=display, BLITZLLVM_SCREENSHOT="shot.png", **variables
    ) as process:
        await_ready(process)
        (tmp_path / "lose").touch()
        _, errors = process.communicate(timeout=60)
    assert process.returncode == 1, errors
    assert errors.endswith("error: the graphics device or the display was lost\n")
    assert "Traceback" not in errors
    assert_nothing_is_lost(tmp_path, saves=4)


def test_a_device_that_is_lost_while_pixels_are_read(start, tmp_path, failing_vulkan):
    """wgpu would wait for them on a thread of its own, where an abort cannot be explained."""
    variables = {"LD_LIBRARY_PATH": failing_vulkan, "FAILING": "vkWaitSemaphores"}
    with start("reading-back", RUST_BACKTRACE="0", **variables) as process:
        printed, errors = process.communicate(timeout=60)
    assert printed == ""
    assert process.returncode == 1, errors
    assert errors.endswith("error: the graphics device or the display was lost\n")
    assert_nothing_is_lost(tmp_path)


@pytest.mark.parametrize("deed", ["destroy", "kill_client"])
def test_a_window_that_is_taken_away(start, tmp_path, display, deed):
    connection = Display(display)
    with start("flipping", DISPLAY=display, RUST_BACKTRACE="0") as process:
        await_ready(process)
        windows = connection.screen().root.query_tree().children
        getattr(next(window for window in windows if window.get_wm_name() == "Ending"), deed)()
        connection.sync()
        _, errors = process.communicate(timeout=60)
    connection.close()
    assert process.returncode == 1, errors
    assert "Traceback" not in errors and "fault" not in errors and "Memory" not in errors
    assert_nothing_is_lost(tmp_path, saves=4)
