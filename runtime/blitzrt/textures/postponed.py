"""The pictures of originals that have been loaded, but not yet decoded."""

from functools import partial

import numpy as np

from blitzrt.formats import FormatError
from blitzrt.formats.pictures import Bitmap, Picture
from blitzrt.gpu.layout import Chain
from blitzrt.kernels import Bytes
from blitzrt.loading.jobs import Job, Pool
from blitzrt.native import note
from blitzrt.textures import preparing
from blitzrt.textures.frame import Frame


class Postponed:
    def __init__(self, pool: Pool) -> None:
        self._pool = pool
        self._waiting: dict[Frame, tuple[Picture, str]] = {}
        """Oldest first, each with its file's name."""
        self._ahead: dict[Frame, Job[Chain]] = {}
        """The one that a loader thread is working on, if any."""

    def __contains__(self, frame: Frame) -> bool:
        return frame in self._waiting

    def add(self, frame: Frame, picture: Picture, name: str) -> None:
        self._waiting[frame] = picture, name

    def discard(self, frame: Frame) -> None:
        self._waiting.pop(frame, None)
        if job := self._ahead.pop(frame, None):
            job.close()

    def take(self, frame: Frame) -> list[Bytes]:
        """Return its mip chain."""
        picture, name = self._waiting[frame]
        try:
            return (self._ahead.get(frame) or self._job(frame, None)).result().levels
        except FormatError as error:
            # It is too late for the load to give 0, and white looks like no texture.
            note(f'cannot load "{name}": {error}')
            white = np.full((picture.height, picture.width, 4), 255, np.uint8)
            return preparing.prepare_bitmap(Bitmap(white, False), frame.recipe).levels
        finally:
            self.discard(frame)

    def work_ahead(self) -> Frame | None:
        """Have the oldest decoded on another thread. Return it once it can be taken at no cost."""
        if not (oldest := next(iter(self._waiting), None)):
            return None
        if oldest not in self._ahead:
            self._ahead[oldest] = self._job(oldest, self._pool)
        return None if self._ahead[oldest].is_under_way else oldest

    def _job(self, frame: Frame, pool: Pool | None) -> Job[Chain]:
        picture, _ = self._waiting[frame]
        work = partial(preparing.prepare, picture, frame.recipe)
        return Job(work, preparing.size_of(picture), pool)
