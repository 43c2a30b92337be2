"""MIDI and RMI files, through FluidSynth."""

import os
from ctypes import CDLL, c_char_p, c_double, c_int, c_void_p
from functools import cache

from blitzrt.formats import FormatError
from blitzrt.formats.audio.base import Samples, open_library
from blitzrt.formats.audio.midi import Sequencer, find_sound_font
from blitzrt.formats.audio.midi_file import (
    BEND,
    CONTROL,
    KEY_PRESSURE,
    NOTE_OFF,
    NOTE_ON,
    PRESSURE,
    PROGRAM,
)

GAIN = 0.5  # about as loud as a recording; FluidSynth's own 0.2 is faint beside the sound effects
LOG_LEVELS = 5
FAILED = -1
# For each kind of message, the function that takes its channel and its values as they are.
FUNCTIONS = {
    NOTE_ON: "fluid_synth_noteon",
    KEY_PRESSURE: "fluid_synth_key_pressure",
    CONTROL: "fluid_synth_cc",
    PROGRAM: "fluid_synth_program_change",
    PRESSURE: "fluid_synth_channel_pressure",
}


@cache
def library() -> CDLL:
    fluid = open_library(
        "fluidsynth",
        {
            "new_fluid_settings": (c_void_p,),
            "new_fluid_synth": (c_void_p, c_void_p),
            "delete_fluid_settings": (None, c_void_p),
            "delete_fluid_synth": (None, c_void_p),
            "fluid_settings_setint": (c_int, c_void_p, c_char_p, c_int),
            "fluid_settings_setnum": (c_int, c_void_p, c_char_p, c_double),
            "fluid_synth_sfload": (c_int, c_void_p, c_char_p, c_int),
            "fluid_synth_write_s16": (c_int, c_void_p, c_int, *[c_void_p, c_int, c_int] * 2),
            "fluid_synth_noteon": (c_int, c_void_p, c_int, c_int, c_int),
            "fluid_synth_noteoff": (c_int, c_void_p, c_int, c_int),
            "fluid_synth_key_pressure": (c_int, c_void_p, c_int, c_int, c_int),
            "fluid_synth_cc": (c_int, c_void_p, c_int, c_int, c_int),
            "fluid_synth_program_change": (c_int, c_void_p, c_int, c_int),
            "fluid_synth_channel_pressure": (c_int, c_void_p, c_int, c_int),
            "fluid_synth_pitch_bend": (c_int, c_void_p, c_int, c_int),
            "fluid_synth_sysex": (c_int, c_void_p, c_char_p, c_int, *[c_void_p] * 3, c_int),
        },
    )
    for level in range(LOG_LEVELS):
        fluid.fluid_set_log_function(level, None, None)
    fluid.fluid_audio_driver_register((c_char_p * 1)())  # none, or it would probe every one
    return fluid


class Midi(Sequencer):
    def __init__(self, data: bytes) -> None:
        fluid = library()
        sound_font = find_sound_font()
        super().__init__(data)
        self._settings = fluid.new_fluid_settings()
        fluid.fluid_settings_setnum(self._settings, b"synth.sample-rate", self.rate)
        fluid.fluid_settings_setnum(self._settings, b"synth.gain", GAIN)
        fluid.fluid_settings_setint(self._settings, b"synth.dynamic-sample-loading", 1)
        self._synth = fluid.new_fluid_synth(self._settings)
        if fluid.fluid_synth_sfload(self._synth, os.fsencode(sound_font), 1) == FAILED:
            self.close()
            raise FormatError(f"the SoundFont {sound_font} cannot be read")

    def send(self, message: bytes) -> None:
        fluid, kind, channel, values = library(), message[0] & 0xF0, message[0] & 0x0F, message[1:]
        if kind in FUNCTIONS:
            getattr(fluid, FUNCTIONS[kind])(self._synth, channel, *values)
        elif kind == NOTE_OFF:
            fluid.fluid_synth_noteoff(self._synth, channel, values[0])
        elif kind == BEND:
            fluid.fluid_synth_pitch_bend(self._synth, channel, values[1] << 7 | values[0])
        else:
            values = values.removesuffix(b"\xf7")
            fluid.fluid_synth_sysex(self._synth, values, len(values), None, None, None, 0)

    def render(self, samples: Samples) -> None:
        address = samples.ctypes.data
        library().fluid_synth_write_s16(self._synth, len(samples), address, 0, 2, address, 1, 2)

    def close(self) -> None:
        library().delete_fluid_synth(self._synth)
        library().delete_fluid_settings(self._settings)
