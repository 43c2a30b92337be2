"""The sound device, through miniaudio. Its thread calls the mixer with no Python between."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import miniaudio

from blitzrt.errors import BlitzError
from blitzrt.native import ffi, lib

PERIOD_MILLISECONDS = 12
STDERR = 2


@contextmanager
def without_stderr() -> Iterator[None]:
    """ALSA writes dozens of lines while it finds that there is no card."""
    saved = os.dup(STDERR)
    try:
        with Path(os.devnull).open("wb") as nowhere:
            os.dup2(nowhere.fileno(), STDERR)
        yield
    finally:
        os.dup2(saved, STDERR)
        os.close(saved)


class Device:
    """The default one, or else miniaudio's null device, which is silent but keeps time."""

    def __init__(self, *, silent: bool) -> None:
        config = miniaudio.lib.ma_device_config_init(miniaudio.lib.ma_device_type_playback)
        config.sampleRate = lib.BB_MIX_RATE
        config.periodSizeInMilliseconds = PERIOD_MILLISECONDS
        config.playback.format = miniaudio.lib.ma_format_f32
        config.playback.channels = 2
        config.dataCallback = miniaudio.ffi.cast(
            miniaudio.ffi.typeof(config.dataCallback), int(ffi.cast("uintptr_t", lib.bb_mix))
        )
        backends = [miniaudio.lib.ma_backend_null]
        if not silent:
            backends[:0] = [miniaudio.lib.ma_backend_pulseaudio, miniaudio.lib.ma_backend_alsa]
        self._device = miniaudio.ffi.new("ma_device *")
        with without_stderr():
            result = miniaudio.lib.ma_device_init_ex(
                backends,
                len(backends),
                miniaudio.ffi.NULL,
                miniaudio.ffi.addressof(config),
                self._device,
            )
        if result != miniaudio.lib.MA_SUCCESS:
            raise BlitzError(f"sound did not start (miniaudio's error {result})")
        miniaudio.lib.ma_device_start(self._device)

    @property
    def is_running(self) -> bool:
        return bool(miniaudio.lib.ma_device_is_started(self._device))

    def close(self) -> None:
        miniaudio.lib.ma_device_uninit(self._device)
