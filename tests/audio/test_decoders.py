import io
import struct

import numpy as np
import pytest
import soundfile

from blitzrt.formats import FormatError, MissingLibraryError
from blitzrt.formats.audio import Module, XmpModule, midi, open_music
from blitzrt.formats.audio.base import open_library
from blitzrt.formats.audio.recording import load_samples
from blitzrt.platform import system
from sound_files import RATE, midi_file, pitch_of, protracker_module, sine

RECORDINGS = [
    ("WAV", "PCM_U8"),
    ("WAV", "PCM_16"),
    ("WAV", "PCM_24"),
    ("WAV", "FLOAT"),
    ("WAV", "ULAW"),
    ("WAV", "MS_ADPCM"),
    ("WAV", "IMA_ADPCM"),
    ("MP3", "MPEG_LAYER_III"),
    ("OGG", "VORBIS"),
    ("FLAC", "PCM_16"),
    ("AIFF", "PCM_16"),
]


def encode(samples, container="WAV", encoding="PCM_16", rate=22050):
    file = io.BytesIO()
    soundfile.write(file, samples, rate, encoding, format=container)
    return file.getvalue()


def one_pass(decoder, limit=RATE * 10):
    blocks = [np.empty((0, decoder.width), np.int16)]
    while len(block := decoder.read(1024)) and len(blocks) * 1024 < limit:
        blocks.append(block)
    return np.concatenate(blocks)


@pytest.mark.parametrize(("container", "encoding"), RECORDINGS)
def test_recordings(container, encoding):
    stereo = np.stack([sine(440, rate=22050), sine(1000, rate=22050) / 2], axis=1)
    samples, rate = load_samples(encode(stereo, container, encoding))
    assert rate == 22050
    assert len(samples) == pytest.approx(22050, abs=1200)
    assert np.std(samples[:22000] / 32768 - stereo[:22000]) < 0.02


def test_sixteen_bits_come_out_unchanged():
    every = np.arange(-32768, 32768).astype(np.int16)
    assert np.array_equal(load_samples(encode(every))[0][:, 0], every)


def test_overshoot_is_clipped():
    samples, _ = load_samples(encode([1.5, -1.5, np.nan, np.inf], encoding="FLOAT"))
    assert samples[:, 0].tolist() == [32767, -32768, 0, 32767]


def test_mono_is_the_mean_of_the_sides():
    assert load_samples(encode([[0.5, 0.25]]), mono=True)[0].tolist() == [[12288]]


def test_mp3_after_zeros():
    samples, rate = load_samples(
        bytes(400) + encode(sine(440, rate=22050), "MP3", "MPEG_LAYER_III")
    )
    assert pitch_of(samples, rate) == pytest.approx(440, abs=1)


def test_mp3_inside_a_wav_with_a_chunk_after_it_loads_in_silence(capfd):
    frames = (b"\xff\xfb\x90\xc0" + bytes(413)) * 8  # of 1,152 silent samples each
    layout = struct.pack("<2H2I3H", 85, 1, 44100, 16000, 1, 0, 12) + bytes(12)
    chunks = {b"fmt ": layout, b"data": frames, b"LIST": b"INFO" + bytes(72)}
    body = b"WAVE" + b"".join(
        name + struct.pack("<I", len(data)) + data + bytes(len(data) % 2)
        for name, data in chunks.items()
    )
    samples, rate = load_samples(b"RIFF" + struct.pack("<I", len(body)) + body)
    assert (len(samples), rate) == (8 * 1152, 44100)
    assert capfd.readouterr().err == ""


def test_a_file_cut_short_gives_what_it_has():
    assert len(load_samples(encode(sine(440))[: 44 + 2 * 1000])[0]) == 1000


@pytest.mark.parametrize(
    "data", [b"", b"text", b"RIFF\0\0\0\0WAVE", encode(np.zeros(0)), midi_file()], ids=range(5)
)
def test_no_sound(data):
    with pytest.raises(FormatError):
        load_samples(data)


@pytest.mark.parametrize("data", [b"", b"text", b"MThd", midi_file()[:20]])
def test_no_music(data):
    with pytest.raises(FormatError):
        open_music(data)


@pytest.fixture(params=["openmpt", "xmp"])
def tracker(request, monkeypatch):
    if request.param == "xmp":
        monkeypatch.delitem(system.LIBRARIES, "openmpt")


def test_module_plays_to_its_end_and_then_again(tracker):
    module = open_music(protracker_module())
    for _ in range(2):
        samples = one_pass(module)
        assert len(samples) / RATE == pytest.approx(8 * 0.12, abs=0.15)
        assert pitch_of(samples) == pytest.approx(8287 / 32, abs=3)
    module.close()


@pytest.mark.parametrize("wrapper", [b"", struct.pack("<4sI8sI", b"RIFF", 50, b"RMIDdata", 38)])
def test_midi_plays_to_its_end_and_then_again(wrapper):
    song = open_music(wrapper + midi_file())
    for _ in range(2):
        samples = one_pass(song)
        assert 1 <= len(samples) / RATE < 4  # the note may be left to die away
        assert pitch_of(samples[:RATE]) == pytest.approx(440, abs=4)
    song.close()


def test_both_trackers_are_as_loud_on_each_side():
    heard = [one_pass(player(protracker_module())) for player in (Module, XmpModule)]
    assert heard[1].std(axis=0) == pytest.approx(heard[0].std(axis=0), rel=0.02)


def test_a_library_that_cannot_be_opened_has_a_fallback(monkeypatch):
    monkeypatch.setitem(system.LIBRARIES, "openmpt", ("libabsent.so.0", "its-package"))
    monkeypatch.setattr(
        "blitzrt.formats.audio.tracker.library", lambda: open_library("openmpt", {})
    )
    assert isinstance(open_music(protracker_module()), XmpModule)


def test_what_is_missing_is_named(monkeypatch):
    with pytest.raises(MissingLibraryError, match="apt install its-package"):
        monkeypatch.setitem(system.LIBRARIES, "absent", ("libabsent.so.0", "its-package"))
        open_library("absent", {})
    monkeypatch.setattr(midi, "SOUND_FONTS", [])
    with pytest.raises(MissingLibraryError, match="apt install timgm6mb-soundfont"):
        open_music(midi_file())


def test_a_damaged_sound_font_is_named(monkeypatch, tmp_path):
    (tmp_path / "a.sf2").write_bytes(b"RIFF")
    monkeypatch.setattr(midi, "SOUND_FONTS", [tmp_path / "a.sf2"])
    with pytest.raises(FormatError, match=r"a\.sf2 cannot be read"):
        open_music(midi_file())


@pytest.mark.parametrize("kind", [*RECORDINGS, protracker_module, midi_file], ids=range(13))
def test_damage_is_refused_or_played(kind, tracker):
    whole = kind() if callable(kind) else encode(sine(440, 0.1), *kind)
    random = np.random.default_rng(1)
    outcomes = set()
    for length in [4, *random.integers(len(whole) // 2, 2 * len(whole), 12)]:
        data = np.frombuffer(whole[:length], np.uint8).copy()
        data[random.integers(0, min(len(data), 200), 2)] = random.integers(0, 256, 2)
        try:
            decoder = open_music(data.tobytes())
        except FormatError:
            outcomes.add("refused")
            continue
        assert one_pass(decoder, limit=8192).dtype == np.int16
        decoder.close()
    assert "refused" in outcomes
