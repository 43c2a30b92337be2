"""Runs the Blitz code of many tests in one program, since opening the device takes seconds.

A test's code runs in a folder of its own, after a fresh Graphics3D with a screen of 32 x 32 that
the unlit entity `quad` fills exactly. These functions are at its disposal:

    Shot            draws the scene, and adds the screen to `seen.shots`
    Show t          the same, with the texture on the quad
    ShowLevel t, n  the same for one mip level, unfiltered
    Say x           adds a line to `seen.said`; SayPixel gives ReadPixel's eight hex digits
    SayUsed         says how many bytes of video memory the test's textures take
"""

import textwrap
from contextlib import nullcontext
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pytest

from harness import Blitz, patched_host, read_picture

BACKGROUND = (0, 0, 100)

PRELUDE = """
Global case_name$, camera, quad, shot_count, free_at_start

Function Begin(folder$)
    case_name = folder
    ChangeDir folder
    Graphics3D 32, 32, 0, 2
    camera = CreateCamera()
    CameraProjMode camera, 2
    CameraClsColor camera, 0, 0, 100
    quad = CreateMesh()
    surface = CreateSurface(quad)
    For corner = 0 To 3
        u = corner And 1 : v = corner Shr 1
        AddVertex surface, 2 * u - 1, 1 - 2 * v, 0, u, v
        VertexNormal surface, corner, 0, 0, -1
    Next
    AddTriangle surface, 0, 1, 2
    AddTriangle surface, 1, 3, 2
    PositionEntity quad, 0, 0, 5
    EntityFX quad, 1
    shot_count = 0
    free_at_start = AvailVidMem()
End Function

Function Shot()
    SetBuffer BackBuffer()
    RenderWorld
    SaveBuffer BackBuffer(), "shot" + shot_count + ".bmp"
    shot_count = shot_count + 1
End Function

Function Show(texture, frame = 0)
    EntityTexture quad, texture, frame
    Shot
End Function

Function ShowLevel(texture, level)
    sampler = CreateSampler()
    SetSamplerFilterMin sampler, 0
    SetSamplerFilterMag sampler, 0
    SetSamplerLodMin sampler, level
    SetSamplerLodMax sampler, level
    SetTextureSampler texture, sampler
    Show texture
    FreeSampler sampler
End Function

Function Say(line$)
    Print case_name + "|" + line
End Function

Function SayPixel(texture, x = 0, y = 0, frame = 0)
    Say Hex(ReadPixel(x, y, TextureBuffer(texture, frame)))
End Function

Function SayUsed()
    Say free_at_start - AvailVidMem()
End Function
"""


@dataclass
class Seen:
    folder: Path
    said: list
    stderr: str

    @property
    def shots(self):
        count = len(list(self.folder.glob("shot*.bmp")))
        return [read_picture(self.folder / f"shot{number}.bmp") for number in range(count)]

    @property
    def numbers(self):
        return [float(line) for line in self.said]

    def colors_are(self, *expected, within=1):
        """Assert that each shot is of one colour all over."""
        self.cells_are(*([[color]] for color in expected), within=within)

    def cells_are(self, *expected, within=1):
        """Assert that each shot is a grid of colours, given as rows."""
        shots = self.shots
        assert len(shots) == len(expected)
        for number, (shot, rows) in enumerate(zip(shots, expected, strict=True)):
            grid = np.array(rows)
            whole = grid.repeat(32 // grid.shape[0], 0).repeat(32 // grid.shape[1], 1)
            wrong = np.argwhere(np.abs(shot - whole).max(axis=2) > within)
            if len(wrong):
                y, x = wrong[0]
                pytest.fail(f"shot {number} at {x}, {y} is {shot[y, x]}, not {whole[y, x]}")


class Gallery:
    """`@gallery.case(code, files)` marks a test, which then takes the fixture `seen`.

    `patch` is Python code that runs inside the program as its host starts.
    """

    def __init__(self, *, patch=None, **options):
        self._cases = {}
        self._patch = patch
        self._options = {"texture_budget_mb": 1000, **options}
        self._finished = None

    def case(self, code, **files):
        """In the name of a file, the last underscore stands for the dot."""

        def register(test):
            self._cases[test.__name__] = (textwrap.dedent(code), files)
            test.gallery = self
            return test

        return register

    def seen(self, name, tmp_path_factory):
        if not self._finished:
            folder = tmp_path_factory.mktemp("gallery")
            self._finished = folder, self._run(folder)
        folder, process = self._finished
        lines = (line.partition("|") for line in process.stdout.splitlines())
        said = [text for speaker, _, text in lines if speaker == name]
        assert (folder / name / "done").exists(), process.stderr
        return Seen(folder / name, said, process.stderr)

    def _run(self, folder):
        calls, functions = [], []
        for name, (code, files) in self._cases.items():
            (folder / name).mkdir()
            for file, data in files.items():
                (folder / name / ".".join(file.rsplit("_", 1))).write_bytes(data)
            calls.append(f'Begin "{name}" : {name} : CloseFile WriteFile("done") : ChangeDir ".."')
            functions.append(f"Function {name}()\n{code}\nEnd Function")
        with patched_host(self._patch, folder) if self._patch else nullcontext():
            return Blitz(folder).run("\n".join([PRELUDE, *calls, *functions]), **self._options)
