"""The files that the scenes load."""

import json
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image
from tools.media.models import Gltf

BONES = 4
BONE_LENGTH = 2.5
RINGS, SEGMENTS = 32, 16


def disc() -> Image.Image:
    """An orange disc of 32 pixels, on black that is also transparent."""
    y, x = np.mgrid[-15.5:16, -15.5:16]
    radius = np.hypot(x, y)[..., None]
    pixels = ([255, 160, 80, 255] - radius * [0, 2, 3, 0]) * (radius < 15)
    return Image.fromarray(pixels.astype(np.uint8))


def worm() -> dict[str, Any]:
    """A glTF tube of 1,024 triangles on a chain of bones, which bends and straightens in 1 s."""
    gltf = Gltf()

    def add(array: NDArray[Any], kind: str = "f4") -> int:
        rows = array.astype(kind).reshape(len(array), -1)
        return gltf.accessor(rows, kind, min=rows.min(0).tolist(), max=rows.max(0).tolist())

    ring, segment = np.divmod(np.arange((RINGS + 1) * SEGMENTS), SEGMENTS)
    angle, along, zero = 2 * np.pi * segment / SEGMENTS, ring / RINGS * (BONES - 1), 0 * ring
    normals = np.stack([np.cos(angle), zero, np.sin(angle)], 1)
    lower = np.minimum(along.astype(int), BONES - 2)
    attributes = {
        "POSITION": add(1.5 * normals + np.outer(along, [0, BONE_LENGTH, 0])),
        "NORMAL": add(normals),
        "JOINTS_0": add(np.stack([lower, lower + 1, zero, zero], 1), "u2"),
        "WEIGHTS_0": add(np.stack([1 - (along - lower), along - lower, zero, zero], 1)),
    }
    here = np.arange(RINGS * SEGMENTS)
    beside = here - here % SEGMENTS + (here + 1) % SEGMENTS
    quads = np.stack([here, here + SEGMENTS, beside, beside, here + SEGMENTS, beside + SEGMENTS], 1)
    primitive = {"attributes": attributes, "indices": add(quads.ravel(), "u2"), "material": 0}

    unbind = np.tile(np.eye(4), (BONES, 1, 1))
    unbind[:, 3, 1] = -BONE_LENGTH * np.arange(BONES)
    times = np.linspace(0, 1, 61)
    turns = np.array([[0, 0, np.sin(half), np.cos(half)] for half in 0.2 * np.sin(np.pi * times)])
    sampler = {"input": add(times), "output": add(turns)}
    joints = list(range(1, BONES + 1))
    bones: list[dict[str, Any]] = [
        {"name": f"bone{joint}", "translation": [0, BONE_LENGTH * (joint > 1), 0]}
        for joint in joints
    ]
    for joint in joints[:-1]:
        bones[joint - 1]["children"] = [joint + 1]
    channels = [{"sampler": 0, "target": {"node": joint, "path": "rotation"}} for joint in joints]
    skins = [{"joints": joints, "inverseBindMatrices": add(unbind)}]
    return gltf.document | {
        "scene": 0,
        "scenes": [{"nodes": [BONES + 1]}],
        "nodes": [{"mesh": 0, "skin": 0}, *bones, {"name": "worm", "children": [0, 1]}],
        "meshes": [{"primitives": [primitive]}],
        "materials": [{"extensions": {"KHR_materials_unlit": {}}}],
        "extensionsUsed": ["KHR_materials_unlit"],
        "skins": skins,
        "animations": [{"name": "bend", "samplers": [sampler], "channels": channels}],
        "buffers": [gltf.embedded_buffer()],
    }


def write(folder: Path) -> None:
    disc().save(folder / "disc.png")
    (folder / "worm.gltf").write_text(json.dumps(worm()))
