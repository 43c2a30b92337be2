"""Turns sound and music files into samples."""

from collections.abc import Callable
from contextlib import suppress

from blitzrt.formats import MissingLibraryError
from blitzrt.formats.audio.base import Decoder
from blitzrt.formats.audio.fluid import Midi
from blitzrt.formats.audio.midi_file import is_midi
from blitzrt.formats.audio.recording import Recording, is_recording
from blitzrt.formats.audio.tiny_midi import TinyMidi
from blitzrt.formats.audio.tracker import Module
from blitzrt.formats.audio.xmp import XmpModule
from blitzrt.platform import system

Player = Callable[[bytes], Decoder]


def open_music(data: bytes) -> Decoder:
    """Tell the format by the contents. Raises FormatError."""
    if is_midi(data):
        return open_song(data, "fluidsynth", Midi, TinyMidi)
    if is_recording(data):
        return Recording(data)
    # Modules come last, because the oldest have no signature.
    return open_song(data, "openmpt", Module, XmpModule)


def open_song(data: bytes, library: str, player: Player, fallback: Player) -> Decoder:
    """The system's library is more faithful. The fallback comes in a wheel, and runs anywhere."""
    if library not in system.LIBRARIES:
        return fallback(data)
    try:
        return player(data)
    except MissingLibraryError:
        with suppress(MissingLibraryError):
            return fallback(data)
        raise
