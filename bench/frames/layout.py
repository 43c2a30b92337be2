"""What the peers' programs share. scenes.bb does the same in Blitz."""

import math
import sys
import time
from collections.abc import Callable

WIDTH, HEIGHT = 640, 480
DISTANCE = 80  # of the plane that things stand on; 160 x 120 of it are in view
WARM_UP = 5
ANIMATION_FRAMES = 60


def arguments() -> tuple[str, int, int]:
    """Return the scene, how many things are in it, and how many frames to time."""
    return sys.argv[1], int(sys.argv[2]), int(sys.argv[3])


def grid(count: int) -> list[tuple[float, float]]:
    columns = math.ceil(math.sqrt(count * 1.25))
    rows = math.ceil(count / columns)
    return [
        (150 * ((i % columns + 0.5) / columns - 0.5), 110 * ((i // columns + 0.5) / rows - 0.5))
        for i in range(count)
    ]


def color(index: int) -> tuple[int, int, int]:
    return 64 + index * 37 % 192, 64 + index * 59 % 192, 64 + index * 83 % 192


def image_place(index: int, frame: int) -> tuple[int, int]:
    return (index * 37 + frame) % (WIDTH - 32), index * 101 % (HEIGHT - 32)


def time_frames(draw: Callable[[int], None], frames: int) -> None:
    for frame in range(-WARM_UP, 0):
        draw(frame + frames)
    start, own_start = time.perf_counter(), time.thread_time_ns()
    for frame in range(frames):
        draw(frame)
    print(1e3 * (time.perf_counter() - start), time.thread_time_ns() - own_start)
