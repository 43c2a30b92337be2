"""Has the bands of a stream written into staging memory, on several cores, and sends them over."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
import wgpu

from blitzrt.gpu.device import Gpu
from blitzrt.gpu.layout import Band, Extent, Layout, Part, Stream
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


class Staged(NamedTuple):
    """Parts of levels that share a buffer."""

    buffer: UploadBuffer
    copies: list[TextureCopy]
    targets: list[Pixels]


class Batch(NamedTuple):
    staged: Staged
    future: Future[None] | None = None

    @property
    def is_busy(self) -> bool:
        return self.future is not None and not self.future.done()


def fill(bands: list[Band], staged: Staged) -> None:
    targets = iter(staged.targets)
    for band in bands:
        band.fill([next(targets) for _ in band.parts])


def settle(futures: list[Future[None]]) -> None:
    """Wait for all, and then raise the first error."""
    for error in [future.exception() for future in futures]:
        if error:
            raise error


def staged_size(extent: Extent, row_count: int) -> int:
    return aligned(row_count * aligned(extent.row_bytes, ROW_ALIGNMENT), LEVEL_ALIGNMENT)


def grouped(layout: Layout, bands: Iterable[Band]) -> Iterator[tuple[list[Band], int]]:
    """Yield the bands that fit a buffer together, with their size. None is held back for long."""
    group: list[Band] = []
    total, extents = 0, layout.extents
    for band in bands:
        size = sum(staged_size(extents[level], len(rows)) for level, rows in band.parts)
        if group and (total + size > BAND_BYTES or band.follows):
            yield group, total
            group, total = [], 0
        group.append(band)
        total += size
        if total > BAND_BYTES * 3 // 4:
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
        # wgpu clears a level that arrives in parts, and each submission costs 0.3 ms.
        extents = stream.layout.extents
        size = sum(staged_size(extent, extent.row_count) for extent in extents)
        try:
            if size <= LARGEST:
                self._write_whole(stream, size, texture)
            else:
                self._write_in_batches(stream, texture)
        except NoRoomError:
            return False
        return True

    def _write_whole(self, stream: Stream, size: int, texture: wgpu.GPUTexture) -> None:
        extents = stream.layout.extents
        whole = [Part(level, range(extent.row_count)) for level, extent in enumerate(extents)]
        staged = self._stage(stream.layout, whole, size)
        try:
            if stream.is_slow and self._helper_count:
                self._fill_with_help(stream, staged.targets)
            else:
                stream.fill(staged.targets, LARGEST)
            self._send(staged, texture)
        finally:
            self._staging.give_back(staged.buffer)

    def _fill_with_help(self, stream: Stream, levels: list[Pixels]) -> None:
        futures: list[Future[None]] = []
        try:
            for band in stream.bands(BAND_BYTES):
                if band.follows:
                    settle(futures)
                    band.fill_in(levels)
                else:
                    futures.append(self._helpers.submit(band.fill_in, levels))
        finally:
            settle(futures)

    def _write_in_batches(self, stream: Stream, texture: wgpu.GPUTexture) -> None:
        layout, helpers = stream.layout, self._helper_count
        under_way: deque[Batch] = deque()
        try:
            for bands, size in grouped(layout, stream.bands(BAND_BYTES)):
                while under_way and bands[0].follows:
                    self._send_oldest(under_way, texture)
                staged = self._stage(layout, [part for band in bands for part in band.parts], size)
                # This thread takes its share, unless it is kept busy by reading.
                if sum(batch.is_busy for batch in under_way) < helpers and not bands[0].follows:
                    under_way.append(Batch(staged, self._helpers.submit(fill, bands, staged)))
                else:
                    under_way.append(Batch(staged))
                    fill(bands, staged)
                while len(under_way) > helpers + 1 or (under_way and not under_way[0].is_busy):
                    self._send_oldest(under_way, texture)
            while under_way:
                self._send_oldest(under_way, texture)
        finally:
            for staged, future in under_way:
                if future:
                    future.exception()  # it must be done with the memory
                self._staging.give_back(staged.buffer)

    def _stage(self, layout: Layout, parts: list[Part], size: int) -> Staged:
        if not (taken := self._staging.take(size)):
            raise NoRoomError
        buffer, memory = taken
        staged, offset, extents = Staged(buffer, [], []), 0, layout.extents
        for level, rows in parts:
            width, _, row_height, row_bytes = extents[level]
            count, pitch = len(rows), aligned(row_bytes, ROW_ALIGNMENT)
            target = np.ndarray((count, row_bytes), np.uint8, memory, offset, (pitch, 1))
            top, height = rows.start * row_height, count * row_height
            staged.targets.append(target)
            staged.copies.append(TextureCopy(offset, pitch, level, top, width, height))
            offset += aligned(count * pitch, LEVEL_ALIGNMENT)
        return staged

    def _send_oldest(self, under_way: deque[Batch], texture: wgpu.GPUTexture) -> None:
        staged, future = under_way[0]
        if future:
            future.result()
        self._send(staged, texture)
        under_way.popleft()
        self._staging.give_back(staged.buffer)

    def _send(self, staged: Staged, texture: wgpu.GPUTexture) -> None:
        staged.buffer.close()
        with self._gpu.commands() as commands:
            staged.buffer.copy_to(texture, staged.copies, commands)
