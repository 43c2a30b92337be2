"""What the peers' programs share. scenes.bb has the same numbers, in Blitz3D's axes like these."""

import sys
import time
from collections.abc import Callable

from bench.frames.layout import DISTANCE, WARM_UP

COUNT = 2000
LAST_ANGLE = 30
WALL = DISTANCE + 3
SUN_DIRECTION = (0.35355, -0.5, 0.79057)
SUN_LEVEL = 170
SHADOW_SIZE = 2048
LAMP_RANGE = 9
LAMPS = [
    ((40 * (i % 4) - 60, 60 * (i // 4) - 30, DISTANCE - 10), (255 * (i % 2), 128, 255 * (i // 4)))
    for i in range(8)
]
"""The position and the colour of each."""


def time_frames(draw: Callable[[int], None], finish: Callable[[], object]) -> None:
    """`draw` takes the angle of the cubes, and `finish` waits for the GPU."""
    clocks = time.perf_counter, time.thread_time, time.process_time
    for angle in range(WARM_UP):
        draw(angle)
    finish()
    starts = [clock() for clock in clocks]
    frames = 1
    while time.perf_counter() - starts[0] < float(sys.argv[1]):
        draw(2 * frames)
        frames += 1
    draw(LAST_ANGLE)
    finish()
    print(*((clock() - start) / frames for clock, start in zip(clocks, starts, strict=True)))
