"""The files that the cases of run_time.toml read. A name with a number has that many parts."""

import wave
import zipfile
from pathlib import Path

import numpy as np
from PIL import Image
from tools.media import models

COUNTS = (200, 2000)


def write_media(folder: Path) -> None:
    Image.new("RGB", (8, 8), "red").save(folder / "small.png")
    with wave.open(str(folder / "beep.wav"), "wb") as sound:
        sound.setparams((1, 2, 8000, 0, "NONE", ""))
        sound.writeframes(bytes(16000))
    mesh = models.hills(2)
    (folder / "small.b3d").write_bytes(models.b3d_file(mesh))
    (folder / "small.md2").write_bytes(models.md2_file(mesh, [(0, 0, 0), (0, 0, 1)]))
    for count in COUNTS:
        Image.new("RGB", (40, 4 * count // 10), "red").save(folder / f"frames{count}.png")
        (folder / f"parts{count}.b3d").write_bytes(animated_parts(mesh, count))
        (folder / f"morphs{count}.glb").write_bytes(morphs(mesh, count))
        (folder / f"clips{count}.glb").write_bytes(clips(count))
        with zipfile.ZipFile(folder / f"files{count}.zip", "w") as archive:
            for number in range(count):
                archive.writestr(f"file{number}", "text")


def animated_parts(mesh: models.Mesh, count: int) -> bytes:
    keys = (models.integers(frame) + models.floats(frame, 0, 0) for frame in range(2))
    inner = models.b3d_mesh(mesh), models.b3d_chunk(b"KEYS", models.integers(1), *keys)
    parts = (models.b3d_node(b"part%d" % number, *inner) for number in range(count))
    animation = models.b3d_chunk(b"ANIM", models.integers(0, 2), models.floats(30))
    return models.b3d_of(models.b3d_node(b"top", animation, *parts))


def morphs(mesh: models.Mesh, count: int) -> bytes:
    gltf = models.Gltf()
    targets = [{"POSITION": gltf.accessor(np.ones_like(mesh.positions))}] * count
    names = {"targetNames": [f"shape{number}" for number in range(count)]}
    shaped = gltf.add("meshes", primitives=[gltf.primitive(mesh, targets=targets)], extras=names)
    gltf.add("nodes", name="face", mesh=shaped)
    return gltf.glb()


def clips(count: int) -> bytes:
    gltf = models.Gltf()
    gltf.add("nodes", name="part")
    samplers = [{"input": gltf.accessor([0, 1]), "output": gltf.accessor([(0, 0, 0), (1, 0, 0)])}]
    channels = [{"sampler": 0, "target": {"node": 0, "path": "translation"}}]
    for number in range(count):
        gltf.add("animations", name=f"clip{number}", samplers=samplers, channels=channels)
    return gltf.glb()
