"""Watches the device and keeps the mixer supplied with music, from a thread of its own."""

import queue
import threading
from collections.abc import Hashable
from contextlib import suppress

from blitzrt.audio.device import Device
from blitzrt.formats.audio.base import Decoder
from blitzrt.native import CData, ffi, lib

BLOCK_FRAMES = 4096
NAP_SECONDS = 0.05  # even at the highest pitch, the mixer holds more than this


class Playback:
    """One playing of a piece of music."""

    def __init__(self, music: CData, decoder: Decoder) -> None:
        self._music, self._decoder = music, decoder
        self._number = lib.bb_music_start(music, decoder.width, decoder.rate, decoder.is_song)
        self._at_start = True
        self.is_over = False

    def feed(self) -> bool:
        """Decode a block if there is room for it, and tell whether there was."""
        room = lib.bb_music_room(self._music, self._number)
        if room < BLOCK_FRAMES:
            self.is_over = room < 0
            return False
        samples = self._decoder.read(BLOCK_FRAMES)
        if len(samples):
            lib.bb_music_feed(
                self._music, self._number, ffi.from_buffer("int16_t[]", samples), len(samples)
            )
        else:
            lib.bb_music_end(self._music, self._number)
            self.is_over = self._at_start or not self._decoder.is_song
        self._at_start = not len(samples)
        return True

    def close(self) -> None:
        self._decoder.close()


class Output:
    def __init__(self) -> None:
        self._device = Device(silent=lib.bb_settings.silent)
        self._music: dict[Hashable, CData] = {}
        self._new_playbacks: queue.SimpleQueue[Playback | None] = queue.SimpleQueue()
        self._thread = threading.Thread(target=self._run, name="music", daemon=True)
        self._thread.start()

    def play(self, name: Hashable, decoder: Decoder) -> int:
        """Return the channel. Music of the same name starts again, on the channel that it had."""
        if name not in self._music:
            self._music[name] = lib.bb_music_new()
        self._new_playbacks.put(Playback(self._music[name], decoder))
        return int(lib.bb_music_handle(self._music[name]))

    def close(self) -> None:
        self._new_playbacks.put(None)
        self._thread.join()
        self._device.close()

    def _run(self) -> None:
        playbacks: list[Playback] = []
        busy = False
        while True:
            with suppress(queue.Empty):
                if (
                    playback := self._new_playbacks.get(block=not busy, timeout=NAP_SECONDS)
                ) is None:
                    return
                playbacks.append(playback)
            busy = any([each.feed() for each in playbacks])  # noqa: C419 (each gets its turn)
            for playback in [playback for playback in playbacks if playback.is_over]:
                playbacks.remove(playback)
                playback.close()
            self._device.stand_in_if_stalled()
