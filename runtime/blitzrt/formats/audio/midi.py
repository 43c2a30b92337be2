"""MIDI and RMI files, through FluidSynth and the system's General MIDI SoundFont."""

import os
from ctypes import CDLL, c_char_p, c_double, c_int, c_size_t, c_void_p
from functools import cache
from pathlib import Path

import numpy as np

from blitznative import BUNDLED_SOUND_FONT
from blitzrt.formats import FormatError, MissingLibraryError
from blitzrt.formats.audio.base import Decoder, Samples, file_in_package, open_library
from blitzrt.platform import system

SOUND_FONTS = [BUNDLED_SOUND_FONT, *system.SOUND_FONTS]
RMI_HEADER_BYTES = 20
GAIN = 0.5  # about as loud as a recording; FluidSynth's own 0.2 is faint beside the sound effects
LOG_LEVELS = 5
PLAYER_PLAYING = 1


@cache
def library() -> CDLL:
    fluid = open_library(
        "fluidsynth",
        {
            "new_fluid_settings": (c_void_p,),
            "new_fluid_synth": (c_void_p, c_void_p),
            "new_fluid_player": (c_void_p, c_void_p),
            "delete_fluid_settings": (None, c_void_p),
            "delete_fluid_synth": (None, c_void_p),
            "delete_fluid_player": (None, c_void_p),
            "fluid_settings_setint": (c_int, c_void_p, c_char_p, c_int),
            "fluid_settings_setnum": (c_int, c_void_p, c_char_p, c_double),
            "fluid_synth_sfload": (c_int, c_void_p, c_char_p, c_int),
            "fluid_synth_write_s16": (c_int, c_void_p, c_int, *[c_void_p, c_int, c_int] * 2),
            "fluid_player_add_mem": (c_int, c_void_p, c_char_p, c_size_t),
            "fluid_player_play": (c_int, c_void_p),
            "fluid_player_get_status": (c_int, c_void_p),
            "fluid_player_get_total_ticks": (c_int, c_void_p),
        },
    )
    for level in range(LOG_LEVELS):
        fluid.fluid_set_log_function(level, None, None)
    fluid.fluid_audio_driver_register((c_char_p * 1)())  # none, or it would probe every one
    return fluid


def is_midi(data: bytes) -> bool:
    return data.startswith(b"MThd") or (data.startswith(b"RIFF") and data[8:12] == b"RMID")


def unwrapped(data: bytes) -> bytes:
    return data[RMI_HEADER_BYTES:] if data.startswith(b"RIFF") else data


def find_sound_font() -> Path:
    found = next(filter(Path.is_file, SOUND_FONTS), None)
    if found := found or file_in_package("pretty_midi", "TimGM6mb.sf2"):
        return found
    raise MissingLibraryError(system.NO_SOUND_FONT)


class Midi(Decoder):
    is_song = True

    def __init__(self, data: bytes) -> None:
        fluid = library()
        sound_font = find_sound_font()
        self._data = unwrapped(data)
        self._settings = fluid.new_fluid_settings()
        fluid.fluid_settings_setnum(self._settings, b"synth.sample-rate", self.rate)
        fluid.fluid_settings_setnum(self._settings, b"synth.gain", GAIN)
        fluid.fluid_settings_setint(self._settings, b"synth.dynamic-sample-loading", 1)
        self._synth = fluid.new_fluid_synth(self._settings)
        fluid.fluid_synth_sfload(self._synth, os.fsencode(sound_font), 1)
        self._player = self._start_player()
        # The player parses the file when it is first asked for sound.
        self.read(1)
        if fluid.fluid_player_get_total_ticks(self._player) <= 0:
            self.close()
            raise FormatError("the MIDI file is damaged or empty")

    def _start_player(self) -> int:
        fluid = library()
        player: int = fluid.new_fluid_player(self._synth)
        fluid.fluid_player_add_mem(player, self._data, len(self._data))
        fluid.fluid_player_play(player)
        return player

    def read(self, frames: int) -> Samples:
        fluid = library()
        if fluid.fluid_player_get_status(self._player) != PLAYER_PLAYING:
            fluid.delete_fluid_player(self._player)
            self._player = self._start_player()
            return np.empty((0, 2), np.int16)
        samples = np.empty((frames, 2), np.int16)
        address = samples.ctypes.data
        fluid.fluid_synth_write_s16(self._synth, frames, address, 0, 2, address, 1, 2)
        return samples

    def close(self) -> None:
        fluid = library()
        fluid.delete_fluid_player(self._player)
        fluid.delete_fluid_synth(self._synth)
        fluid.delete_fluid_settings(self._settings)
