"""Sounds and music take the samples of their changed files."""

from typing import NamedTuple

from blitzrt.native import lib
from blitzrt.watching.loads import Load


class WatchedSound(NamedTuple):
    load: Load
    handle: int

    @property
    def is_alive(self) -> bool:
        return bool(lib.bb_VerifySound(self.handle))

    def reload(self) -> None:
        lib.bb_sound_replace(self.handle, self.load.again())


class WatchedMusic(NamedTuple):
    load: Load
    channel: int

    @property
    def is_alive(self) -> bool:
        return bool(lib.bb_ChannelPlaying(self.channel))

    def reload(self) -> None:
        volume = lib.bb_GetChannelVolume(self.channel)
        lib.bb_ChannelVolume(self.load.again(), volume)
