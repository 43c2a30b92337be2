"""What blitzrt.audio.device assumes of miniaudio, and formats.audio.recording of soundfile."""

import io
import threading

import miniaudio
import numpy as np
import soundfile

from blitzrt.formats.audio.recording import ForwardFile
from blitzrt.platform import system


def test_miniaudios_c_interface_names_our_backends():
    assert all(hasattr(miniaudio.lib, f"ma_backend_{name}") for name in system.SOUND_BACKENDS)


def test_a_device_of_miniaudios_c_interface_calls_a_plain_c_function():
    ffi, lib, called = miniaudio.ffi, miniaudio.lib, threading.Event()

    @ffi.callback("void (*)(ma_device *, void *, void *, unsigned)")  # as bb_mix is
    def mix(_device, output, _input, frame_count):
        if output and frame_count:
            called.set()

    config, device = lib.ma_device_config_init(lib.ma_device_type_playback), ffi.new("ma_device *")
    config.dataCallback = mix
    opened = lib.ma_device_init_ex(
        [lib.ma_backend_null], 1, ffi.NULL, ffi.addressof(config), device
    )
    assert opened == lib.MA_SUCCESS
    try:
        lib.ma_device_start(device)
        assert called.wait(60)
    finally:
        lib.ma_device_uninit(device)


def test_soundfile_reads_on_without_seeking_if_the_file_says_that_it_cannot():
    file = io.BytesIO()
    soundfile.write(file, np.arange(6, dtype=np.int16), 8000, format="WAV")
    with ForwardFile(io.BytesIO(file.getvalue())) as sound:
        sound.seek = None
        assert [list(sound.read(3, "int16")) for _ in range(2)] == [[0, 1, 2], [3, 4, 5]]
