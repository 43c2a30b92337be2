"""WAV (with ADPCM and the like), MP2, MP3, OGG, FLAC and AIFF, through libsndfile."""

import io
import re
import struct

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


def is_recording(data: bytes) -> bool:
    return SIGNATURE.match(data) is not None


def trimmed(data: bytes) -> bytes:
    """The MP3 decoder would read on into the chunks after a WAV's samples, and complain aloud."""
    end = FIRST_WAV_CHUNK
    while data.startswith(b"RIFF") and end + CHUNK_HEADER.size <= len(data):
        name, size = CHUNK_HEADER.unpack_from(data, end)
        end += CHUNK_HEADER.size + size + size % 2
        if name == b"data" and size:  # a recorder that was cut off leaves a size of 0
            return data[:end]
    return data.lstrip(b"\0")


class ForwardFile(soundfile.SoundFile):  # type: ignore[misc]
    def seekable(self) -> bool:
        """A seekable file is sought after every read, which makes an MP3 stutter."""
        return False


class Recording(Decoder):
    def __init__(self, data: bytes, *, mono: bool = False) -> None:
        if not is_recording(data):
            raise FormatError("it is not a WAV, MP3, OGG or FLAC file")
        try:
            self._file = ForwardFile(io.BytesIO(trimmed(data)))
        except soundfile.LibsndfileError as error:
            raise FormatError(f"the sound is damaged ({error.error_string})") from error
        self.rate = self._file.samplerate
        self.width = 1 if mono else min(self._file.channels, 2)
        if self.rate > BB_MAX_PITCH:
            raise FormatError(f"the limit is {BB_MAX_PITCH} samples a second")

    def read(self, frames: int) -> Samples:
        try:
            # As floats, because libsndfile lets a lossy file's overshoot wrap around in 16 bits.
            values = self._file.read(frames, "float32", always_2d=True)
        except soundfile.LibsndfileError:
            return np.empty((0, self.width), np.int16)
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
