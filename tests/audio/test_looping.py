"""Decoders as they loop and seek. FFmpeg's decoding is the measure for recordings."""

import io
import struct

import av
import numpy as np
import pytest

from audio.songs import MIDI_CHECKS, MODULE_CHECKS, looping, read
from audio.test_decoders import RECORDINGS, encode
from blitzrt.formats.audio import Midi, Module, XmpModule, open_music
from blitzrt.formats.audio.midi_file import read_score
from sound_files import midi_track

FRAMES = 600_007  # long enough to be sought by a jump
SWEEP = np.sin(np.outer((np.arange(FRAMES) + 2e5) ** 2, (1e-7, 1.5e-7))) / 2


def by_ffmpeg(data):
    resampler = av.AudioResampler("s16")
    with av.open(io.BytesIO(data)) as file:
        frames = [each for frame in file.decode(audio=0) for each in resampler.resample(frame)]
    return np.concatenate([each.to_ndarray().reshape(-1, 2) for each in frames]).astype(int)


@pytest.mark.parametrize(("container", "encoding"), RECORDINGS)
def test_a_recording_loops_and_is_sought_to_the_sample(container, encoding):
    data = encode(SWEEP, container, encoding, 44100)
    if encoding == "IMA_ADPCM":  # libsndfile writes a wrong count of frames
        at = data.index(b"fact") + 8
        data = data[:at] + struct.pack("<I", FRAMES) + data[at + 4 :]
    expected = by_ffmpeg(data)[:FRAMES]
    # Decoders of ADPCM round differently. A slip of one frame would make a difference of 600.
    tolerance = 200 if "ADPCM" in encoding else 2
    music = looping(open_music(data))
    assert music.length == FRAMES
    for frame in (0, 50_001, FRAMES - 300, 1):
        music.seek(frame)
        assert abs(read(music, 2 * FRAMES) - expected[frame:]).max() <= tolerance, frame
        assert music.go_round() == 0
        assert abs(read(music, 5000) - expected[:5000]).max() <= tolerance


def test_a_codec_that_cannot_jump_is_read_through():
    music = open_music(encode(SWEEP[:, 0], "WAV", "GSM610"))
    whole = read(music, FRAMES)
    music.seek(590_000)
    assert np.array_equal(read(music, 1000), whole[590_000:591_000])


@pytest.mark.parametrize("check", MODULE_CHECKS)
@pytest.mark.parametrize("player", [Module, XmpModule])
def test_modules(check, player):
    check(player)


@pytest.mark.parametrize("check", MIDI_CHECKS)
def test_midi(check):
    check(Midi)


def test_midi_tracks_are_merged_and_share_their_tempo():
    conductor = midi_track("60 ff 51 03 0f 42 40")  # after a beat of 0.5 s, each takes 1 s
    notes = midi_track("00 f0 02 7e f7  00 c1 05  81 40 91 3c 40  60 3c 00  60 e1 00")
    unknown = b"XYZW\0\0\0\1?"
    score = read_score(conductor + unknown + notes[14:-4])  # which is cut within a message
    messages = [(round(seconds, 9), message.hex()) for seconds, message in score.messages]
    assert messages == [(0, "f07ef7"), (0, "c105"), (1.5, "913c40"), (2.5, "913c00")]


def test_midi_may_count_in_film_frames():
    data = midi_track("87 68 90 3c 40")  # after 1,000 ticks
    assert read_score(data[:12] + bytes([256 - 25, 40]) + data[14:]).seconds == pytest.approx(1)
