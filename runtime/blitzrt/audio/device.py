"""The sound device, through miniaudio. Its thread calls the mixer with no Python between."""

import threading
import time

import miniaudio

from blitzrt.errors import BlitzError
from blitzrt.native import ffi, lib
from blitzrt.platform import system

PERIOD_MILLISECONDS = 12
PATIENCE_SECONDS = 3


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
        names = ["null"] if silent else [*system.SOUND_BACKENDS, "null"]
        backends = [getattr(miniaudio.lib, f"ma_backend_{name}") for name in names]
        self._device = miniaudio.ffi.new("ma_device *")
        with system.quiet_sound_search():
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
        self._mixed, self._stalled_at = 0, time.monotonic() + PATIENCE_SECONDS

    def stand_in_if_stalled(self) -> None:
        """Let sound go by unheard for as long as the device has stopped asking for it.

        A device may be unplugged or its server may die while a program waits for a sound to end.
        """
        now = time.monotonic()
        if lib.bb_mixed_frames() != self._mixed:
            self._stalled_at = now + PATIENCE_SECONDS
        elif (frames := int(min(now - self._stalled_at, 1) * lib.BB_MIX_RATE)) > 0:
            lib.bb_mix(ffi.NULL, ffi.new("float[]", 2 * frames), ffi.NULL, frames)
            self._stalled_at = now
        self._mixed = lib.bb_mixed_frames()

    def close(self) -> None:
        # This would wait for ever for a device that has stalled.
        closing = threading.Thread(
            target=miniaudio.lib.ma_device_uninit, args=[self._device], daemon=True
        )
        closing.start()
        closing.join(timeout=1)
