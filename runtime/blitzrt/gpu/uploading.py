"""Has the bands of a stream written into staging memory, on several cores, and sends them over."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
import wgpu

from blitzrt.gpu.device import Gpu
from blitzrt.gpu.layout import Band, Layout, Part, Stream
from blitzrt.gpu.staging import (
    BAND_BYTES,
    LARGEST,
    LEVEL_ALIGNMENT,
    ROW_ALIGNMENT,
    Staging,
    aligned,
)
from blitzrt.gpu.wgpu_internals import TextureCopy, UploadBuffer
from blitzrt.kernels import Pixels
from blitzrt.platform import system

if TYPE_CHECKING:
    from concurrent.futures import Future, ThreadPoolExecutor

MOST_HELPERS = 4
"""More would only wait for memory."""


class NoRoomError(Exception):
    pass


class Batch(NamedTuple):
    """Bands that share a buffer."""

    buffer: UploadBuffer
    copies: list[TextureCopy]
    work: list[tuple[Band, list[Pixels]]]

    def fill(self) -> None:
        for band, targets in self.work:
            band.fill(targets)


def staged_size(layout: Layout, part: Part) -> int:
    pitch = aligned(layout.extent(part.level).row_bytes, ROW_ALIGNMENT)
    return aligned(len(part.rows) * pitch, LEVEL_ALIGNMENT)


def grouped(layout: Layout, bands: Iterable[Band], limit: int) -> Iterator[tuple[list[Band], int]]:
    """Yield the bands that fit a buffer together, with their size. None is held back for long."""
    group: list[Band] = []
    total = 0
    for band in bands:
        size = sum(staged_size(layout, part) for part in band.parts)
        if group and (total + size > limit or band.follows):
            yield group, total
            group, total = [], 0
        group.append(band)
        total += size
        if total > limit * 3 // 4:
            yield group, total
            group, total = [], 0
    if group:
        yield group, total


class Uploader:
    def __init__(self, gpu: Gpu) -> None:
        self._gpu = gpu
        self._staging = Staging(gpu)

    @cached_property
    def _helper_count(self) -> int:
        return min(MOST_HELPERS, system.core_count() - 1)

    @cached_property
    def _helpers(self) -> ThreadPoolExecutor:
        from concurrent.futures import ThreadPoolExecutor

        return ThreadPoolExecutor(self._helper_count, "decoder")

    def write(self, stream: Stream, texture: wgpu.GPUTexture) -> bool:
        """Tell whether there was room. Raises what the stream raises."""
        layout = stream.layout
        whole = (Part(n, range(layout.extent(n).row_count)) for n in range(layout.level_count))
        # wgpu clears a level that arrives in parts, so what fits goes whole.
        fits = sum(staged_size(layout, part) for part in whole) <= LARGEST
        helpers = self._helper_count if stream.is_slow or not fits else 0
        limit = LARGEST if fits and not helpers else BAND_BYTES
        under_way: deque[tuple[Batch, Future[None] | None]] = deque()
        try:
            for bands, size in grouped(layout, stream.bands(limit), limit):
                while under_way and bands[0].follows:
                    self._send_oldest(under_way, texture)
                batch = self._stage(layout, bands, size)
                # This thread takes its share, unless it is kept busy by reading.
                busy = sum(bool(future and not future.done()) for _, future in under_way)
                if busy < helpers and not bands[0].follows:
                    under_way.append((batch, self._helpers.submit(batch.fill)))
                else:
                    under_way.append((batch, None))
                    batch.fill()
                while len(under_way) > helpers + 1 or is_filled(under_way):
                    self._send_oldest(under_way, texture)
            while under_way:
                self._send_oldest(under_way, texture)
        except NoRoomError:
            return False
        finally:
            for batch, future in under_way:
                if future:
                    future.exception()  # it must be done with the memory
                batch.buffer.close()
                self._staging.give_back(batch.buffer)
        return True

    def _stage(self, layout: Layout, bands: list[Band], size: int) -> Batch:
        if not (taken := self._staging.take(size)):
            raise NoRoomError
        buffer, memory = taken
        batch, offset = Batch(buffer, [], []), 0
        for band in bands:
            targets = []
            for part in band.parts:
                width, _, row_height, row_bytes = layout.extent(part.level)
                count, pitch = len(part.rows), aligned(row_bytes, ROW_ALIGNMENT)
                targets.append(np.ndarray((count, row_bytes), np.uint8, memory, offset, (pitch, 1)))
                top, height = part.rows.start * row_height, count * row_height
                batch.copies.append(TextureCopy(offset, pitch, part.level, top, width, height))
                offset += aligned(count * pitch, LEVEL_ALIGNMENT)
            batch.work.append((band, targets))
        return batch

    def _send_oldest(
        self, under_way: deque[tuple[Batch, Future[None] | None]], texture: wgpu.GPUTexture
    ) -> None:
        batch, future = under_way[0]
        if future:
            future.result()
        under_way.popleft()
        batch.buffer.close()
        with self._gpu.commands() as commands:
            batch.buffer.copy_to(texture, batch.copies, commands)
        self._staging.give_back(batch.buffer)


def is_filled(under_way: deque[tuple[Batch, Future[None] | None]]) -> bool:
    """Whether the oldest can be sent without waiting."""
    return bool(under_way) and ((future := under_way[0][1]) is None or future.done())
