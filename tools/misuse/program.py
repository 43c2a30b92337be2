"""Builds the program that makes whichever call it is sent, and the files that it loads."""

import struct
import subprocess
import wave
from pathlib import Path
from unittest import mock

import numpy as np
from blitznative.runtime_ffi import ffi
from PIL import Image

import blitznative
from blitzc import typed
from blitzc.cli import main as blitzc
from tools.media import models
from tools.media.levels import LevelWriter, floor
from tools.media.models import b3d_chunk, b3d_node, floats, integers
from tools.misuse.arguments import THINGS, fitting, ordinary, unfitting
from tools.misuse.cases import Call, Command

HERE = Path(__file__).parent
ORDER_LENGTH = 16  # shorts: what to do, and then each argument's number
BEGIN_CASE, USE_RESULTS, FIRST_COMMAND = 1, 2, 3
SIGILS = {"Float": "#", "String": "$", "Double": "##", "UInt": "%%", "Long": "%%", "ULong": "%%"}
READERS = {"": "Whole", "#": "Real#", "$": "Words$", "%%": "Wide%%", "##": "Precise##"}
DECLARATIONS = """.lib "survivor.so"
Prepare()
Answer()
NextHandle%(previous%, kind%)
"""


class Program:
    def __init__(self, commands: list[Command]) -> None:
        self._commands = {command: at for at, command in enumerate(commands, FIRST_COMMAND)}
        self._values: dict[str, dict[str, int]] = {sigil: {} for sigil in READERS}
        for parameter in (parameter for command in commands for parameter in command.parameters):
            numbers = self._values[SIGILS.get(parameter.kind, "")]
            for value in (fitting(parameter), *ordinary(parameter), *unfitting(parameter)):
                numbers.setdefault(value, len(numbers))

    def order(self, step: Call | int) -> bytes:
        """Return what the program must read to take a step."""
        if isinstance(step, Call):
            pairs = zip(step.command.parameters, step.arguments, strict=True)
            values = (self._values[SIGILS.get(each.kind, "")][value] for each, value in pairs)
            numbers = [self._commands[step.command], *values]
        else:
            numbers = [step]
        return struct.pack(f"{len(numbers)}H", *numbers).ljust(2 * ORDER_LENGTH, b"\0")

    def build(self, folder: Path, flags: list[str]) -> Path:
        write_media(folder)
        userlibs = folder / "userlibs"
        userlibs.mkdir()
        (userlibs / "survivor.decls").write_text(DECLARATIONS)
        options = ["-shared", "-fPIC", f"-I{blitznative.INCLUDE}", "-o", f"{userlibs}/survivor.so"]
        subprocess.run(["cc", HERE / "survivor.c", *options], check=True)
        source, executable = folder / "misuse.bb", folder / "misuse"
        source.write_text("\n".join(self._lines()) + "\n" + (HERE / "world.bb").read_text())
        # A program that calls ErrorLog is forgiven its bad handles, which would hide the errors.
        with mock.patch.object(typed.Program, "is_for_mavless", False):
            if blitzc([str(source), "-q", "-o", str(executable), *flags]):
                raise RuntimeError("the generated program does not compile")
        return executable

    def _lines(self) -> list[str]:
        kinds = ffi.typeof("BBKind").relements
        lines = [f"Const {name[3:]} = {number}" for name, number in kinds.items()]
        lines.append(f"Const BEGIN_CASE = {BEGIN_CASE}, USE_RESULTS = {USE_RESULTS}")
        things = [pair for kind in THINGS.values() for pair in kind.items()]
        lines.append(f"Const ORDER_LENGTH = {ORDER_LENGTH}, THING_COUNT = {len(things)}")
        for at, (name, making) in enumerate(things):
            lines += [f"Function The{name}()", f"If Not made[{at}] Then made[{at}] = {making}"]
            lines += [f"Return made[{at}]", "End Function"]
        for sigil, numbers in self._values.items():
            lines += [f"Function {READERS[sigil]}(place)", "Select PeekShort(order, 2 * place)"]
            lines += (f"Case {number} : Return {value}" for value, number in numbers.items())
            lines += ["End Select", "End Function"]
        lines += ["Function Obey(number)", "Select number"]
        for command, number in self._commands.items():
            sigils = [SIGILS.get(parameter.kind, "") for parameter in command.parameters]
            values = ", ".join(f"{READERS[sigil]}({at})" for at, sigil in enumerate(sigils, 1))
            lines.append(f"Case {number} : {command.name} {values}")
        return [*lines, "End Select", "End Function"]


def skinned_model() -> bytes:
    weights = b3d_chunk(b"BONE", *(integers(vertex) + floats(1) for vertex in range(4)))
    keys = b3d_chunk(b"KEYS", integers(1, 0), floats(0, 0, 0), integers(9), floats(1, 1, 0))
    length = b3d_chunk(b"ANIM", integers(0, 9), floats(30))
    mesh = models.b3d_mesh(models.hills(8))
    return models.b3d_of(b3d_node(b"skin", mesh, length, b3d_node(b"bone", weights, keys)))


def morphing_model() -> bytes:
    gltf, mesh = models.Gltf(), models.hills(8)
    primitive = gltf.primitive(mesh, targets=[{"POSITION": gltf.accessor(mesh.normals)}] * 2)
    names = {"targetNames": ["plain"]}
    gltf.add("nodes", mesh=gltf.add("meshes", primitives=[primitive], extras=names))
    sampler = {"input": gltf.accessor([0, 1]), "output": gltf.accessor([0, 0, 1, 1])}
    channel = {"sampler": 0, "target": {"node": 0, "path": "weights"}}
    gltf.add("animations", name="plain", samplers=[sampler], channels=[channel])
    return gltf.glb()


SHADER = """
struct Params { plain: vec4f, count: i32, picture: texture_2d<f32> }
fn vertex(in: Vertex) -> Vertex { var out = in; out.position += params.plain.xyz; return out; }
fn surface(in: Surface) -> vec4f { return textureLoad(params.picture, vec2i(), 0); }
fn post(uv: vec2f) -> vec4f { return scene_color(uv) * params.plain * scene_depth(uv); }
"""


def write_media(folder: Path) -> None:
    picture = Image.fromarray(np.random.default_rng(0).integers(0, 256, (16, 16, 3), np.uint8))
    picture.save(folder / "picture.png")
    picture.save(folder / "picture.dds", pixel_format="DXT1")
    picture.save(folder / "movie.gif", append_images=[picture.rotate(90)], duration=20)
    (folder / "shader.wgsl").write_text(SHADER)
    (folder / "model.b3d").write_bytes(skinned_model())
    (folder / "model.glb").write_bytes(morphing_model())
    (folder / "model.md2").write_bytes(models.md2_file(models.hills(8), [(0, 0, 0), (1, 0, 0)]))
    level = LevelWriter()
    level.quad(floor(-4, -4, 8, -1), lightmap=level.lightmap((99, 99, 99)))
    (folder / "level.bsp").write_bytes(level.to_bytes())
    with wave.open(str(folder / "sound.wav"), "wb") as sound:
        sound.setparams((1, 1, 8000, 0, "NONE", ""))
        sound.writeframes(bytes(range(256)) * 8)
