"""The account of video memory that textures take."""

from typing import NamedTuple, Protocol

from blitzrt.errors import BlitzError
from blitzrt.native import lib, note


class Capacity(NamedTuple):
    total: int = 0
    budget: int = 0
    """What this program may use."""


class NoRoomError(Exception):
    """A texture in system memory cannot be sent over until others have left."""


class Resident(Protocol):
    last_use: int

    def move_out(self) -> None: ...


def megabytes(byte_count: int) -> str:
    return f"{byte_count / 2**20:.1f} MB"


class VideoMemory:
    def __init__(self) -> None:
        budget = lib.bb_settings.texture_budget
        self.budget: int | None = budget if budget >= 0 else None
        """Without one, memory is full when the card refuses a texture."""
        self.used = 0
        self.residents: dict[Resident, None] = {}
        """The frames that hold video memory, and may be moved to system memory."""
        self.use = 0
        """Counts the times that frames are drawn or copied. Those of the present one must stay."""
        self._noted = False

    def end_use(self) -> None:
        self.use += 1

    def evict(self) -> bool:
        """Move out the frame that has gone unused for longest, if there is one."""
        idle = [frame for frame in self.residents if frame.last_use != self.use]
        if idle:
            min(idle, key=lambda frame: frame.last_use).move_out()
        return bool(idle)

    def take(self, byte_count: int) -> bool:
        if self.budget is not None and self.used + byte_count > self.budget:
            return False
        self.used += byte_count
        return True

    def give_back(self, byte_count: int) -> None:
        self.used -= byte_count

    def overflow(self, byte_count: int, *, video_only: bool) -> None:
        """Allow a texture that found no room into system memory, or stop the program."""
        if video_only:
            raise BlitzError(
                f"out of video memory: a texture with flag 256 needs {megabytes(byte_count)}, "
                f"and other textures use {megabytes(self.used)}"
            )
        if not self._noted:
            self._noted = True
            note("video memory is full, so some textures stay in system memory, which is slower")
