"""The players that Windows has in place of libopenmpt and FluidSynth."""

from pathlib import Path

import numpy as np
import pytest

from blitzrt.formats.audio import Midi
from harness import patched_host
from sound_files import RATE, midi_file, midi_track, pitch_of, protracker_module

FLUTE = "00 c0 49"
NOTE = "00 90 45 7f  83 00 80 45 00"
SONGS = {
    "plain": f"{FLUTE} {NOTE}",
    "soft": f"{FLUTE} 00 90 45 40  83 00 80 45 00",
    "volume": f"{FLUTE} 00 b0 07 40 {NOTE}",
    "expression": f"{FLUTE} 00 b0 0b 40 {NOTE}",
    "reset": f"{FLUTE} 00 b0 07 40  00 b0 0b 40  00 b0 79 00 {NOTE}",
    "left": f"{FLUTE} 00 b0 0a 00 {NOTE}",
    "pedal": f"{FLUTE} 00 b0 40 7f  00 90 45 7f  10 80 45 00  83 00 b0 40 00",
    "drum": "00 99 26 7f  83 00 89 26 00",
}
# Keeps all that the mixer is fed.
RECORDER = """
    from blitzrt.formats import audio
    open_music = audio.open_music

    def recording(data):
        song, blocks = open_music(data), []
        while len(block := song.read(4096)):
            blocks.append(block.tobytes())
        with open("heard", "ab") as file:
            file.write(b"".join(blocks)[: 4 * 44100].ljust(4 * 44100, b"\\0"))
        return song

    audio.open_music = recording
"""


def first_seconds(blitz, songs):
    for index, song in enumerate(songs):
        (blitz.folder / f"{index}.song").write_bytes(song)
    with patched_host(RECORDER, blitz.folder):
        blitz.lines(f'For n = 0 To {len(songs) - 1} : PlayMusic n + ".song" : Next')
    return np.fromfile(blitz.folder / "heard", np.int16).reshape(len(songs), RATE, 2)


def test_songs_have_their_pitch(blitz):
    heard = first_seconds(blitz, [protracker_module(), midi_file()])
    assert [pitch_of(song) for song in heard] == pytest.approx([8287 / 32, 440], abs=4)


def test_midi_is_as_loud_as_with_fluidsynth(blitz):
    songs = [midi_track(events) for events in SONGS.values()]
    for name, song, heard in zip(SONGS, songs, first_seconds(blitz, songs), strict=True):
        expected = Midi(song).read(RATE).std(axis=0)
        # FluidSynth's reverb reaches the far side.
        assert heard.std(axis=0) == pytest.approx(expected, abs=0.15 * expected.max()), name


def test_songs_loop_and_are_sought(blitz):
    tests = Path(__file__).parents[1]
    for path in (tests / "audio/songs.py", tests / "sound_files.py"):
        (blitz.folder / path.name).write_bytes(path.read_bytes())
    checks = """
        import sys
        sys.path.append(".")
        import songs
        from blitzrt.formats.audio import open_music

        for check in songs.MODULE_CHECKS + songs.MIDI_CHECKS:
            check(open_music)
            with open("passed", "a") as file:
                file.write("+")
    """
    with patched_host(checks, blitz.folder):
        blitz.lines('PlayMusic "none"')
    assert (blitz.folder / "passed").read_text() == "++++"


def test_damaged_songs_are_refused_or_played(blitz):
    random = np.random.default_rng(1)
    for index in range(100):
        data = np.frombuffer(
            protracker_module() if index % 4 == 0 else midi_file(), np.uint8
        ).copy()
        data[random.integers(4, min(len(data), 200), 2)] = random.integers(0, 256, 2)
        (blitz.folder / f"{index}.song").write_bytes(data[: random.integers(20, 4 * len(data))])
    program = """
        For n = 0 To 99
            channel = PlayMusic(n + ".song") : Print channel <> 0 : Delay 20 : StopChannel channel
        Next
    """
    process = blitz.run(program)
    assert (process.returncode, process.stderr) == (0, "")
    assert set(process.stdout.split()) == {"0", "1"}
