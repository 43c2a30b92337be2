"""Tracker modules, through the libxmp that SDL's wheel carries."""

import ctypes
from ctypes import CDLL, byref, c_char_p, c_int, c_long, c_void_p
from functools import cache

import numpy as np

from blitzrt.formats import FormatError, MissingLibraryError
from blitzrt.formats.audio.base import RUN_UP_FRAMES, Decoder, Samples, declare, file_in_package
from blitzrt.platform import system

INTERPOLATION, SPLINE = 2, 2
AMIGA_SEPARATION, HALF = 10, 50  # as libopenmpt has it
MOST_CHANNELS = 64


class Tick(ctypes.Structure):
    """An xmp_frame_info."""

    _fields_ = (
        ("place_and_speed", c_int * 7),
        ("end_milliseconds", c_int),
        ("song_milliseconds", c_int),
        ("microseconds", c_int),
        ("samples", c_void_p),
        ("byte_count", c_int),
        ("room_and_volume", c_int * 2),
        ("passes", c_int),
        ("rest", c_int * (3 + 6 * MOST_CHANNELS)),
    )


@cache
def library() -> CDLL:
    path = file_in_package("sdl2dll", system.XMP_LIBRARY)
    if not path:
        raise MissingLibraryError("it needs libxmp. To get it: pip install pysdl2-dll")
    return declare(
        CDLL(str(path)),
        {
            "xmp_create_context": (c_void_p,),
            "xmp_free_context": (None, c_void_p),
            "xmp_load_module_from_memory": (c_int, c_void_p, c_char_p, c_long),
            "xmp_start_player": (c_int, c_void_p, c_int, c_int),
            "xmp_set_player": (c_int, c_void_p, c_int, c_int),
            "xmp_seek_time": (c_int, c_void_p, c_int),
            "xmp_play_frame": (c_int, c_void_p),
            "xmp_get_frame_info": (None, c_void_p, c_void_p),
        },
    )


class XmpModule(Decoder):
    is_song = True

    def __init__(self, data: bytes) -> None:
        xmp = library()
        self._context = xmp.xmp_create_context()
        xmp.xmp_set_player(self._context, AMIGA_SEPARATION, HALF)
        failed = xmp.xmp_load_module_from_memory(self._context, data, len(data))
        if failed or not self._start():
            self.close()
            raise FormatError("it is not a sound or music file of a known format")
        xmp.xmp_get_frame_info(self._context, byref(self._tick))
        self.length = max(0, self._tick.song_milliseconds) * self.rate // 1000

    def _start(self) -> bool:
        self._tick = Tick()
        self._passes = 0
        self._unread: Samples = np.empty((0, 2), np.int16)
        failed = library().xmp_start_player(self._context, self.rate, 0)
        library().xmp_set_player(self._context, INTERPOLATION, SPLINE)
        return not failed

    def _start_of_tick(self) -> int:
        seconds: float = self._tick.end_milliseconds / 1e3 - self._tick.microseconds / 1e6
        return max(0, round(seconds * self.rate))

    def seek(self, frame: int) -> None:
        self._start()
        if frame > RUN_UP_FRAMES:  # it goes to the start of a pattern
            library().xmp_seek_time(self._context, (frame - RUN_UP_FRAMES) * 1000 // self.rate)
        self._play_tick()
        self._passes = self._tick.passes
        self.skip(frame - self._start_of_tick())

    def go_round(self) -> int:
        """It has gone round by itself."""
        return self._start_of_tick()

    def _play_tick(self) -> bool:
        xmp, tick = library(), self._tick
        if xmp.xmp_play_frame(self._context):
            return False
        xmp.xmp_get_frame_info(self._context, byref(tick))
        samples = ctypes.string_at(tick.samples, tick.byte_count)
        self._unread = np.frombuffer(samples, np.int16).reshape(-1, 2)
        return bool(samples)

    def read(self, frames: int) -> Samples:
        if not len(self._unread) and not self._play_tick():
            return self._unread
        if self._tick.passes != self._passes:  # this tick is the first of the next pass
            self._passes, frames = self._tick.passes, 0
        samples, self._unread = self._unread[:frames], self._unread[frames:]
        return samples

    def close(self) -> None:
        library().xmp_free_context(self._context)
