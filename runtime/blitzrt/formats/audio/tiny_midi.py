"""MIDI and RMI files, through TinySoundFont, which has no reverb or chorus."""

import importlib
import math
from contextlib import suppress
from types import ModuleType

import numpy as np

from blitzrt.formats import FormatError, MissingLibraryError
from blitzrt.formats.audio.base import Samples
from blitzrt.formats.audio.midi import (
    CHANNELS,
    DRUM_CHANNEL,
    EXPRESSION,
    PEDAL,
    RESET_CONTROLLERS,
    USUAL_VOLUME,
    VOLUME,
    Sequencer,
    find_sound_font,
)
from blitzrt.formats.audio.midi_file import BEND, CONTROL, NOTE_OFF, NOTE_ON, PROGRAM

GAIN_DECIBELS = -4.6  # as loud as FluidSynth
FULL = 127


def library() -> ModuleType:
    try:
        return importlib.import_module("tinysoundfont")
    except ImportError as error:
        raise MissingLibraryError(
            "it needs tinysoundfont, which is built for Python 3.12 and older. A bundle has it"
        ) from error


def for_volume(value: int) -> int:
    """In General MIDI, amplitude goes with the square of a level. Here it goes with the cube."""
    return round(FULL * math.pow(value / FULL, 2 / 3))


class TinyMidi(Sequencer):
    """Makes up for the synthesiser, which has curves of its own and no sustain pedal."""

    def __init__(self, data: bytes) -> None:
        tiny = library()
        super().__init__(data)
        self._synth = tiny.Synth(GAIN_DECIBELS, self.rate)
        path = find_sound_font()
        try:
            self._synth.sfload(path.read_bytes())
        except (OSError, RuntimeError) as error:
            raise FormatError(f"the SoundFont {path} cannot be read") from error
        # The keys that have been let go, for each channel whose pedal is down.
        self._sustained: dict[int, list[int]] = {}
        self._volumes = [for_volume(USUAL_VOLUME)] * CHANNELS
        self.rewind()

    def send(self, message: bytes) -> None:
        kind, channel, values = message[0] & 0xF0, message[0] & 0x0F, message[1:]
        with suppress(RuntimeError):  # the SoundFont lacks an instrument
            if kind == NOTE_ON and values[1]:
                # The velocity is taken as the amplitude itself.
                self._synth.noteon(channel, values[0], values[1] ** 2 / FULL)
            elif kind in (NOTE_ON, NOTE_OFF) and channel in self._sustained:
                self._sustained[channel].append(values[0])
            elif kind in (NOTE_ON, NOTE_OFF):
                self._synth.noteoff(channel, values[0])
            elif kind == CONTROL:
                self._control(channel, *values)
            elif kind == PROGRAM:
                self._synth.program_change(channel, values[0], channel == DRUM_CHANNEL)
            elif kind == BEND:
                self._synth.pitchbend(channel, values[1] << 7 | values[0])

    def _control(self, channel: int, control: int, value: int) -> None:
        value = for_volume(value) if control in (VOLUME, EXPRESSION) else value
        self._synth.control_change(channel, control, value)
        if control == VOLUME:
            self._volumes[channel] = value
        elif control == PEDAL and value > FULL // 2:
            self._sustained.setdefault(channel, [])
        elif control in (PEDAL, RESET_CONTROLLERS):
            for key in self._sustained.pop(channel, []):
                self._synth.noteoff(channel, key)
        if control == RESET_CONTROLLERS:  # which should leave the volume alone
            self._synth.control_change(channel, VOLUME, self._volumes[channel])

    def render(self, samples: Samples) -> None:
        values = np.empty(samples.shape, np.float32)
        self._synth.generate_simple(len(values), values.data.cast("B"))
        samples[:] = values.clip(-1, 1) * 32767

    def close(self) -> None:
        self._synth.sfunload(0)
