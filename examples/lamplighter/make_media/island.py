"""The level: the ground, what grows and stands on it, and named places for the game to fill."""

from dataclasses import replace
from pathlib import Path

import land
import numpy as np
import props
from fields import Array, gradient, mix, rgb, smoothstep, tiling_noise, waves
from gltf import Model
from pictures import save_dds, to_image
from PIL import Image, ImageDraw, ImageFilter
from shapes import Shape, grid_triangles, joined

SHADES = [(4, -17), (18, -11), (26, 2), (13, -1), (13, 9), (21, 19), (12, 22)]
TEXELS = 512


def write(media: Path) -> None:
    random = np.random.default_rng(4)
    model = Model()
    model.node("ground", mesh=model.mesh(ground(random)))
    model.node("scenery", mesh=model.mesh(scenery(random)))
    model.node("meadow", mesh=model.mesh(meadow(random), lit_from_above=True))
    model.node("windows", mesh=model.mesh(props.cottage_windows().moved(*on_land(land.COTTAGE))))
    model.node("beacon", on_land(land.LIGHTHOUSE), mesh=model.mesh(props.lighthouse_glass()))
    model.node("start", on_land(land.PATH[0]))
    model.node("door", on_land(land.PATH[-1]))
    for place in land.LANTERNS:
        model.node("lantern", on_land(place))
    for place in SHADES:
        model.node("shade", on_land(place))
    for place in land.LIGHTHOUSE, land.COTTAGE:
        model.node("building", on_land(place))

    kinds = [model.mesh(tree) for tree in props.trees()]
    woods = tree_places(random)
    for place in woods:
        size = [random.uniform(0.75, 1.25)] * 3
        model.node("tree", place, mesh=kinds[random.integers(len(kinds))], scale=size)
    model.save(media / "island.glb")
    paint(media, woods)


def on_land(place: tuple[float, float]) -> Array:
    x, z = np.array(place, float)
    return np.array([x, land.height(x, z), z])


def scatter(random: np.random.Generator, count: int) -> tuple[Array, Array, Array]:
    x, z = random.uniform(-land.SIDE / 2, land.SIDE / 2, (2, count))
    return x, land.height(x, z), z


def ground(random: np.random.Generator) -> Shape:
    steps = np.linspace(-land.SIDE / 2, land.SIDE / 2, 81)
    x, z = np.meshgrid(steps, steps) + random.uniform(-0.3, 0.3, (2, 81, 81))
    corners = grid_triangles(np.stack([x, land.height(x, z), z], -1))
    corners = corners[corners[..., 1].max(1) > -0.1]
    return replace(Shape.of(corners, "white"), uvs=corners[..., [0, 2]] / land.SIDE + 0.5)


def tree_places(random: np.random.Generator) -> list[Array]:
    x, y, z = scatter(random, 5000)
    fit = (land.inland(x, z) > 2.1) & (land.from_path(x, z) > 3.7)
    for bx, bz in land.LIGHTHOUSE, land.COTTAGE:
        fit &= np.hypot(x - bx, z - bz + 2) > 6
    fit &= (x > 1) | (z < -21) | (z > 0)  # leaves the view over the bay open
    places: list[Array] = []
    for place in np.stack([x, y - 0.1, z], -1)[fit]:
        if all(np.linalg.norm(place - other) > 2.5 for other in places):
            places.append(place)
    return places


def scenery(random: np.random.Generator) -> Shape:
    x, y, z = scatter(random, 2600)
    shore = land.inland(x, z)
    fit = (shore > -1.6) & (shore < 0.4 + 0.6 * y) & (land.from_path(x, z) > 3.6)
    fit &= (waves(x, z, 3) > -0.4) & (y > -0.3) & (y < 1.3)
    rocks = [
        props.rock(random.uniform(0.3, 0.8) + 0.3 * min(place[1], 2), random).moved(*place)
        for place in np.stack([x, y - 0.3 * land.slope(x, z), z], -1)[fit]
    ]
    return joined(
        *rocks,
        flagstones(random),
        props.lighthouse().moved(*on_land(land.LIGHTHOUSE)),
        props.cottage().moved(*on_land(land.COTTAGE)),
        props.boat().turned("y", 55).moved(-11.6, 0, 2),
    )


def flagstones(random: np.random.Generator) -> Shape:
    steps = np.arange(-24, 30, 0.52)
    x, z = np.meshgrid(steps, steps) + random.uniform(-0.13, 0.13, (2, len(steps), len(steps)))
    fit = land.from_path(x, z) < random.uniform(-0.2, 1.2, x.shape)
    places = zip(x[fit], z[fit], strict=True)
    stones = joined(*(props.flagstone(random).moved(x, 0, z) for x, z in places))
    draped = stones.corners.copy()
    draped[..., 1] += land.height(draped[..., 0], draped[..., 2])
    return replace(stones, corners=draped)


def meadow(random: np.random.Generator) -> Shape:
    x, y, z = scatter(random, 36000)
    fit = (y > 0.6) & (land.slope(x, z) < 0.6) & (land.from_path(x, z) > 1.1)
    fit &= waves(x, z, 0.9) + random.uniform(-0.7, 0.7, len(x)) > -0.2
    tufts = [props.tuft(random) for _ in range(15)]
    plants = tufts + [props.flower(color) for color in ("#fff3d6", "#ffc857", "#f2a0c8")]
    places = np.stack([x, y - 0.04, z], -1)[fit]
    return joined(*(plants[i % len(plants)].moved(*place) for i, place in enumerate(places)))


def paint(media: Path, woods: list[Array]) -> None:
    steps = ((np.arange(TEXELS) + 0.5) / TEXELS - 0.5) * land.SIDE
    x, z = np.meshgrid(steps, steps)
    y = land.height(x, z)
    steepness = np.hypot(*np.gradient(y, land.SIDE / TEXELS))
    grain = tiling_noise(TEXELS, TEXELS, 1.7, seed=1)

    color = gradient(waves(x, z, 2.7) + 0.2 * grain, {-1: "#2f6a50", 0: "#4c844e", 1: "#7f9c4e"})
    trodden = smoothstep(1.15, 0.8, land.from_path(x, z) + 0.12 * grain + 0.2 * waves(x, z, 1.1))
    color = mix(color, rgb("#97805f"), trodden)
    sand = gradient(y, {0: "#a08a78", 0.15: "#e3c79c"})
    color = mix(color, sand, smoothstep(0.6, 0.45, y + 0.04 * grain))
    color = mix(color, rgb("#6c6680"), smoothstep(0.75, 0.95, steepness + 0.05 * grain))
    color *= ((1 + 0.025 * grain) * under_trees(woods))[..., None]
    save_dds(to_image(color), media / "ground.dds")
    to_image(-land.inland(x, z) / 8).save(media / "depths.png")


def under_trees(woods: list[Array]) -> Array:
    """The share of the sky's light that reaches each texel."""
    light = Image.new("L", (TEXELS, TEXELS), 255)
    for place in woods:
        centre = (place[[0, 2]] / land.SIDE + 0.5) * TEXELS
        ImageDraw.Draw(light).circle(tuple(centre), 7, 150)
    return np.asarray(light.filter(ImageFilter.GaussianBlur(4))) / 255
