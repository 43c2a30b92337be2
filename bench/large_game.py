"""A generated game with the habits of SCP: Containment Breach, from its start into play.

It loads a row of rooms, each with a JPEG of 1024 x 1024, a PNG lightmap of 512 x 512 and 200 props
of many kinds of material. Then the player walks through the first few, with collisions, a copy of
each frame for motion blur, and a HUD. The peer is the same program with every texture decoded as
it loads. The first run has an empty cache in Mesa's and NVIDIA's drivers, and is compared with the
second. The shares of a frame are those that `--profile` reports.
"""

import re
from pathlib import Path
from statistics import median
from typing import NamedTuple

from PIL import Image
from tools.media.pictures import photograph

from bench.framework import Session, build_blitz, execute

AS_SHIPPED = {"BLITZLLVM_TEXTURE_UPFRONT_MB": ""}
PROGRAM = """
start = MilliSecs()
Graphics3D 320, 240, 0, 2 : SetBuffer BackBuffer()
player = CreatePivot() : EntityType player, 1 : EntityRadius player, 0.3 : Collisions 1, 2, 2, 3
camera = CreateCamera(player) : CameraRange camera, 0.1, 12
CameraFogMode camera, 1 : CameraFogRange camera, 1, 12
blur = CreateTexture(512, 512) : veil = CreateSprite(camera)
MoveEntity veil, 0, 0, 1 : EntityTexture veil, blur : EntityAlpha veil, 0.1
Dim prop({rooms} * 200)
For room = 0 To {rooms} - 1
	walls = CreateCylinder(64, False) : RotateMesh walls, 90, 0, 0 : FlipMesh walls
	ScaleEntity walls, 3, 2, 4 : PositionEntity walls, 0, 0, 8 * room : EntityType walls, 2
	EntityTexture walls, LoadTexture(room + ".jpg")
	EntityTexture walls, LoadTexture(room + ".png"), 0, 1
	For i = 0 To 199
		thing = CreateCube() : prop(room * 200 + i) = thing : EntityType thing, 2
		ScaleEntity thing, 0.05, 0.05, 0.05
		PositionEntity thing, Rnd(-2, 2), Rnd(-1.5, -0.5), 8 * room + Rnd(-4, 4)
		EntityFX thing, Rand(0, 1) + 16 * Rand(0, 1) : EntityBlend thing, Rand(1, 3)
		If i Mod 10 = 0 Then EntityTexture thing, LoadTexture(room + ".jpg")
	Next
Next
For frame = 0 To {frames}
	MoveEntity player, 0, 0, 0.15
	For i = 0 To {rooms} * 200 - 1
		If EntityDistance(prop(i), player) < 2 Then TurnEntity prop(i), 0, 1, 0
	Next
	UpdateWorld : RenderWorld
	CopyRect 0, 0, 320, 240, 0, 0, BackBuffer(), TextureBuffer(blur)
	Rect 10, 220, frame Mod 100, 10 : Text 10, 200, frame
	Flip False
	If frame = 0 Then ReadPixel 0, 0 ; waits for the GPU
	now = MilliSecs() : Print now - start : start = now
Next
"""


class Run(NamedTuple):
    load_ms: int
    frame_ms: list[int]
    peak_mb: float


def play(program: Path, settings: dict[str, str]) -> Run:
    cache = str(program.with_name("driver-cache"))
    caches = {"MESA_SHADER_CACHE_DIR": cache, "__GL_SHADER_DISK_CACHE_PATH": cache}
    Path(cache).mkdir(exist_ok=True)
    finished = execute(program, cwd=program.parent, env=caches | settings, watch_memory=True)
    load, *frames = map(int, finished.stdout.split())
    return Run(load, frames, finished.peak_bytes / 2**20)


def shares(program: Path) -> dict[str, float]:
    report = execute(program, cwd=program.parent, env=AS_SHIPPED).stderr
    return {name: float(ms) for ms, name in re.findall(r"([\d.]+) ms +\d+% +(.+)", report)}


def run(session: Session) -> None:
    rooms, frames = (40, 60) if session.quick else (120, 300)
    folder = session.folder
    for side, ending in (1024, "jpg"), (512, "png"):
        Image.fromarray(photograph(side)).convert("RGB").save(folder / f"0.{ending}")
        for room in range(1, rooms):
            (folder / f"{room}.{ending}").hardlink_to(folder / f"0.{ending}")
    source = PROGRAM.format(rooms=rooms, frames=frames)
    program = build_blitz(folder, "game", source)
    first, second, upfront = play(program, AS_SHIPPED), play(program, AS_SHIPPED), play(program, {})

    table = session.table(f"A game of {rooms} rooms")
    for work, ours, theirs in [
        ("Start to first frame, ms", second.load_ms, upfront.load_ms),
        ("Peak memory, MB", second.peak_mb, upfront.peak_mb),
        ("Median frame, ms", median(second.frame_ms), median(upfront.frame_ms)),
        ("Longest frame, ms", max(second.frame_ms), max(upfront.frame_ms)),
    ]:
        table.cost(work, ours, theirs, against="decoding as it loads", figures={"Ours": ours})
    for work, ours, theirs in [
        ("First run's start, ms", first.load_ms, second.load_ms),
        ("First run's longest frame, ms", max(first.frame_ms), max(second.frame_ms)),
    ]:
        table.cost(work, ours, theirs, against="the second's", figures={"Ours": ours})
    ms = shares(build_blitz(folder, "profiled", source, "--profile"))
    host, engine = ms["the Python host"], ms["the engine"]
    figures = {"Ours": host}
    table.cost(
        "The host in a frame, ms", host, engine, against="the engine", at_most=1, figures=figures
    )
