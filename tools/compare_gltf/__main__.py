"""Draws glTF models beside Blender's path tracer: python -m tools.compare_gltf MODEL...

Each is seen from the front, under a sun with shadows and then under a sky. Light bounces only once,
and nothing blocks the sky. out/NAME.png gets our picture, Blender's, and four times the difference.
It needs Debian's blender and python3-numpy.
"""

import json
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
from PIL import Image

from tools.manual_pictures import draw, write_media

OUT = Path(__file__).parents[2] / "out"
SIDE = 360
ZOOM = 3
SUN = (-0.5, -0.6, -0.62)  # in glTF's axes
LIGHTS = {
    "sun": f"l = CreateLight() : AlignToVector l, {-SUN[0]}, {SUN[1]}, {SUN[2]}, 3\n"
    "LightShadows l, True, 4096 : LightShadowRange l, 6",
    "sky": 'EnvironmentLight LoadTexture("sky.png")',
}
PROGRAM = """
Graphics3D {side}, {side}, 0, 2 : AntiAlias True : AmbientLight 0, 0, 0
camera = CreateCamera() : CameraZoom camera, {zoom} : MoveEntity camera, 0, 0, 4
TurnEntity camera, 0, 180, 0
model = LoadModel("{model}") : EntityLighting model, 2
ScaleEntity model, {scale:f}, {scale:f}, {scale:f} : PositionEntity model, -({x:f}), {y:f}, {z:f}
{light}
RenderWorld : Flip
"""


def compare(model: Path, folder: Path) -> None:
    """Blender measures the model, and leaves its place and scale in place.json."""
    task = json.dumps({"model": str(model), "side": SIDE, "zoom": ZOOM, "sun": SUN})
    script = Path(__file__).with_name("in_blender.py")
    blender = ["blender", "--background", "--factory-startup", "--python-exit-code", "1"]
    process = subprocess.run(
        [*blender, "--python", script, "--", task],
        cwd=folder,
        capture_output=True,
        text=True,
        check=False,
    )
    if process.returncode:
        raise SystemExit(process.stdout + process.stderr)
    place = json.loads((folder / "place.json").read_text())
    rows = []
    for name, light in LIGHTS.items():
        source = PROGRAM.format(side=SIDE, zoom=ZOOM, model=model, light=light, **place)
        ours = np.asarray(draw(source, folder), int)
        theirs = np.asarray(Image.open(folder / f"blender-{name}.png").convert("RGB"), int)
        difference = np.abs(ours - theirs)
        shown = difference[(ours + theirs).any(axis=2)]
        print(
            f"{model.stem}, {name}: mean {shown.mean():.1f}, median {np.median(shown):.0f} of 255"
        )
        rows.append(np.hstack([ours, theirs, (4 * difference).clip(0, 255)]))
    Image.fromarray(np.vstack(rows).astype(np.uint8)).save(OUT / f"{model.stem}.png")


if __name__ == "__main__":
    OUT.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch:
        write_media(Path(scratch))
        for argument in sys.argv[1:]:
            compare(Path(argument).resolve(), Path(scratch))
