"""The sound device, through miniaudio. Its thread calls the mixer with no Python between."""

import threading
import time
from typing import NamedTuple

import miniaudio

from blitzrt.errors import BlitzError
from blitzrt.native import CData, ffi, lib
from blitzrt.platform import system

PERIOD_MILLISECONDS = 12
PERIODS = 3  # which miniaudio keeps ready
PATIENCE_SECONDS = 3
RETRY_SECONDS = 1
NOWHERE = "null"  # the backend that is silent, but keeps time


class Stream(NamedTuple):
    backend: str
    raw: CData

    def close(self) -> None:
        # This would wait for ever for a device that has stalled.
        closing = threading.Thread(
            target=miniaudio.lib.ma_device_uninit, args=[self.raw], daemon=True
        )
        closing.start()
        closing.join(timeout=1)


def open_stream(backend: str) -> Stream | None:
    config = miniaudio.lib.ma_device_config_init(miniaudio.lib.ma_device_type_playback)
    config.sampleRate = lib.BB_MIX_RATE
    config.periodSizeInMilliseconds = PERIOD_MILLISECONDS
    if backend == "pulseaudio":
        # There miniaudio keeps only one period ready, which runs out on a busy machine. So that
        # one is longer, and the server asks for it in parts.
        config.periodSizeInMilliseconds *= PERIODS
        config.noFixedSizedCallback = True
    config.playback.format = miniaudio.lib.ma_format_f32
    config.playback.channels = 2
    config.dataCallback = miniaudio.ffi.cast(
        miniaudio.ffi.typeof(config.dataCallback), int(ffi.cast("uintptr_t", lib.bb_mix))
    )
    raw = miniaudio.ffi.new("ma_device *")
    backends = [getattr(miniaudio.lib, f"ma_backend_{backend}")]
    result = miniaudio.lib.ma_device_init_ex(
        backends, 1, miniaudio.ffi.NULL, miniaudio.ffi.addressof(config), raw
    )
    return Stream(backend, raw) if result == miniaudio.lib.MA_SUCCESS else None


class Device:
    """The default one, or else a silent one until there is a sound server."""

    def __init__(self, *, silent: bool) -> None:
        backends = [NOWHERE] if silent else [*system.SOUND_BACKENDS, NOWHERE]
        with system.silenced_stderr():
            stream = next(filter(None, map(open_stream, backends)), None)
        if not stream:
            raise BlitzError("sound did not start")
        self._closing = threading.Event()
        self._mixed = 0
        self._start(stream)
        # On a thread of its own, because a server may take long to answer.
        self._seeker = threading.Thread(target=self._seek_server, name="sound server", daemon=True)
        if not silent and stream.backend in (system.SOUND_SERVER, NOWHERE):
            self._seeker.start()

    def _start(self, stream: Stream) -> None:
        self._stream = stream
        self._is_stalled = False
        self._stalled_at = time.monotonic() + PATIENCE_SECONDS
        miniaudio.lib.ma_device_start(stream.raw)

    def _seek_server(self) -> None:
        """No other backend is tried again: it would take the device from a restarting server."""
        while not self._closing.wait(RETRY_SECONDS):
            is_unheard = self._is_stalled or self._stream.backend == NOWHERE
            if is_unheard and (stream := open_stream(system.SOUND_SERVER)):
                self._stream.close()
                self._start(stream)

    def stand_in_if_stalled(self) -> None:
        """Let sound go by unheard for as long as the device has stopped asking for it.

        A device may be unplugged or its server may die while a program waits for a sound to end.
        """
        now = time.monotonic()
        if lib.bb_mixed_frames() != self._mixed:
            self._is_stalled, self._stalled_at = False, now + PATIENCE_SECONDS
        elif (frames := int(min(now - self._stalled_at, 1) * lib.BB_MIX_RATE)) > 0:
            lib.bb_mix(ffi.NULL, ffi.new("float[]", 2 * frames), ffi.NULL, frames)
            self._is_stalled, self._stalled_at = True, now
        self._mixed = lib.bb_mixed_frames()

    def close(self) -> None:
        self._closing.set()
        if self._seeker.is_alive():
            self._seeker.join(timeout=2)
        self._stream.close()
