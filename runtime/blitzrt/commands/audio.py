"""The commands of include/blitz/commands/audio.h that read files or need the device."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from blitzrt.formats.audio import open_music
from blitzrt.formats.audio.recording import load_samples
from blitzrt.media_files import noting_failure, read_file
from blitzrt.native import ffi, lib, resolve_path

if TYPE_CHECKING:
    from blitzrt.audio.output import Output

LOOP = 2
"""A flag of PlayMusic. In forks of Blitz3D the others are FMOD's, and mean nothing here."""


def load_sound(get_audio: Callable[[], "Output"], file: bytes, is_3d: bool = False) -> int:
    with noting_failure(file):
        samples, rate = load_samples(read_file(resolve_path(file)), mono=is_3d)
        get_audio()  # PlaySound is C, and expects the device to be open
        frames, width = samples.shape
        return lib.bb_sound_new(ffi.from_buffer("int16_t[]", samples), frames, width, rate, is_3d)
    return 0


def load_3d_sound(get_audio: Callable[[], "Output"], file: bytes) -> int:
    return load_sound(get_audio, file, is_3d=True)


def play_music(get_audio: Callable[[], "Output"], file: bytes, mode: int) -> int:
    with noting_failure(file, "play"):
        path = resolve_path(file)
        decoder = open_music(read_file(path))
        decoder.loops = bool(mode & LOOP)
        return get_audio().play(path.resolve(), decoder, lib.bb_GetMusicBus())
    return 0


def seek_channel(get_audio: Callable[[], "Output"], channel: int, position: int) -> None:
    if lib.bb_channel_seek(channel, position):
        get_audio().wake()


def channel_loop(get_audio: Callable[[], "Output"], channel: int, loop: int) -> None:
    if lib.bb_channel_loop(channel, bool(loop)):
        get_audio().wake()


def audio_bus_volume(
    get_audio: Callable[[], "Output"], bus: int, volume: float, fade_ms: int
) -> None:
    if fade_ms > 0:
        get_audio()  # a fade goes by the device's clock
    lib.bb_bus_fade(bus, volume, fade_ms)
