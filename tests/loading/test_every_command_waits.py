"""Every declared command is called with a pending handle for each texture, image or entity."""

import os
import subprocess

from blitzc.commands import DECLARATION, HEADERS, PARAMETER
from models.support import png

PENDING = {
    "BBTextureHandle": 'LoadTexture("plain.png")',
    "BBImageHandle": 'LoadImage("plain.png")',
    "BBEntityHandle": 'LoadAnimMesh("plain.3ds")',
}
READY = {
    "BBTextureHandle": "CreateTexture(4, 4)",
    "BBImageHandle": "CreateImage(4, 4)",
    "BBEntityHandle": "CreateCube()",
    "BBBrushHandle": "CreateBrush()",
    "BBSurfaceHandle": "GetSurface(CreateCube(), 1)",
    "BBSoundHandle": 'LoadSound("beep.wav")',
    "BBShaderHandle": "0",
    "BBString": '"file.bmp"',
}
READY_BY_NAME = {"camera": "CreateCamera()", "frame1": "0", "heightmap_file": '"terrain.png"'}
NEVER_WAIT = {"FreeTexture", "FreeImage", "FreeEntity", "TextureReady", "ImageReady", "EntityReady"}


def argument(kind, name, default):
    if kind in PENDING or not default:
        return READY_BY_NAME.get(name) or READY.get(kind, "1")
    return default


def cases():
    """Yield a name, the load, and the call that takes the result as `pending`."""
    for header in sorted(HEADERS.glob("*.h")):
        for command in DECLARATION.finditer(header.read_text()):
            parameters = PARAMETER.findall(command["parameters"])
            for place, (kind, name, _) in enumerate(parameters):
                if kind in PENDING and command["name"] not in NEVER_WAIT:
                    arguments = [argument(*parameter) for parameter in parameters]
                    arguments[place] = "pending"
                    call = f"{command['name']}({', '.join(arguments)})"
                    yield f"{command['name']}.{name}", PENDING[kind], call


def test_every_command_waits(blitz):
    (blitz.folder / "terrain.png").write_bytes(png([0, 0], [0, 0]))
    all_cases = list(cases())
    assert len(all_cases) > 150
    lines = ["Graphics3D 8, 8, 0, 2 : AsyncLoading True", "For number = Int(CommandLine()) To 999"]
    lines.append("Select number")
    for number, (_, load, call) in enumerate(all_cases):
        lines.append(f"Case {number} : pending = {load} : Watch(pending) : {call}")
    lines += ["Default : Exit", "End Select", "Print IsPending(pending) : ClearWorld", "Next"]
    lines.append('Function Watch(h) : Write IsPending(h) + " " : ReportAtExit h : End Function')
    program = blitz.build("\n".join(lines))

    # A command for cameras, say, stops the program once it has waited and found a mesh.
    results = []
    while len(results) < len(all_cases):
        process = subprocess.run(
            [program, str(len(results))],
            cwd=blitz.folder,
            env={**os.environ, "BLITZLLVM_HEADLESS": "1"},
            capture_output=True,
            text=True,
            timeout=120,
        )
        assert process.stdout and "fault" not in process.stderr, process.stderr
        results += process.stdout.splitlines()
    names = [name for name, _, _ in all_cases]
    assert [name for name, states in zip(names, results, strict=False) if states != "1 0"] == []
