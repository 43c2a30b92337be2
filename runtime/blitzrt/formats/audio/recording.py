"""WAV (with ADPCM and the like), MP2, MP3, OGG, FLAC and AIFF, through libsndfile."""

import io
import re
import struct
from collections.abc import Iterator
from contextlib import suppress

import numpy as np
import soundfile
from blitznative.constants import BB_MAX_PITCH

from blitzrt.formats import FormatError
from blitzrt.formats.audio.base import Decoder, Samples

# Some MP3 files have zeros before their first frame.
SIGNATURE = re.compile(rb"RIFF....WAVE|OggS|fLaC|FORM....AIF|ID3|\0*\xff[\xe0-\xff]", re.DOTALL)
MAX_LOADED_SAMPLES = 1 << 28
FIRST_WAV_CHUNK, CHUNK_HEADER = 12, struct.Struct("<4sI")
BLOCK_FRAMES = 1 << 14
LONGEST = 1 << 40  # for a file that does not tell its length
PADDED = ("MS_ADPCM", "IMA_ADPCM", "GSM610")
MOST_PADDING = 8192
"""The frames in the largest usual block of ADPCM."""
RUN_UP_FRAMES = 12_000
"""Decoded before a place that is sought, since an MP3 frame draws on those before it."""
LAST_PAGE_FRAMES = 1 << 19
"""libsndfile misses a place in the last page of an OGG file, which holds fewer frames than this."""


def is_recording(data: bytes) -> bool:
    return SIGNATURE.match(data) is not None


def wav_chunks(data: bytes) -> Iterator[tuple[bytes, int, int]]:
    """Yield the name, start and size of each."""
    start = FIRST_WAV_CHUNK
    while data.startswith(b"RIFF") and start + CHUNK_HEADER.size <= len(data):
        name, size = CHUNK_HEADER.unpack_from(data, start)
        yield name, start + CHUNK_HEADER.size, size
        start += CHUNK_HEADER.size + size + size % 2


def trimmed(data: bytes) -> bytes:
    """The MP3 decoder would read on into the chunks after a WAV's samples, and complain aloud."""
    for name, start, size in wav_chunks(data):
        if name == b"data" and size:  # a recorder that was cut off leaves a size of 0
            return data[: start + size + size % 2]
    return data.lstrip(b"\0")


def stated_frames(data: bytes) -> int:
    """Return how many frames a compressed WAV file says that it has, or 0."""
    starts = (start for name, start, _ in wav_chunks(data) if name == b"fact")
    return next((int.from_bytes(data[start : start + 4], "little") for start in starts), 0)


class ForwardFile(soundfile.SoundFile):  # type: ignore[misc]
    def seekable(self) -> bool:
        """A seekable file is sought after every read, which makes an MP3 stutter."""
        return False


class Recording(Decoder):
    def __init__(self, data: bytes, *, mono: bool = False) -> None:
        if not is_recording(data):
            raise FormatError("it is not a WAV, MP3, OGG or FLAC file")
        self._data = trimmed(data)
        try:
            self._file = ForwardFile(io.BytesIO(self._data))
        except soundfile.LibsndfileError as error:
            raise FormatError(f"the sound is damaged ({error.error_string})") from error
        self.rate = self._file.samplerate
        self.width = 1 if mono else min(self._file.channels, 2)
        if self.rate > BB_MAX_PITCH:
            raise FormatError(f"the limit is {BB_MAX_PITCH} samples a second")
        self.length = min(self._file.frames, LONGEST)
        # The last block is filled up with silence, which would be a gap in a loop.
        stated = stated_frames(self._data)
        is_padded = self._file.subtype in PADDED and 0 < self.length - stated < MOST_PADDING
        self._loop_end = stated if is_padded and stated else LONGEST
        self.length = min(self.length, self._loop_end)
        self._position = 0

    def seek(self, frame: int) -> None:
        # Afresh, so that it decodes as it did the first time, and even after damage.
        self._file.close()
        self._file = ForwardFile(io.BytesIO(self._data))
        self._position = 0
        if (start := min(frame - RUN_UP_FRAMES, self.length - LAST_PAGE_FRAMES)) > 0:
            with suppress(soundfile.LibsndfileError):  # some codecs can only be read through
                self._position = self._file.seek(start)
        self.skip(frame - self._position)

    def read(self, frames: int) -> Samples:
        if self.loops:
            frames = min(frames, self._loop_end - self._position)
        try:
            # As floats, because libsndfile lets a lossy file's overshoot wrap around in 16 bits.
            values = self._file.read(frames, "float32", always_2d=True)
        except soundfile.LibsndfileError:
            return np.empty((0, self.width), np.int16)
        self._position += len(values)
        if self.width == 1 < self._file.channels:
            values = values.mean(axis=1, keepdims=True)
        scaled = np.nan_to_num(values[:, : self.width].clip(-1, 32767 / 32768)) * 32768
        return np.ascontiguousarray(scaled.round(), np.int16)

    def close(self) -> None:
        self._file.close()


def load_samples(data: bytes, *, mono: bool = False) -> tuple[Samples, int]:
    """Return all of a recording, and its rate. Raises FormatError."""
    recording = Recording(data, mono=mono)
    blocks: list[Samples] = []
    while len(block := recording.read(BLOCK_FRAMES)):
        blocks.append(block)
        if len(blocks) * BLOCK_FRAMES * recording.width > MAX_LOADED_SAMPLES:
            raise FormatError(f"the limit is {MAX_LOADED_SAMPLES:,} samples; use PlayMusic")
    if not blocks:
        raise FormatError("the sound has no samples")
    return np.concatenate(blocks), recording.rate
