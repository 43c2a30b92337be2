"""What every player of modules and MIDI must do as it loops and seeks, here and on Windows.

Each check takes a function that opens a file's bytes.
"""

import numpy as np

from sound_files import RATE, midi_track, module_of_notes

PERIODS = [428, 214, 0, 285, 856]
PATTERN = round(1.92 * RATE)
# A flute: A for 1 s; then at twice the tempo and half the level, E for 1 s; then a rest of 0.25 s.
TUNE = midi_track(
    "00 c0 49  00 90 45 7f  81 40 45 00  00 ff 51 03 03 d0 90  00 b0 07 5a  00 90 4c 7f"
    "  83 00 80 4c 00  60 ff 01 00"
)


def read(decoder, frames):
    """Return so many frames, or those up to the end of a pass."""
    blocks = [np.empty((0, decoder.width), np.int16)]
    while frames and len(block := decoder.read(min(frames, 4096))):
        blocks.append(block)
        frames -= len(block)
    return np.concatenate(blocks)


def looping(decoder):
    decoder.loops = True
    return decoder


def pitch_of(samples):
    """Without numpy.fft, which a bundle leaves out. Notes here are below 700 Hz."""
    mono, candidates = samples[:16000:8].mean(axis=1), np.arange(100, 700)
    waves = np.exp(2j * np.pi * 8 / RATE * np.outer(candidates, np.arange(len(mono))))
    return candidates[abs((waves * mono).sum(axis=1)).argmax()]


def amiga_hertz(period):
    return 3546895 / period / 32


def a_module_loops_to_where_it_says(open_music):
    module = looping(open_music(module_of_notes(PERIODS, loop_to=2)))
    assert module.length == 5 * PATTERN
    first = read(module, 99 * RATE)
    assert (len(first), module.go_round()) == (5 * PATTERN, 2 * PATTERN)
    second = read(module, 99 * RATE)
    assert (len(second), module.go_round()) == (3 * PATTERN, 2 * PATTERN)
    # The last note is held across the seam, so its wave goes on unbroken.
    seam = np.concatenate((first[-2000:, 0], second[:2000, 0])).astype(float)
    assert abs(np.diff(seam, 2)).max() < 0.02 * seam.max()
    assert abs(pitch_of(second[:RATE]) - amiga_hertz(856)) < 2


def a_module_is_sought_to_the_millisecond(open_music):
    module = looping(open_music(module_of_notes(PERIODS)))
    for frame in (4 * PATTERN - 9000, 1000, 2 * PATTERN + 5000, 5 * PATTERN - 7000):
        module.seek(frame)
        rest = read(module, 99 * RATE)
        assert abs(len(rest) - (5 * PATTERN - frame)) < RATE / 1000, frame
        period = [each for each in PERIODS[: frame // PATTERN + 1] if each][-1]
        assert abs(pitch_of(rest[:6000]) - amiga_hertz(period)) < 4, frame
        assert module.go_round() == 0


def midi_loops_in_time_with_its_notes_ringing_on(open_music):
    song = looping(open_music(TUNE))
    assert song.length == 2.25 * RATE
    passes = [read(song, 99 * RATE) for _ in range(3)]
    assert [len(each) for each in passes] == [2.25 * RATE] * 3
    for each in passes:
        assert abs(pitch_of(each[:RATE]) - 440) < 4 and abs(pitch_of(each[RATE:]) - 659) < 6
        assert abs(each[:RATE].std() / passes[0][:RATE].std() - 1) < 0.05
    held = looping(open_music(midi_track("00 c0 49  00 90 45 7f  81 40 80 45 00")))
    before, after = read(held, 99 * RATE), read(held, 200)
    assert after.std() > 0.5 * before[-200:].std()


def midi_is_sought_with_its_instruments_levels_and_held_notes(open_music):
    song = looping(open_music(TUNE))
    whole = read(song, 99 * RATE)
    for start, hertz in ((1.25, 659), (0.25, 440)):
        frame = round(start * RATE)
        song.seek(frame)
        rest = read(song, 99 * RATE)
        assert len(rest) == len(whole) - frame
        settled = slice(RATE // 2, RATE * 3 // 4)  # after the attack
        heard, expected = rest[settled], whole[frame:][settled]
        assert abs(pitch_of(heard) - hertz) < 6
        assert abs(heard.std() / expected.std() - 1) < 0.2


MODULE_CHECKS = [a_module_loops_to_where_it_says, a_module_is_sought_to_the_millisecond]
MIDI_CHECKS = [
    midi_loops_in_time_with_its_notes_ringing_on,
    midi_is_sought_with_its_instruments_levels_and_held_notes,
]
