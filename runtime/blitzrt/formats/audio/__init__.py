"""Turns sound and music files into samples."""

from blitzrt.formats.audio.base import Decoder
from blitzrt.formats.audio.midi import Midi, is_midi
from blitzrt.formats.audio.recording import Recording, is_recording
from blitzrt.formats.audio.tracker import Module


def open_music(data: bytes) -> Decoder:
    """Tell the format by the contents. Raises FormatError."""
    if is_midi(data):
        return Midi(data)
    # Modules come last, because the oldest have no signature.
    return Recording(data) if is_recording(data) else Module(data)
