"""Frames with shadows, many lights and skins, against pygfx and Panda3D and against plainer frames.

2,000 cubes turn in front of a wall, at 640 x 480, under 8 point lights and a sun with 2048 x 2048
texels of shadow map. Nothing needs a display: blitzc and pygfx draw through Vulkan, and Panda3D
through EGL.

pygfx's standard material has the formulas of EntityLighting 2, and its shadow map is always
1024 x 1024. Panda3D is held against EntityLighting 1. Its shader generator needs X, so it is given
a shader written for just this scene. Neither peer has cascades.

Each program warms up, draws for three seconds and waits for its last frame. The best of three runs
counts, and the pictures must look alike. "Our time" is the processor time of the program's own
thread, and "All threads" includes the driver's.
"""

import sys
from dataclasses import dataclass
from pathlib import Path

from PIL import Image

from bench import frames
from bench.frames import Command, check_alike, media
from bench.framework import Session, build_blitz, execute

FOLDER = Path(__file__).parent
WORK = "2,000 cubes, a sun's shadows and 8 point lights"
PEERS = {"Panda3D": ("with_panda3d", "1"), "pygfx": ("with_pygfx", "2")}


@dataclass(frozen=True)
class Frame(frames.Frame):
    all_seconds: float


def play(session: Session, command: Command) -> Frame:
    seconds = "1" if session.quick else "3"
    settings = {"PYTHONPATH": str(FOLDER.parents[1])}
    finished = execute(*command, seconds, cwd=session.folder, env=settings)
    elapsed, own, everything = map(float, finished.stdout.split()[-3:])
    return Frame(elapsed, own, Image.open(session.folder / "frame.png").convert("RGB"), everything)


def figures(frame: Frame) -> dict[str, float]:
    return frames.figures(frame) | {"All threads, ms": 1e3 * frame.all_seconds}


def measure_against_peers(session: Session, program: Path) -> None:
    commands: dict[str, Command] = {"plain": [program, "plain", "0"]}
    for peer, (module, mode) in PEERS.items():
        commands[mode] = [program, "shadows", mode]
        commands[peer] = [sys.executable, "-m", f"{__name__}.{module}"]
    best = frames.best_frames(session, commands, play)
    table = session.table(WORK)
    table.note("Only the sun, without shadows", figures(best["plain"]))
    for peer, (_, mode) in PEERS.items():
        ours, theirs = best[mode], best[peer]
        check_alike(ours, theirs, peer)
        table.note(peer, figures(theirs))
        table.speedup(
            f"EntityLighting {mode}",
            ours.seconds,
            theirs.seconds,
            against=peer,
            at_least=1,
            figures=figures(ours),
        )
        table.cost(
            f"Our time in mode {mode}",
            ours.own_seconds,
            best["plain"].own_seconds,
            against="only the sun",
            at_most=1.5,
        )


def measure_crowds(session: Session, program: Path) -> None:
    """The lights are always equally far apart, so more of them cover more of the wall."""
    table = session.table("Many point lights")
    for scene, kind in ("reaching", "with a reach"), ("endless", "that never end"):
        commands: dict[str, Command] = {side: [program, scene, side] for side in ("8", "32")}
        few, many = frames.best_frames(session, commands, play).values()
        work = f"1,024 lights {kind}"
        table.cost(work, many.seconds, few.seconds, against="64 of them", figures=figures(many))


def measure_skinning(session: Session, program: Path) -> None:
    """A software driver is slower at it than the engine, and so is not given the work unasked."""
    media.write(session.folder)
    commands: dict[str, Command] = {
        on: ["env", f"BLITZLLVM_GPU_SKINNING={on}", program, "skins", "500"] for on in "01"
    }
    processor, gpu = frames.best_frames(session, commands, play).values()
    check_alike(gpu, processor, "skinning")
    table = session.table("500 skinned models of 528 vertices, with shadows")
    table.note("Posed by the engine", figures(processor))
    table.speedup(
        "Posed by the GPU", gpu.seconds, processor.seconds, against="that", figures=figures(gpu)
    )


def run(session: Session) -> None:
    source = (FOLDER / "scenes.bb").read_text()
    program = build_blitz(session.folder, "scenes", source, "--userlibs", str(FOLDER))
    measure_against_peers(session, program)
    measure_crowds(session, program)
    measure_skinning(session, program)
