"""Plants, rocks and buildings, each standing on the origin."""

import numpy as np
from shapes import Shape, ball, box, joined, lathe

WOOD, IRON, STONE, PLASTER, RED = "#6b4a3a", "#33303f", "#8d8798", "#f3eadf", "#cf4a3c"


def trees() -> list[Shape]:
    pines = [pine("#1f5550", "#4f9468", 4), pine("#24504f", "#6ba05e", 5)]
    leafy = [broadleaf("#b8482f", "#f5a742"), broadleaf("#c9772d", "#f7d060")]
    return [tree.swaying(0.02) for tree in 2 * pines + leafy]


def pine(dark: str, light: str, tiers: int) -> Shape:
    parts = [lathe(WOOD, 5, (0.2, 0), (0.13, 1.3))]
    for tier in range(tiers):
        radius = 1.35 * (1 - tier / (tiers + 0.8))
        boughs = lathe(dark, 7, (0, 0.15), (radius, 0), (0, 1.5)).tipped(light)
        parts.append(boughs.turned("y", 25 * tier).dented(0.06, tier).moved(0, 1 + 0.72 * tier, 0))
    return joined(*parts)


def broadleaf(dark: str, light: str) -> Shape:
    clumps = (1.15, 0, 2.9, 0), (0.8, 0.85, 2.3, 0.2), (0.75, -0.75, 2.25, -0.35)
    crown = joined(*(ball(dark, size, 7).dented(0.09, size).moved(*at) for size, *at in clumps))
    return joined(lathe(WOOD, 5, (0.24, 0), (0.14, 0.6), (0.11, 2.2)), crown.tipped(light))


def rock(size: float, random: np.random.Generator) -> Shape:
    stone = ball("#5d586f", 1, 5).dented(0.2, random.uniform(0, 9)).tipped("#a49aa6")
    stone = stone.scaled(size, size * random.uniform(0.6, 1.1), size * random.uniform(0.8, 1.3))
    return stone.turned("y", random.uniform(0, 360))


def flagstone(random: np.random.Generator) -> Shape:
    size = random.uniform(0.14, 0.27)
    color = random.choice(["#a39a9c", "#8f8a96", "#b3a396"])
    stone = lathe(color, random.integers(5, 7), (size + 0.03, -0.06), (size, 0.025), (0, 0.03))
    return stone.scaled(1.15, 1, 0.9).turned("y", random.uniform(0, 360))


def blade(color: str, width: float, height: float, lean: float) -> Shape:
    return Shape.of(np.array([[(-width, 0, 0), (0, height, lean), (width, 0, 0)]]), color)


def tuft(random: np.random.Generator) -> Shape:
    blades = [
        blade("#4c8450", 0.045, random.uniform(0.16, 0.4), 0.14)
        .moved(0, 0, random.uniform(0.03, 0.16))
        .turned("y", 72 * i + random.uniform(0, 50))
        for i in range(5)
    ]
    return joined(*blades).tipped("#a9c46c").swaying(0.22)


def flower(color: str) -> Shape:
    head = lathe(color, 5, (0, 0.3), (0.06, 0.35), (0, 0.38))
    return joined(blade("#5f9450", 0.02, 0.34, 0), head).swaying(0.22)


def lighthouse() -> Shape:
    def wall(band: int) -> tuple[float, float]:
        return 1.75 - 0.14 * band, 0.6 + 1.55 * band

    bands = [lathe(RED if i % 2 else PLASTER, 12, wall(i), wall(i + 1)) for i in range(5)]
    post = box(IRON, 0.06, 0.6, 0.06).moved(1.55, 8.8, 0)
    bar = box(IRON, 0.09, 1.5, 0.09).moved(0.85, 8.8, 0)
    return joined(
        lathe(STONE, 12, (2.2, -1), (2.05, 0.6), (0, 0.6)),
        *bands,
        lathe(IRON, 12, (1.05, 8.2), (1.65, 8.65), (1.65, 8.8), (0, 8.8)),
        lathe(IRON, 12, (1.52, 9.36), (1.6, 9.36), (1.6, 9.44), (1.52, 9.44), (1.52, 9.36)),
        *(post.turned("y", 30 * i) for i in range(12)),
        *(bar.turned("y", 60 * i) for i in range(6)),
        lathe(RED, 12, (0, 10.2), (1.2, 10.2), (0.6, 11), (0.08, 11.4), (0, 12.2)),
        box(WOOD, 0.9, 1.9, 0.7).moved(0, 0, -1.85),
        *(box(IRON, 0.35, 0.6, 0.3).moved(0, y, 0.09 * y - 1.65) for y in (4.2, 7.2)),
    )


def lighthouse_glass() -> Shape:
    return lathe("white", 12, (0.8, 8.8), (0.8, 10.2))


def cottage() -> Shape:
    gable = lathe(PLASTER, 3, (0, -1.7), (1, -1.7), (1, 1.7), (0, 1.7)).turned("z", -90)
    pitch = box("#8f3f3f", 4, 0.14, 2.2).moved(0, 0, 1.05).turned("x", 40).moved(0, 3.15, 0)
    return joined(
        box(STONE, 3.5, 2.3, 2.9).moved(0, -2, 0),
        box(PLASTER, 3.4, 2, 2.8),
        gable.scaled(1, 0.78, 1.6).moved(0, 2.39, 0),
        pitch,
        pitch.turned("y", 180),
        box(STONE, 0.5, 1.6, 0.5).moved(1, 2.3, 0.4),
        box(WOOD, 0.7, 1.5, 0.1).moved(0, 0.1, -1.45),
    )


def cottage_windows() -> Shape:
    pane = box("white", 0.24, 0.28, 0.24)
    window = joined(*(pane.moved(x, y, x) for x in (-0.15, 0.15) for y in (0.9, 1.24)))
    front, side = window.scaled(1, 1, 0.1), window.scaled(0.1, 1, 1)
    return joined(front.moved(-1, 0, -1.42), front.moved(1, 0, -1.42), side.moved(-1.72, 0, 0))


def boat() -> Shape:
    outside = lathe("#3f7f95", 8, (0.5, -0.1), (0.7, 0.3))
    inside = lathe("#c99a68", 8, (0.7, 0.3), (0.72, 0.38), (0.6, 0.38), (0.5, 0.08), (0, 0.08))
    sail = Shape.of(np.array([[(0, 0.8, 0.3), (0, 3.1, 0.35), (0.3, 0.85, -1.4)]]), PLASTER)
    return joined(
        joined(outside, inside).scaled(0.9, 1, 2.3),
        box(WOOD, 0.08, 3.2, 0.08).moved(0, 0, 0.4),
        sail,
        Shape.of(sail.corners[:, ::-1], PLASTER),
    )
