"""Runs a module's many small programs as one, since opening the device is slow.

A test gives its source with `@pytest.mark.source(...)`. It starts in an empty world, and reports
numbers with `Show a, b, ...`, text with `Print`, and pictures with `Snap`, which renders first.
"""

import textwrap
from collections import defaultdict
from dataclasses import dataclass, field

import numpy as np
import pytest

from harness import Blitz

SIDE = 64
HELPERS = f"""
Const NOTHING# = 123456
Function Show(a#, b# = NOTHING, c# = NOTHING, d# = NOTHING)
    Write "=" + a
    If b <> NOTHING Then Write " " + b
    If c <> NOTHING Then Write " " + c
    If d <> NOTHING Then Write " " + d
    Print ""
End Function
Function ShowPlace(e, in_world = True)
    Show EntityX(e, in_world), EntityY(e, in_world), EntityZ(e, in_world)
End Function
Function ShowAngles(e, in_world = True)
    Show EntityPitch(e, in_world), EntityYaw(e, in_world), EntityRoll(e, in_world)
End Function
Function Snap(tween# = 1)
    RenderWorld tween
    file = WriteFile(case_name + "." + snaps)
    LockBuffer BackBuffer()
    For y = 0 To {SIDE - 1} : For x = 0 To {SIDE - 1}
        WriteInt file, ReadPixelFast(x, y, BackBuffer())
    Next : Next
    UnlockBuffer BackBuffer()
    CloseFile file
    snaps = snaps + 1
End Function
; A full-bright square from -1 to 1 that faces -z.
Function Square(x#, y#, z#, red = 255, green = 255, blue = 255)
    mesh = CreateMesh() : s = CreateSurface(mesh)
    AddVertex s, -1, 1, 0, 0, 0 : AddVertex s, 1, 1, 0, 1, 0
    AddVertex s, 1, -1, 0, 1, 1 : AddVertex s, -1, -1, 0, 0, 1
    AddTriangle s, 0, 1, 2 : AddTriangle s, 0, 2, 3
    PositionEntity mesh, x, y, z : EntityColor mesh, red, green, blue : EntityFX mesh, 1
    Return mesh
End Function
; Two texels a side, unfiltered: red and green above, blue and white below.
Function Quarters()
    t = CreateTexture(2, 2, 1 + 1024) : b = TextureBuffer(t)
    WritePixel 0, 0, $FFFF0000, b : WritePixel 1, 0, $FF00FF00, b
    WritePixel 0, 1, $FF0000FF, b : WritePixel 1, 1, $FFFFFFFF, b
    Return t
End Function
"""


@dataclass
class Result:
    rows: list = field(default_factory=list)
    text: list = field(default_factory=list)
    pictures: list = field(default_factory=list)


def pytest_configure(config):
    config.addinivalue_line("markers", "source(text): the Blitz statements that a test judges")


def sources_of(module):
    return {
        name: textwrap.dedent(mark.args[0])
        for name, test in vars(module).items()
        if name.startswith("test_")
        for mark in getattr(test, "pytestmark", [])
        if mark.name == "source"
    }


def whole_program(sources):
    parts = ["Global case_name$, snaps", f"Graphics3D {SIDE}, {SIDE}, 0, 2"]
    for name, source in sources.items():
        parts += [
            f'case_name = "{name}" : snaps = 0 : Print "#{name}"',
            f"ClearWorld : ClearCollisions : SetBuffer BackBuffer() : Cls : {name}()",
            f"Function {name}()\n{source}\nEnd Function",
        ]
    return "\n".join([*parts, HELPERS])


@pytest.fixture(scope="module")
def results(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("scene")
    if prepare := getattr(request.module, "prepare", None):
        prepare(folder)
    found = defaultdict(Result)
    for line in Blitz(folder).lines(whole_program(sources_of(request.module))):
        if line.startswith("#"):
            result = found[line[1:]]
        elif line.startswith("="):
            result.rows.append([float(word) for word in line[1:].split()])
        else:
            result.text.append(line)
    for path in sorted(folder.glob("test_*.*")):
        blue_first = np.fromfile(path, np.uint8).reshape(SIDE, SIDE, 4)
        found[path.stem].pictures.append(blue_first[..., 2::-1].astype(int))
    return found


@pytest.fixture
def rows(request, results):
    """The numbers of each Show."""
    return results[request.function.__name__].rows


@pytest.fixture
def text(request, results):
    return results[request.function.__name__].text


@pytest.fixture
def pictures(request, results):
    """Each Snap as RGB, indexed [y, x]."""
    return results[request.function.__name__].pictures
