"""MIDI and RMI files, through TinySoundFont, which has no reverb or chorus."""

import importlib
import math
from collections.abc import Iterator
from contextlib import suppress
from types import ModuleType
from typing import Any

import numpy as np

from blitzrt.formats import FormatError, MissingLibraryError
from blitzrt.formats.audio.base import Decoder, Samples
from blitzrt.formats.audio.midi import find_sound_font, unwrapped

GAIN_DECIBELS = -4.6  # as loud as FluidSynth
CHANNELS = 16
DRUM_CHANNEL = 9
VOLUME, EXPRESSION, PEDAL, RESET_CONTROLLERS = 7, 11, 64, 121
FULL, USUAL_VOLUME = 127, 100
DYING_SECONDS = 2  # for the last notes, as with FluidSynth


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


def as_general_midi(midi: ModuleType, events: list[Any]) -> Iterator[Any]:
    """Make up for the synthesiser, which has curves of its own and no sustain pedal."""
    sustained: dict[int, list[Any]] = {}  # the ends of notes, for each channel whose pedal is down
    volumes = [for_volume(USUAL_VOLUME)] * CHANNELS
    for event in events:
        action, channel = event.action, event.channel
        following = []
        if isinstance(action, midi.NoteOn) and action.velocity:
            action.velocity = action.velocity**2 / FULL  # it is taken as the amplitude itself
        elif isinstance(action, midi.NoteOn | midi.NoteOff) and channel in sustained:
            sustained[channel].append(action)
            continue
        elif isinstance(action, midi.ControlChange):
            if action.control in (VOLUME, EXPRESSION):
                action.control_value = for_volume(action.control_value)
            if action.control == VOLUME:
                volumes[channel] = action.control_value
            elif action.control == PEDAL and action.control_value > FULL // 2:
                sustained.setdefault(channel, [])
            elif action.control == PEDAL:
                following = sustained.pop(channel, [])
            elif action.control == RESET_CONTROLLERS:  # which should leave the volume alone
                following = [
                    *sustained.pop(channel, []),
                    midi.ControlChange(VOLUME, volumes[channel]),
                ]
        for each in (action, *following):
            yield midi.Event(each, event.t, channel)
    for channel, ends in sustained.items():
        yield from (midi.Event(end, events[-1].t, channel) for end in ends)


class TinyMidi(Decoder):
    is_song = True

    def __init__(self, data: bytes) -> None:
        tiny = library()
        try:
            events = tiny.midi.load_memory(unwrapped(data))
        except RuntimeError:
            events = []
        self._events = list(as_general_midi(tiny.midi, events))
        if not self._events or self._events[-1].t <= 0:
            raise FormatError("the MIDI file is damaged or empty")
        self._synth = tiny.Synth(GAIN_DECIBELS, self.rate)
        path = find_sound_font()
        try:
            self._synth.sfload(path.read_bytes())
        except (OSError, RuntimeError) as error:
            raise FormatError(f"the SoundFont {path} cannot be read") from error
        self._send = tiny.Sequencer(self._synth).send
        self._length = round((self._events[-1].t + DYING_SECONDS) * self.rate)
        self._rewind()

    def _rewind(self) -> None:
        self._position = self._next_event = 0
        self._synth.notes_off()
        for channel in range(CHANNELS):
            with suppress(RuntimeError):  # the SoundFont lacks it
                self._synth.program_change(channel, 0, channel == DRUM_CHANNEL)
            self._synth.control_change(channel, RESET_CONTROLLERS, 0)
            self._synth.control_change(channel, VOLUME, for_volume(USUAL_VOLUME))

    def _send_due_events(self) -> int:
        """Return the frame at which there is more to do."""
        while self._next_event < len(self._events):
            event = self._events[self._next_event]
            if (due := round(event.t * self.rate)) > self._position:
                return int(due)
            self._next_event += 1
            with suppress(RuntimeError):  # a value that no MIDI file should hold
                self._send(event)
        return int(self._length)

    def read(self, frames: int) -> Samples:
        values = np.empty((min(frames, self._length - self._position), 2), np.float32)
        if not len(values):
            self._rewind()
        rest = values
        while len(rest):
            part, rest = np.split(rest, [self._send_due_events() - self._position])
            self._synth.generate_simple(len(part), part.data.cast("B"))
            self._position += len(part)
        return np.array(values.clip(-1, 1) * 32767, np.int16)

    def close(self) -> None:
        self._synth.sfunload(0)
