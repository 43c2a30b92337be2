"""Sound files that are played as they are read, on numbered voices, as FMOD 3 has them."""

from __future__ import annotations

import itertools
from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from blitzrt.formats.audio import open_music
from blitzrt.native import lib

if TYPE_CHECKING:
    from blitzrt.audio.output import Output

ANY_VOICE, ALL_VOICES = -1, -3
VOICES = 1 << 12
"""A handle has a voice's number in its low bits, and above them how often that has been used."""
USES = 1 << 16


@dataclass(eq=False)
class Stream:
    data: bytes
    loops: bool
    millisecs: int
    start: int = 0
    """Where it next begins to play, in milliseconds."""


@dataclass
class Voice:
    handle: int
    stream: Stream
    channel: int
    """The mixer's."""


class Streams:
    def __init__(self, get_output: Callable[[], Output]) -> None:
        self._get_output = get_output
        self._handles = itertools.count(1)
        self._voices: dict[int, Voice] = {}
        self.by_handle: dict[int, Stream] = {}

    def open(self, data: bytes, loops: bool) -> int:
        """Raises FormatError."""
        decoder = open_music(data)
        handle = next(self._handles)
        self.by_handle[handle] = Stream(data, loops, 1000 * decoder.length // decoder.rate)
        decoder.close()
        return handle

    def play(self, stream: Stream, number: int) -> Voice:
        """A stream plays on one voice at a time."""
        self.stop(stream)
        if number == ANY_VOICE:
            number = next(each for each in itertools.count() if not self._is_busy(each))
        number %= VOICES
        uses = self._voices[number].handle // VOICES if number in self._voices else 0
        decoder = open_music(stream.data)
        decoder.loops = stream.loops
        channel = self._get_output().play((Voice, number), decoder, lib.bb_GetMusicBus())
        voice = self._voices[number] = Voice((uses % USES + 1) * VOICES + number, stream, channel)
        if stream.start:
            self.seek(stream, stream.start)
        return voice

    def _is_busy(self, number: int) -> bool:
        return number in self._voices and bool(lib.bb_ChannelPlaying(self._voices[number].channel))

    def channels(self, handle: int) -> list[int]:
        """Return the mixer's, for a voice's handle or its bare number. An old handle has none."""
        if handle == ALL_VOICES:
            return [voice.channel for voice in self._voices.values()]
        voice = self._voices.get(handle % VOICES)
        return [voice.channel] if voice and (handle == voice.handle or 0 <= handle < VOICES) else []

    def channel_of(self, stream: Stream | None) -> int:
        """Return the mixer's while the stream plays, and otherwise 0."""
        channels = (voice.channel for voice in self._voices.values() if voice.stream is stream)
        return next(filter(lib.bb_ChannelPlaying, channels), 0)

    def seek(self, stream: Stream, millisecs: int) -> None:
        channel = self.channel_of(stream)
        stream.start = 0 if channel else millisecs
        if channel and lib.bb_channel_seek(channel, millisecs):
            self._get_output().wake()

    def stop(self, stream: Stream) -> None:
        lib.bb_StopChannel(self.channel_of(stream))
