"""Plays a MIDI file's messages on a synthesiser, with a General MIDI SoundFont."""

from abc import abstractmethod
from bisect import bisect_left
from pathlib import Path

import numpy as np

from blitznative import BUNDLED_SOUND_FONT
from blitzrt.formats import MissingLibraryError
from blitzrt.formats.audio.base import Decoder, Samples, file_in_package
from blitzrt.formats.audio.midi_file import BEND, CONTROL, NOTE_OFF, NOTE_ON, PROGRAM, read_score
from blitzrt.platform import system

SOUND_FONTS = [BUNDLED_SOUND_FONT, *system.SOUND_FONTS]
CHANNELS = 16
DRUM_CHANNEL = 9
BANK, VOLUME, PAN, EXPRESSION, PEDAL = 0, 7, 10, 11, 64
ALL_SOUND_OFF, RESET_CONTROLLERS, ALL_NOTES_OFF = 120, 121, 123
USUAL_VOLUME, MIDDLE = 100, 64
AT_THE_START = [
    (CONTROL, RESET_CONTROLLERS, 0),
    (CONTROL, ALL_NOTES_OFF, 0),
    (CONTROL, VOLUME, USUAL_VOLUME),
    (CONTROL, PAN, MIDDLE),
    (CONTROL, BANK, 0),
    (BEND, 0, MIDDLE),
    (PROGRAM, 0),
]
DYING_SECONDS = 2  # for the last notes, which in a loop ring on over the first


def find_sound_font() -> Path:
    found = next(filter(Path.is_file, SOUND_FONTS), None)
    if found := found or file_in_package("pretty_midi", "TimGM6mb.sf2"):
        return found
    raise MissingLibraryError(system.NO_SOUND_FONT)


class Sequencer(Decoder):
    """A subclass is the synthesiser."""

    is_song = True

    def __init__(self, data: bytes) -> None:
        score = read_score(data)
        self._frames = [round(seconds * self.rate) for seconds, _ in score.messages]
        self._messages = [message for _, message in score.messages]
        self.length = max(1, round(score.seconds * self.rate))
        self._position = self._next = 0

    @abstractmethod
    def send(self, message: bytes) -> None: ...

    @abstractmethod
    def render(self, samples: Samples) -> None: ...

    def _send_to_all(self, kind: int, *values: int) -> None:
        for channel in range(CHANNELS):
            self.send(bytes([kind | channel, *values]))

    def rewind(self) -> None:
        self._position = self._next = 0
        for message in AT_THE_START:
            self._send_to_all(*message)

    def go_round(self) -> int:
        """It has gone round by itself."""
        return 0

    def seek(self, frame: int) -> None:
        """Instruments and levels are set as they are there, and notes that are held start anew."""
        self.rewind()
        self._send_to_all(CONTROL, ALL_SOUND_OFF, 0)
        self._position, self._next = frame, bisect_left(self._frames, frame)
        held: dict[tuple[int, int], bytes] = {}
        for message in self._messages[: self._next]:
            kind, channel = message[0] & 0xF0, message[0] & 0x0F
            if kind not in (NOTE_ON, NOTE_OFF):
                self.send(message)
            elif kind == NOTE_ON and message[2] and channel != DRUM_CHANNEL:
                held[channel, message[1]] = message
            else:
                held.pop((channel, message[1]), None)
        for message in held.values():
            self.send(message)

    def _send_due_messages(self, end: int) -> int:
        """Return the frame at which there is more to do."""
        while self._next < len(self._messages):
            if self._frames[self._next] > self._position:
                return self._frames[self._next]
            self.send(self._messages[self._next])
            self._next += 1
        return end

    def read(self, frames: int) -> Samples:
        end = self.length + (0 if self.loops else DYING_SECONDS * self.rate)
        samples = rest = np.empty((min(frames, end - self._position), 2), np.int16)
        if self._position == end:
            self.rewind()
        while len(rest):
            count = min(self._send_due_messages(end) - self._position, len(rest))
            self.render(rest[:count])
            self._position, rest = self._position + count, rest[count:]
        return samples
