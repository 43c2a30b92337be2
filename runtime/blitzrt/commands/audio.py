"""The commands of include/blitz/commands/audio.h that read files."""

from blitzrt.formats.audio import open_music
from blitzrt.formats.audio.recording import load_samples
from blitzrt.host import Host
from blitzrt.native import ffi, lib, resolve_path
from blitzrt.picture_files import noting_failure, read_file


def load_sound(host: Host, file: bytes, is_3d: bool = False) -> int:
    with noting_failure(file):
        samples, rate = load_samples(read_file(resolve_path(file)), mono=is_3d)
        _ = host.audio  # PlaySound is C, and expects the device to be open
        frames, width = samples.shape
        return lib.bb_sound_new(ffi.from_buffer("int16_t[]", samples), frames, width, rate, is_3d)
    return 0


def load_3d_sound(host: Host, file: bytes) -> int:
    return load_sound(host, file, is_3d=True)


def play_music(host: Host, file: bytes) -> int:
    with noting_failure(file, "play"):
        path = resolve_path(file)
        decoder = open_music(read_file(path))
        return host.audio.play(path.resolve(), decoder)
    return 0
