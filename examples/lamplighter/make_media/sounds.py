"""The tune, which loops without a seam, and the sound effects."""

from pathlib import Path

import numpy as np
import soundfile
from fields import Array

RATE = 22050
BEAT = 0.42  # seconds; a bar has six

# Notes are MIDI numbers. Each bar has a chord, and a melody with 0 for a rest.
BARS = [
    ((50, 57, 62, 65), (74, 0, 0, 77, 0, 76)),
    ((46, 53, 58, 62), (74, 0, 0, 0, 70, 72)),
    ((41, 53, 57, 60), (69, 0, 72, 77, 0, 79)),
    ((48, 55, 60, 64), (76, 0, 0, 0, 0, 0)),
    ((50, 57, 62, 65), (81, 0, 0, 79, 0, 77)),
    ((46, 53, 58, 62), (77, 0, 74, 70, 0, 74)),
    ((43, 55, 58, 62), (79, 0, 77, 74, 0, 70)),
    ((45, 52, 57, 61), (76, 0, 0, 73, 0, 0)),
]


def write(media: Path) -> None:
    soundfile.write(media / "theme.ogg", theme(), RATE)
    effects = {
        "click": 0.5 * bell(81, 0.15),
        "step": 0.25 * hiss(0.09, 900) * fade(0.09),
        "flare": 0.7 * hiss(0.7, 1500) * fade(0.7) + 0.4 * bell(62, 0.7),
        "chill": 0.35 * (bell(44, 0.6) + bell(45, 0.6) + bell(87, 0.6) / 3),
        "kindle": chime(74, 77, 81, 86),
        "won": chime(62, 66, 69, 74, 78, 81, 86, 90),
        "lost": chime(69, 65, 62, 57, 50),
    }
    for name, samples in effects.items():
        soundfile.write(media / f"{name}.wav", np.clip(samples, -1, 1), RATE)


def clock(seconds: float) -> Array:
    return np.arange(round(seconds * RATE)) / RATE


def fade(seconds: float) -> Array:
    time = clock(seconds)
    return np.minimum(time / 0.004, 1) * (1 - time / seconds) ** 3


def tone(note: float, seconds: float) -> Array:
    return np.sin(2 * np.pi * 440 * 2 ** ((note - 69) / 12) * clock(seconds))


def bell(note: int, seconds: float) -> Array:
    envelope = fade(seconds)
    overtones = 0.35 * tone(note + 12, seconds) + 0.2 * tone(note + 24, seconds) * envelope**2
    return (tone(note, seconds) + overtones * envelope) * envelope


def pad(note: int, seconds: float) -> Array:
    swell = np.sin(np.pi * clock(seconds) / seconds) ** 2
    return (tone(note - 0.05, seconds) + tone(note + 0.05, seconds)) * swell


def hiss(seconds: float, hertz: float) -> Array:
    """Noise without much above that pitch, whose end joins its start."""
    count = len(clock(seconds))
    spectrum = np.fft.rfft(np.random.default_rng(1).normal(size=count))
    noise = np.fft.irfft(spectrum / (1 + (np.fft.rfftfreq(count, 1 / RATE) / hertz) ** 2), count)
    return noise / np.abs(noise).max()


def play(track: Array, seconds: float, samples: Array) -> None:
    """What rings on past the track's end is heard at its start."""
    track[(round(seconds * RATE) + np.arange(len(samples))) % len(track)] += samples


def chime(*notes: int) -> Array:
    track = 0 * clock(0.12 * len(notes) + 1.6)
    for index, note in enumerate(notes):
        play(track, 0.12 * index, 0.25 * bell(note, 1.6))
    return track


def theme() -> Array:
    seconds = 6 * BEAT * len(BARS)
    surf = hiss(seconds, 600) * (1.3 + np.sin(6 * np.pi * clock(seconds) / seconds))
    track = 0.04 * surf
    for bar, (chord, melody) in enumerate(BARS):
        for note in chord:
            play(track, (6 * bar - 1.5) * BEAT, 0.025 * pad(note, 9 * BEAT))
        for beat, (string, note) in enumerate(zip((0, 1, 2, 3, 2, 1), melody, strict=True)):
            play(track, (6 * bar + beat) * BEAT, 0.09 * bell(chord[string], 1.5))
            if note:
                play(track, (6 * bar + beat) * BEAT, 0.14 * bell(note, 2.4))
    echoes = [np.roll(track, round(beats * BEAT * RATE)) for beats in (0.75, 1.5)]
    return np.stack([track + 0.3 * echo for echo in echoes], -1)
