"""Makes sound and music files, and measures samples."""

import struct

import numpy as np

RATE = 44100


def sine(hertz, seconds=1.0, rate=RATE):
    """Of amplitude 0.5."""
    return 0.5 * np.sin(2 * np.pi * hertz / rate * np.arange(round(seconds * rate)))


def pitch_of(samples, rate=RATE):
    """Return the strongest frequency."""
    mono = samples.reshape(len(samples), -1).mean(axis=1)
    spectrum = np.abs(np.fft.rfft((mono - mono.mean()) * np.hanning(len(mono)), 4 * rate))
    return spectrum.argmax() / 4


def protracker_module():
    """Eight rows of 0.12 s with one note: a wave of 32 samples, at the Amiga's 8,287 a second."""
    instrument = struct.pack(">22xHBBHH", 16, 0, 64, 0, 16)
    header = bytes(20) + instrument + bytes(30 * 30) + bytes([1, 127]) + bytes(128) + b"M.K."
    pattern = bytearray(1024)
    pattern[:4] = struct.pack(">HH", 428, 0x1000)
    pattern[7 * 16 + 2] = 0x0D  # ends the pattern
    return header + pattern + (200 * sine(1, rate=32)).astype(np.int8).tobytes()


def module_of_notes(periods, loop_to=0):
    """A pattern of 1.92 s for each period, or without a new note for 0. The last jumps back."""
    header = bytearray(protracker_module()[:1084])
    header[950], header[952 : 952 + len(periods)] = len(periods), range(len(periods))
    patterns = [bytearray(1024) for _ in periods]
    for pattern, period in zip(patterns, periods, strict=True):
        pattern[:4] = struct.pack(">HH", period, 0x1000 if period else 0)
        pattern[15 * 16 + 2] = 0x0D
    patterns[-1][15 * 16 + 2 : 15 * 16 + 4] = 0x0B, loop_to
    return bytes(header) + b"".join(patterns) + protracker_module()[-32:]


def midi_file():
    """A flute that holds A, 440 Hz, for a second."""
    return midi_track("00 c0 49  00 90 45 7f  81 40 80 45 00")


def midi_track(events):
    """In hex, with 192 ticks to a second."""
    track = bytes.fromhex(f"{events} 00 ff 2f 00")
    return struct.pack(">4sI3H4sI", b"MThd", 6, 0, 1, 96, b"MTrk", len(track)) + track
