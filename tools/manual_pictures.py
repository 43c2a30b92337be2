"""Draws the manual's pictures from its examples: python -m tools.manual_pictures [NAME...]

A picture in docs/pictures comes from the example just above it. Unless that sets a graphics mode
itself, it is added to the last example before it that does, or else to the first in lighting.md. A
block of WGSL that starts with a file's name in a comment is there for the examples to load.
"""

import os
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from PIL import Image

from blitzc.cli import main as blitzc
from tools.media.models import Gltf, Mesh

DOCS = Path(__file__).parents[1] / "docs"
EXAMPLE = re.compile(
    r"```blitzbasic\n(.*?)```(?:\s*!\[[^]]*\]\(pictures/([\w-]+)\.png\))?", re.DOTALL
)
SHADER = re.compile(r"```wgsl\n(// ([\w-]+\.wgsl)\n.*?)```", re.DOTALL)


def examples() -> Iterator[tuple[str, str]]:
    """Yield the name of each picture, and the program that draws it."""
    usual_stage = EXAMPLE.findall((DOCS / "lighting.md").read_text())[0][0]
    for page in sorted(DOCS.glob("*.md")):
        stage = usual_stage
        for source, name in EXAMPLE.findall(page.read_text()):
            if "Graphics3D" in source:
                stage, source = source, ""
            if name:
                yield name, f"{stage}{source}RenderWorld : Flip\n"


def ring(folder: Path) -> bytes:
    """A glTF torus that holds studs.png and finish.png."""
    u, v = (each.ravel() for each in np.meshgrid(*[np.linspace(0, 1, 49)] * 2))
    turn, roll = 2 * np.pi * u, 2 * np.pi * v
    outwards = np.stack([np.cos(turn), np.sin(turn), 0 * u], axis=1)
    normals = np.cos(roll)[:, None] * outwards + np.outer(np.sin(roll), (0, 0, 1))
    triangles = np.flatnonzero((u < 1) & (v < 1))[:, None] + np.array([0, 1, 49, 1, 50, 49])
    mesh = Mesh(1.3 * outwards + 0.6 * normals, normals, np.stack([8 * u, 4 * v], 1), triangles)
    gltf = Gltf()
    for name in "studs.png", "finish.png":
        view = gltf.view((folder / name).read_bytes())
        gltf.add("textures", source=gltf.add("images", bufferView=view, mimeType="image/png"))
    surface = {"baseColorFactor": [0.9, 0.45, 0.15, 1], "metallicRoughnessTexture": {"index": 1}}
    maps = {"normalTexture": {"index": 0}, "occlusionTexture": {"index": 1}}
    material = gltf.add("materials", pbrMetallicRoughness=surface, **maps)
    gltf.add("nodes", mesh=gltf.add("meshes", primitives=[gltf.primitive(mesh, material=material)]))
    return gltf.glb()


def write_media(folder: Path) -> None:
    """The files that the examples load."""
    for page in DOCS.glob("*.md"):
        for code, name in SHADER.findall(page.read_text()):
            (folder / name).write_text(code)

    right, down = (np.mgrid[:128, :128][::-1] + 0.5) % 64 / 24 - 4 / 3
    on_stud = np.hypot(right, down) < 0.9
    right, up = right * on_stud, -down * on_stud
    normals = np.stack([right, up, np.sqrt(1 - right**2 - up**2)], axis=-1)
    Image.fromarray(np.rint(127.5 + 127.5 * normals).astype(np.uint8)).save(folder / "studs.png")
    distance = np.hypot(*((np.mgrid[:128, :128] + 0.5) % 64 / 24 - 4 / 3))
    occlusion = np.where(on_stud, 1, (2 * distance - 1.7).clip(0, 1))
    finish = np.stack([occlusion, 1 - 0.7 * on_stud, on_stud], axis=-1)
    Image.fromarray((255 * finish).astype(np.uint8)).save(folder / "finish.png")
    Image.fromarray(np.uint8(255) * ~on_stud).convert("RGB").save(folder / "holes.png")
    (folder / "ring.glb").write_bytes(ring(folder))

    row, column = np.mgrid[:256, :512]
    skyline = 118 - 10 * np.sin(column / 13) * np.sin(column / 41)
    sky = np.stack([60 + 1.3 * row, 110 + row, 210 + 0.3 * row], axis=-1)
    land = np.where((row < 130)[..., None], (50, 70, 50), (140, 140, 130))
    panorama = np.where((row < skyline)[..., None], sky, land)
    Image.fromarray(panorama.clip(0, 255).astype(np.uint8)).save(folder / "sky.png")

    reach = np.hypot(*(np.mgrid[:64, :64] - 31.5)) / 32
    puff = np.dstack([np.full((64, 64, 3), 255), 255 * (1 - reach**2).clip(0) ** 2])
    Image.fromarray(puff.astype(np.uint8)).save(folder / "puff.png")


def draw(source: str, folder: Path) -> Image.Image:
    (folder / "example.bb").write_text(source)
    if blitzc([str(folder / "example.bb"), "-o", str(folder / "example")]):
        raise SystemExit(f"this example does not compile:\n{source}")
    settings = {"BLITZLLVM_HEADLESS": "1", "BLITZLLVM_SCREENSHOT": "example.png"}
    subprocess.run([folder / "example"], cwd=folder, env=os.environ | settings, check=True)
    with Image.open(folder / "example.png") as screenshot:
        return screenshot.convert("RGB")


def main(*names: str) -> None:
    (DOCS / "pictures").mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as folder:
        write_media(Path(folder))
        for name, source in examples():
            if not names or name in names:
                draw(source, Path(folder)).save(DOCS / f"pictures/{name}.png", optimize=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
