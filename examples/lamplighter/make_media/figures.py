"""The keeper with her skeleton and clips, a shade, and a lantern."""

from pathlib import Path

import numpy as np
from gltf import Model
from props import IRON, STONE, WOOD
from shapes import Shape, ball, box, joined, lathe

COAT, HAT, SCARF, SKIN = "#d2452f", "#2f5f86", "#ffd166", "#f7cfa8"

# Each joint's parent, and its place in the model.
SKELETON = {
    "hips": (None, (0, 0.5, 0)),
    "chest": ("hips", (0, 0.6, 0)),
    "head": ("chest", (0, 1.12, 0)),
    "hat": ("head", (0, 1.75, 0)),
    "scarf": ("chest", (-0.08, 1.1, -0.17)),
    "left leg": ("hips", (-0.13, 0.5, 0)),
    "right leg": ("hips", (0.13, 0.5, 0)),
    "left arm": ("chest", (-0.22, 1, 0)),
    "right arm": ("chest", (0.22, 1, 0)),
    "lamp": ("right arm", (0.86, 1.72, 0.2)),
}


def write(media: Path) -> None:
    keeper().save(media / "keeper.glb")
    with_glass(shade(), shade_eyes()).save(media / "shade.glb")
    glass = lathe("white", 6, (0.15, 2), (0.22, 2.45))
    with_glass(lantern(), glass).save(media / "lantern.glb")


def with_glass(body: Shape, glass: Shape) -> Model:
    """The game lights the first part, and makes the second shine."""
    model = Model()
    model.node("body", mesh=model.mesh(body))
    model.node("glass", mesh=model.mesh(glass))
    return model


def lantern() -> Shape:
    bar = box(IRON, 0.03, 0.48, 0.03).turned("z", -9).moved(0.16, 2, 0)
    return joined(
        lathe(STONE, 6, (0.36, -0.3), (0.3, 0.25), (0.17, 0.4), (0, 0.4)),
        lathe(IRON, 6, (0.08, 0.4), (0.05, 1.8), (0.19, 1.96), (0.19, 2), (0, 2)),
        *(bar.turned("y", 30 + 60 * i) for i in range(6)),
        lathe(IRON, 6, (0, 2.45), (0.34, 2.45), (0.07, 2.72), (0, 2.92)),
    )


def shade() -> Shape:
    profile = (0, -0.9), (0.16, -0.5), (0.4, -0.15), (0.46, 0.1), (0.33, 0.38), (0, 0.5)
    horn = lathe("#3b2a70", 4, (0.12, 0.3), (0, 0.8))
    body = lathe("#120c2e", 9, *profile).tipped("#3b2a70")
    return joined(body, horn.turned("z", 30), horn.turned("z", -30)).turned("x", 20)


def shade_eyes() -> Shape:
    eye = ball("white", 0.085, 6).scaled(1, 1.3, 0.6)
    return joined(eye.moved(-0.16, 0.02, 0.44), eye.moved(0.16, 0.02, 0.44))


def keeper_parts() -> dict[str, Shape]:
    """What moves with each joint, as seen from that joint."""
    leg = joined(
        lathe(IRON, 6, (0.07, -0.4), (0.08, 0)), box(WOOD, 0.16, 0.15, 0.27).moved(0, -0.5, 0.04)
    )
    arm = joined(lathe(COAT, 6, (0.1, -0.36), (0.08, 0.04)), ball(SKIN, 0.07, 6).moved(0, -0.4, 0))
    staff = joined(
        lathe(WOOD, 5, (0.025, -0.75), (0.035, 0.85)).moved(0.34, 0, 0.2),
        box(WOOD, 0.38, 0.05, 0.05).moved(0.5, 0.72, 0.2),
    )
    eye = ball(IRON, 0.03, 4)
    return {
        "chest": joined(
            lathe("#9c2f2c", 10, (0, -0.2), (0.4, -0.26), (0.29, 0.15), (0.17, 0.5)).tipped(COAT),
            lathe(SCARF, 10, (0.18, 0.4), (0.25, 0.47), (0.17, 0.57)),
            box(WOOD, 0.3, 0.28, 0.16).moved(0.04, 0.02, -0.32),
        ),
        "head": joined(
            ball(SKIN, 0.23, 10).moved(0, 0.2, 0),
            ball("#5a3428", 0.235, 10).moved(0, 0.22, -0.05),
            eye.moved(-0.085, 0.21, 0.205),
            eye.moved(0.085, 0.21, 0.205),
            lathe(HAT, 10, (0, 0.35), (0.48, 0.31), (0.23, 0.41), (0.13, 0.66)),
            lathe(SCARF, 10, (0.245, 0.4), (0.215, 0.48)),
        ),
        "hat": lathe(HAT, 10, (0.14, 0), (0, 0.4)).turned("x", -20),
        "scarf": box(SCARF, 0.14, 0.55, 0.03).turned("x", -140),
        "left leg": leg,
        "right leg": leg,
        "left arm": arm.turned("z", -28),
        "right arm": joined(arm.turned("z", 55).turned("y", -30), staff),
        "lamp": joined(
            lathe(IRON, 6, (0, -0.14), (0.14, -0.14), (0.015, -0.05), (0.015, 0)),
            lathe(IRON, 6, (0, -0.39), (0.1, -0.37), (0.09, -0.34)),
        ),
    }


def keeper() -> Model:
    model = Model()
    joints: dict[str, int] = {}
    for name, (parent, place) in SKELETON.items():
        offset = np.subtract(place, SKELETON[parent][1]) if parent else place
        joints[name] = model.node(name, offset, joints[parent] if parent else None)
    parts = keeper_parts().items()
    body = joined(*(part.moved(*SKELETON[name][1]).on_joint(joints[name]) for name, part in parts))
    skin = model.skin(list(joints.values()), [place for _, place in SKELETON.values()])
    model.node("body", mesh=model.mesh(body), skin=skin)
    glass = model.mesh(lathe("white", 6, (0.08, -0.1), (0.11, 0.1)))
    model.node("glass", (0, -0.24, 0), joints["lamp"], mesh=glass)

    phase = np.linspace(0, 2 * np.pi, 17)
    swing, twice = np.sin(phase), np.sin(2 * phase)

    def clip(name: str, seconds: float, pitches: dict[str, np.ndarray]) -> None:
        turns = {joints[joint]: ("x", degrees) for joint, degrees in pitches.items()}
        model.clip(name, seconds * phase / phase[-1], turns)

    calm = {"hat": 6 * swing, "scarf": 9 * twice}
    clip("Idle", 2.4, calm | {"chest": 2 * swing, "head": -3 * swing, "lamp": 7 * np.cos(phase)})
    stride = {"left leg": 48 * swing, "right leg": -48 * swing, "left arm": -45 * swing}
    trail = {"hat": 12 * twice - 15, "scarf": 45 + 14 * twice, "lamp": 15 + 20 * twice}
    clip("Run", 0.56, stride | trail | {"chest": 10 + 3 * twice, "right arm": 7 * swing})
    reach = {"right arm": 28 + 3 * swing, "lamp": -25 + 6 * twice, "left arm": -50 + 5 * swing}
    clip("Kindle", 1.2, calm | reach | {"head": -16 + 2 * swing})
    clip("Cheer", 0.8, calm | {"left arm": -150 + 25 * swing, "chest": -6 + 5 * swing})
    clip("Slump", 3, {"chest": 24 + 2 * swing, "head": 25 + 2 * swing, "lamp": -24 + 4 * swing})
    return model
