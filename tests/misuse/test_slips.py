"""Mistakes that a release build of Blitz3D survives, with the results that its source gives."""

import re
from typing import NamedTuple

import pytest
from PIL import Image

from harness import Blitz


class Slip(NamedTuple):
    source: str  # one line, which prints one value
    printed: str
    warning: str = ""  # the start of what -d says; nothing where Blitz3D's debug build is silent


def freed_twice(free, make, kind):
    """The second free must not take the thing that has been made since."""
    source = f"h = {make} : {free} h : other = {make} : {free} h : {free} other : Print 1"
    return Slip(source, "1", f"{free}: {kind} does not exist: it has been freed")


def counted(make, counts):
    source = f"s = GetSurface({make}, 1) : Print CountVertices(s) + " + '"," + CountTriangles(s)'
    return Slip(source, counts, f"{make.partition('(')[0]}: the number of segments should be")


def missing_sequence(call):
    source = f"p = CreatePivot() : AddAnimSeq p, 5 : {call} : Print AnimSeq(p) + Animating(p)"
    return Slip(source, "0", f"{call.split()[0]}: the entity has no sequence 1, only 0 to 0")


SLIPS = [
    missing_sequence("Animate p, 1, 1, 1"),
    missing_sequence("SetAnimTime p, 0, 1"),
    freed_twice("FreeBank", "CreateBank(4)", "bank"),
    freed_twice("FreeBrush", "CreateBrush()", "brush"),
    freed_twice("FreeImage", "CreateImage(2, 2)", "image"),
    freed_twice("FreeTimer", "CreateTimer(60)", "timer"),
    freed_twice("FreeFont", 'LoadFont("Arial")', "font"),
    freed_twice("CloseDir", 'ReadDir(".")', "folder"),
    freed_twice("CloseMovie", 'OpenMovie("movie.gif")', "movie"),
    Slip(
        "b = CreateBank(3) : FreeImage b : Print BankSize(b)",
        "3",
        "FreeImage: image does not exist: the handle is that of a bank",
    ),
    Slip(
        "i = CreateImage(5, 2) : FreeSound i : Print ImageWidth(i)",
        "5",
        "FreeSound: sound does not exist: the handle is that of an image",
    ),
    Slip(
        "h = CreateImage(2, 2) : Graphics3D 8, 8, 0, 2 : FreeImage h : Print 1",
        "1",
        "FreeImage: image does not exist: it has been freed",
    ),
    Slip("FreeBank 7 : Print 1", "1", "FreeBank: bank does not exist: 7 is not a handle"),
    Slip(
        "h = FontHeight() : SetFont 0 : Print FontHeight() - h", "0", "SetFont: font does not exist"
    ),
    Slip(
        "b = CreateBank(4) : ResizeBank b, -4 : ResizeBank b, 2 : Print BankSize(b)",
        "2",
        "ResizeBank: the size is -4",
    ),
    Slip("b = CreateBank(4) : CopyBank b, 9, b, 0, 0 : Print 1", "1", "CopyBank: offset 9"),
    Slip(
        'f = WriteFile("copy") : CopyStream ReadFile("five"), f, 2000000 : Print FilePos(f)',
        "5",
        "CopyStream: the buffer size should be at most",
    ),
    Slip('Print LoadAnimImage("absent.png", 0, 0, 0, 1)', "0"),
    Slip("UnlockBuffer : Print 1", "1", "UnlockBuffer: the buffer is not locked"),
    Slip(
        "Cls : LockBuffer : Rect 0, 0, 4, 4 : UnlockBuffer : Print ReadPixel(1, 1) And 255",
        "0",
        "Rect: the buffer is locked",
    ),
    Slip(
        "LockBuffer : WritePixelFast 8, 0, -1 : UnlockBuffer : Print 1",
        "1",
        "WritePixelFast: 8, 0 is outside the buffer of 8 x 8",
    ),
    counted("CreateSphere(0)", "0,0"),
    counted("CreateSphere(-5)", "0,0"),
    counted("CreateSphere(1)", "4,4"),
    counted("CreateSphere(101)", "20704,40400"),
    counted("CreateCylinder(2)", "6,4"),
    counted("CreateCylinder(-1)", "0,0"),
    counted("CreateCone(1)", "3,1"),
    Slip("Print EntityClass(CreatePlane(0))", "Plane", "CreatePlane: the number of segments"),
    Slip(
        "m = CreateMesh() : AddMesh m, m : Print CountSurfaces(m)", "0", "AddMesh: the empty mesh"
    ),
    Slip("Print VertexW(CreateSurface(CreateMesh()), 3)", "1.0", "VertexW: the vertex should be"),
    Slip(
        "p = CreatePivot() : MoveEntity p, 0, 6, 0 : Print GetMatElement(p, 4, 1)",
        "6.0",
        "GetMatElement: the row should be from 0 to 3, not 4",
    ),
    Slip("Print GetMatElement(CreatePivot(), 0, 4)", "0.0", "GetMatElement: the column should"),
    Slip(
        "p = CreatePivot() : q = CreatePivot() : MoveEntity q, 5, 0, 0 : EntityType p, 1"
        " : EntityType q, 1 : Collisions 1, 1, 1, 1 : MoveEntity p, 9, 0, 0 : UpdateWorld"
        " : ResetEntity p : Print CountCollisions(p) + (CollisionEntity(p, 1) = q)",
        "1",
        "CollisionEntity: there is no collision 1: the entity has 0",
    ),
    Slip('Print HostIP(CountHostIPs("127.0.0.1") + 1)', "0", "HostIP: index 2 is out of range"),
    Slip("Dim none(-1) : Print 1", "1"),
    Slip('Print TextureWidth(LoadAnimTexture("movie.gif", 1, 0, 0, -1, 0))', "2"),
    Slip("AlignToVector 0, 0, 0, 0, 1 : Print 1", "1", "AlignToVector: entity does not exist"),
    Slip("EntityOrder CreatePivot(), 1 : Print 1", "1", "EntityOrder: the entity is a pivot"),
    Slip(
        "EntityTexture CreateCube(), CreateTexture(2, 2), 1 : Print 1",
        "1",
        "EntityTexture: the texture has frames 0 to 0",
    ),
    Slip("Print TextureWidth(CreateTexture(0, 4))", "1", "CreateTexture: the width should be"),
    Slip("Print TextureHeight(CreateTexture(1, -4))", "1", "CreateTexture: the height should be"),
    Slip("Print TextureWidth(CreateTexture(99999, 1))", "16384", "CreateTexture: the width"),
    Slip("Print CreateTexture(2, 2, 0, 0) <> 0", "1", "CreateTexture: the number of frames"),
    Slip(
        "p = CreatePivot() : EntityType p, 123456789 : Print GetEntityType(p)",
        "123456789",
        "EntityType: a collision type should be from 0 to 999",
    ),
    Slip(
        "Collisions 1, 1000, 1, 1 : Print 1",
        "1",
        "Collisions: a collision type should be from 0 to 999, not 1000",
    ),
    Slip(
        'f = WriteFile("old") : WriteLine f, "old" : CloseFile f : f = WriteFile("old")'
        ' : WriteInt f, 7 : ReadInt f : SeekFile f, -1 : CloseFile f : Print FileSize("old")',
        "4",
    ),
    Slip("Print TextureBuffer(CreateTexture(2, 2), 1)", "0"),
    Slip("Print GetChild(CreatePivot(), 1) + GetChild(CreatePivot(), -1)", "0"),
    Slip("p = CreatePivot() : Print AnimSeq(p) + ExtractAnimSeq(p, 0, 1)", "-2"),
    Slip("t = CreateTerrain(4) : ModifyTerrain t, -1, 9, 1 : Print TerrainHeight(t, -1, 9)", "0.0"),
    Slip("Print EmitSound(0, CreatePivot())", "0", "EmitSound: there is no listener"),
    Slip(
        "CreateListener 0 : Print EntityClass(CreateListener(0))",
        "Listener",
        "CreateListener: there is a listener already",
    ),
    Slip(
        'u = CreateUDPStream() : WriteLine u, String("x", 65506) : SendUDPMsg u, $7F000001'
        " : Print Eof(u)",
        "-1",
        "SendUDPMsg: the message is past the limit of 65,507 bytes",
    ),
]
# A slip in a loop is told once. What the slips have made must also be fit to draw.
PROGRAM = "\n".join(
    [
        "For turn = 1 To 2 : Graphics3D 8, 8, 0, 2",
        *(slip.source for slip in SLIPS),
        "MoveEntity CreateCamera(), 0, 0, -5 : UpdateWorld : RenderWorld : Next",
    ]
)


@pytest.mark.parametrize("debug", [False, True])
def test_slips_are_survived_and_a_debug_build_tells_of_them(tmp_path, debug):
    (tmp_path / "five").write_text("12345")
    Image.new("RGB", (2, 2)).save(
        tmp_path / "movie.gif", append_images=[Image.new("RGB", (2, 2), "red")]
    )
    process = Blitz(tmp_path).run(PROGRAM, debug=debug)
    assert process.returncode == 0, process.stderr
    assert process.stdout.splitlines() == 2 * [slip.printed for slip in SLIPS]

    told = re.findall(r"program\.bb:(\d+): warning: (.*)", process.stderr)
    expected = {at: slip.warning for at, slip in enumerate(SLIPS, 2) if debug and slip.warning}
    assert [(int(at), text[: len(expected.get(int(at), text))]) for at, text in told] == list(
        expected.items()
    )
    assert debug or process.stderr == ""
