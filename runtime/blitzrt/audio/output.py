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

    def __init__(self, music: CData, decoder: Decoder, bus: int) -> None:
        self._music, self._decoder = music, decoder
        piece = (decoder.width, decoder.rate, decoder.length, decoder.is_song, decoder.loops, bus)
        self._take = lib.bb_music_start(music, ffi.new("BBMusic *", piece))
        self._at_start, self._has_more = True, True
        self.is_over = False

    def feed(self) -> bool:
        """Decode a block if there is room for it, and tell whether there was."""
        if (frame := lib.bb_music_take_seek(self._music, self._take)) >= 0:
            self._decoder.loops = lib.bb_music_loops(self._music)
            self._decoder.seek(frame)
            self._at_start, self._has_more = False, True
        room = lib.bb_music_room(self._music, self._take)
        if room < BLOCK_FRAMES or not self._has_more:  # it may yet be sought
            self.is_over = room < 0
            return False
        samples = self._decoder.read(BLOCK_FRAMES)
        if len(samples):
            lib.bb_music_feed(
                self._music, self._take, ffi.from_buffer("int16_t[]", samples), len(samples)
            )
        else:
            self._has_more = (self._decoder.loops or self._decoder.is_song) and not self._at_start
            lib.bb_music_end(
                self._music, self._take, self._decoder.go_round() if self._has_more else -1
            )
        self._at_start = not len(samples)
        return True

    def close(self) -> None:
        self._decoder.close()


class Output:
    def __init__(self) -> None:
        self._device = Device(silent=lib.bb_settings.silent)
        self._music: dict[Hashable, CData] = {}
        # None only wakes the thread.
        self._new_playbacks: queue.SimpleQueue[Playback | None] = queue.SimpleQueue()
        self._is_closing = False
        self._thread = threading.Thread(target=self._run, name="music", daemon=True)
        self._thread.start()

    def play(self, name: Hashable, decoder: Decoder, bus: int = 0) -> int:
        """Return the channel. Music of the same name starts again, on the channel that it had."""
        if name not in self._music:
            self._music[name] = lib.bb_music_new()
        self._new_playbacks.put(Playback(self._music[name], decoder, bus))
        return int(lib.bb_music_handle(self._music[name]))

    def wake(self) -> None:
        self._new_playbacks.put(None)

    def close(self) -> None:
        self._is_closing = True
        self.wake()
        self._thread.join()
        self._device.close()

    def _run(self) -> None:
        playbacks: list[Playback] = []
        busy = False
        while not self._is_closing:
            with suppress(queue.Empty):
                if playback := self._new_playbacks.get(block=not busy, timeout=NAP_SECONDS):
                    playbacks.append(playback)
            busy = any([each.feed() for each in playbacks])  # noqa: C419 (each gets its turn)
            for playback in [playback for playback in playbacks if playback.is_over]:
                playbacks.remove(playback)
                playback.close()
            self._device.stand_in_if_stalled()
