"""MOD, S3M, XM, IT and other tracker modules, through libopenmpt."""

from ctypes import CDLL, c_char_p, c_double, c_int, c_int32, c_size_t, c_void_p
from functools import cache

import numpy as np

from blitzrt.formats import FormatError
from blitzrt.formats.audio.base import (
    LONGEST_SONG_SECONDS,
    RUN_UP_FRAMES,
    Decoder,
    Samples,
    open_library,
)


@cache
def library() -> CDLL:
    return open_library(
        "openmpt",
        {
            "openmpt_module_create_from_memory2": (c_void_p, c_char_p, c_size_t, *[c_void_p] * 7),
            "openmpt_module_ctl_set_text": (c_int, c_void_p, c_char_p, c_char_p),
            "openmpt_module_ctl_set_boolean": (c_int, c_void_p, c_char_p, c_int),
            "openmpt_module_read_interleaved_stereo": (
                c_size_t,
                c_void_p,
                c_int32,
                c_size_t,
                c_void_p,
            ),
            "openmpt_module_get_duration_seconds": (c_double, c_void_p),
            "openmpt_module_get_current_order": (c_int32, c_void_p),
            "openmpt_module_get_current_row": (c_int32, c_void_p),
            "openmpt_module_set_position_seconds": (c_double, c_void_p, c_double),
            "openmpt_module_set_position_order_row": (c_double, c_void_p, c_int32, c_int32),
            "openmpt_module_destroy": (None, c_void_p),
        },
    )


def load(data: bytes) -> int:
    openmpt = library()
    module: int = openmpt.openmpt_module_create_from_memory2(
        data, len(data), openmpt.openmpt_log_func_silent, *[None] * 6
    )
    if not module:
        raise FormatError("it is not a sound or music file of a known format")
    return module


class Module(Decoder):
    is_song = True

    def __init__(self, data: bytes) -> None:
        openmpt = library()
        self._data, self._module = data, load(data)
        openmpt.openmpt_module_ctl_set_text(self._module, b"play.at_end", b"continue")
        openmpt.openmpt_module_ctl_set_boolean(self._module, b"seek.sync_samples", True)
        seconds = openmpt.openmpt_module_get_duration_seconds(self._module)
        self.length = round(min(seconds, LONGEST_SONG_SECONDS) * self.rate)
        self._loop_start: int | None = None

    def seek(self, frame: int) -> None:
        seconds = max(0, frame - RUN_UP_FRAMES) / self.rate
        reached = library().openmpt_module_set_position_seconds(self._module, seconds)
        self.skip(frame - round(reached * self.rate))

    def go_round(self) -> int:
        """It has gone round by itself. Only a seek tells a row's time, so a copy makes one."""
        if self._loop_start is None:
            openmpt = library()
            order = openmpt.openmpt_module_get_current_order(self._module)
            row = openmpt.openmpt_module_get_current_row(self._module)
            copy = load(self._data)
            seconds = openmpt.openmpt_module_set_position_order_row(copy, order, row)
            openmpt.openmpt_module_destroy(copy)
            self._loop_start = round(min(seconds, LONGEST_SONG_SECONDS) * self.rate)
        return self._loop_start

    def read(self, frames: int) -> Samples:
        samples = np.empty((frames, 2), np.int16)
        count = library().openmpt_module_read_interleaved_stereo(
            self._module, self.rate, frames, samples.ctypes.data
        )
        return samples[:count]

    def close(self) -> None:
        library().openmpt_module_destroy(self._module)
