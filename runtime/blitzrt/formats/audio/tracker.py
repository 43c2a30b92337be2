"""MOD, S3M, XM, IT and other tracker modules, through libopenmpt."""

from ctypes import CDLL, c_char_p, c_int, c_int32, c_size_t, c_void_p
from functools import cache

import numpy as np

from blitzrt.formats import FormatError
from blitzrt.formats.audio.base import Decoder, Samples, open_library


@cache
def library() -> CDLL:
    return open_library(
        "openmpt",
        {
            "openmpt_module_create_from_memory2": (c_void_p, c_char_p, c_size_t, *[c_void_p] * 7),
            "openmpt_module_ctl_set_text": (c_int, c_void_p, c_char_p, c_char_p),
            "openmpt_module_read_interleaved_stereo": (
                c_size_t,
                c_void_p,
                c_int32,
                c_size_t,
                c_void_p,
            ),
            "openmpt_module_destroy": (None, c_void_p),
        },
    )


class Module(Decoder):
    is_song = True

    def __init__(self, data: bytes) -> None:
        openmpt = library()
        self._module = openmpt.openmpt_module_create_from_memory2(
            data, len(data), openmpt.openmpt_log_func_silent, *[None] * 6
        )
        if not self._module:
            raise FormatError("it is not a sound or music file of a known format")
        openmpt.openmpt_module_ctl_set_text(self._module, b"play.at_end", b"continue")

    def read(self, frames: int) -> Samples:
        samples = np.empty((frames, 2), np.int16)
        count = library().openmpt_module_read_interleaved_stereo(
            self._module, self.rate, frames, samples.ctypes.data
        )
        return samples[:count]

    def close(self) -> None:
        library().openmpt_module_destroy(self._module)
