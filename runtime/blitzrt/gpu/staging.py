"""Memory that the program writes and the GPU copies from. It is kept, and used in turn."""

from collections import deque

import numpy as np

from blitzrt.gpu.device import Gpu
from blitzrt.gpu.wgpu_internals import UploadBuffer
from blitzrt.profiling import waiting_for_gpu

ROW_ALIGNMENT = 256
LEVEL_ALIGNMENT = 512  # for Direct3D
BAND_BYTES = 3 << 19
LARGEST = 4 * BAND_BYTES
# By size, how many may be on their way before the next waits for the GPU.
MOST_BUFFERS = {BAND_BYTES // 16: 16, BAND_BYTES // 4: 4, BAND_BYTES: 3, LARGEST: 2}


def aligned(size: int, alignment: int) -> int:
    return -(-size // alignment) * alignment


class Staging:
    def __init__(self, gpu: Gpu) -> None:
        self._gpu = gpu
        self._returning: dict[int, deque[UploadBuffer]] = {size: deque() for size in MOST_BUFFERS}
        """Oldest first."""

    def take(self, byte_count: int) -> tuple[UploadBuffer, np.ndarray] | None:
        """Return a buffer and its memory, which is never to be read. None if there is no room."""
        size = next(size for size in MOST_BUFFERS if size >= byte_count)
        buffers = self._returning[size]
        with waiting_for_gpu():
            is_busy = buffers and not buffers[0].poll()
        if is_busy and len(buffers) >= MOST_BUFFERS[size]:
            self._gpu.wait()
        if buffers and buffers[0].is_writable:
            buffer: UploadBuffer | None = buffers.popleft()
        else:
            buffer = self._gpu.try_to_allocate(size, lambda: UploadBuffer(self._gpu.device, size))
        return (buffer, np.frombuffer(buffer.memory(), np.uint8)) if buffer else None

    def give_back(self, buffer: UploadBuffer) -> None:
        """Whatever copies from it has been submitted."""
        buffer.close()
        buffer.reopen()
        self._returning[buffer.size].append(buffer)
