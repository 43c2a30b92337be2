"""Whole frames, our own share of them, entity commands, start-up and memory.

Scenes are drawn unlit at 640 x 480 in a window of a virtual X server, without waiting for vertical
blank, by blitzc through Vulkan and by raylib and Panda3D through OpenGL. Without a GPU, Mesa's one
rasteriser serves all three. Each peer is driven from Python in the way that its manual shows. A
frame's time is the mean of 100 after a warm-up, in the best of three runs, and the last frames must
look alike.

"Our time" is the processor time of the program's own thread: commands, culling, encoding and
uploads. The driver draws on other threads.

Start-up is the time of a whole process that draws one triangle and reads a pixel of it.
"""

import mmap
import sys
import timeit
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

import numpy as np
from PIL import Image

from bench.frames import media
from bench.framework import Session, best_times, build_blitz, execute

FOLDER = Path(__file__).parent
PEERS = {"raylib": "with_raylib", "Panda3D": "with_panda3d"}
SCENES = {
    "cubes": ("2,000 turning cubes", 2000),
    "sprites": ("2,000 alpha sprites", 2000),
    "models": ("100 skinned models", 100),
    "images": ("5,000 images", 5000),
}
LARGEST_DIFFERENCE = 6  # mean, of 255, between blurred pictures

Command = list[str | Path]


@dataclass(frozen=True)
class Frame:
    seconds: float
    own_seconds: float
    picture: Image.Image


Played = TypeVar("Played", bound=Frame)


def build(session: Session, name: str) -> Path:
    return build_blitz(session.folder, name, (FOLDER / f"{name}.bb").read_text())


def play(session: Session, command: Command) -> Frame:
    frames = 10 if session.quick else 100
    finished = execute(
        *("xvfb-run", "--auto-servernum", "--server-args=-screen 0 800x600x24"),
        *command,
        str(frames),
        cwd=session.folder,
        env={"BLITZLLVM_HEADLESS": "0", "PYTHONPATH": str(FOLDER.parents[1])},
    )
    milliseconds, own_nanoseconds = map(float, finished.stdout.split()[-2:])
    picture = Image.open(session.folder / "frame.png").convert("RGB")
    return Frame(milliseconds / 1e3 / frames, own_nanoseconds / 1e9 / frames, picture)


def best_frames(
    session: Session, commands: dict[str, Command], play: Callable[[Session, Command], Played]
) -> dict[str, Played]:
    """They take turns, so that a slow spell of the machine falls on all alike."""
    rounds = [
        {name: play(session, command) for name, command in commands.items()}
        for _ in range(1 if session.quick else 3)
    ]
    return {
        name: min((each[name] for each in rounds), key=lambda frame: frame.seconds)
        for name in commands
    }


def check_alike(ours: Frame, theirs: Frame, what: str) -> None:
    first, second = (np.asarray(frame.picture.reduce(8), float) for frame in (ours, theirs))
    difference = np.abs(first - second).mean()
    if difference > LARGEST_DIFFERENCE or first.std() < 2 * LARGEST_DIFFERENCE:
        raise AssertionError(f"{what}: the pictures are empty or differ, by {difference:.1f}")


def figures(frame: Frame) -> dict[str, float]:
    return {"Frame, ms": 1e3 * frame.seconds, "Our time, ms": 1e3 * frame.own_seconds}


def measure_against_peers(session: Session, program: Path) -> None:
    table = session.table("Frames")
    for scene, (work, count) in list(SCENES.items())[: 1 if session.quick else None]:
        commands: dict[str, Command] = {"ours": [program, scene, str(count)]}
        for peer, module in PEERS.items():
            commands[peer] = [sys.executable, "-m", f"{__name__}.{module}", scene, str(count)]
        frames = best_frames(session, commands, play)
        ours = frames.pop("ours")
        for peer, theirs in frames.items():
            check_alike(ours, theirs, f"{work}, {peer}")
            table.speedup(
                work, ours.seconds, theirs.seconds, against=peer, at_least=1, figures=figures(ours)
            )


def measure_entities(session: Session, program: Path) -> None:
    commands: dict[str, Command] = {
        "cubes": [program, "cubes", "2000"],
        "merged": [program, "merged", "2000"],
        "many": [program, "cubes", "20000"],
    }
    cubes, merged, many = best_frames(session, commands, play).values()
    check_alike(cubes, merged, "one mesh")
    table = session.table("The cost of entities")
    table.cost(
        "Frame of 2,000 cubes",
        cubes.seconds,
        merged.seconds,
        against="the same triangles as one mesh",
        at_most=1.5,
        figures=figures(cubes),
    )
    table.cost(
        "Our time for 20,000 cubes",
        many.own_seconds,
        cubes.own_seconds,
        against="our time for 2,000",
        at_most=11,
        figures=figures(many),
    )


def measure_commands(session: Session) -> None:
    def empty() -> None:
        pass

    calls = 1_000_000
    timer = timeit.Timer("empty();" * 10, globals={"empty": empty})
    python_call = min(timer.repeat(5, calls // 10)) / calls
    rounds = 5 if session.quick else 30
    lines = execute(build(session, "commands"), str(rounds * calls)).stdout.splitlines()
    table = session.table("Entity commands")
    for line in lines:
        work, milliseconds = line.split(";")
        seconds = float(milliseconds) / 1e3 / (rounds * calls)
        table.cost(
            work,
            seconds,
            python_call,
            against="an empty Python call",
            at_most=0.5,
            figures={"ns": 1e9 * seconds},
        )


def measure_start(session: Session) -> None:
    program = build(session, "triangle")

    def draw(*command: str | Path) -> None:
        if execute(*command).stdout.strip() != "255":
            raise AssertionError(f"{command[-1]} did not draw its triangle")

    contenders = {
        "ours": lambda: draw(program),
        "bare": lambda: draw(sys.executable, FOLDER / "bare_triangle.py"),
    }
    times = best_times(contenders, seconds=0 if session.quick else 15, rounds=2)
    session.table("Start-up").cost(
        "Start to first Flip",
        times["ours"],
        times["bare"],
        against="a bare wgpu script",
        at_most=1.15,
        figures={"Seconds": times["ours"]},
    )


def measure_memory(session: Session) -> None:
    pages = [int(line) for line in execute(build(session, "churn"), "20000").stdout.split()]
    session.table("Memory").cost(
        "After 20,000 frames that make and free things",
        pages[-1],
        pages[0],
        against="after 2,000",
        figures={"MB": pages[-1] * mmap.PAGESIZE / 1e6},
    )


def run(session: Session) -> None:
    media.write(session.folder)
    scenes = build(session, "scenes")
    measure_against_peers(session, scenes)
    measure_entities(session, scenes)
    measure_commands(session)
    measure_start(session)
    if not session.quick:
        measure_memory(session)
