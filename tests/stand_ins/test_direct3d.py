"""Blitz3DA and DirectX7A."""

import pytest

import systems

DECLS = """
.lib "Blitz3DA.dll"
ScaleOfX#(entity%) : "_EntityScaleX@4"
ScaleOfY#(entity%) : "_EntityScaleY@4"
ScaleOfZ#(entity%) : "_EntityScaleZ@4"
.lib "DirectX7A.dll"
Begin%(a%, b%, c%, d%, e%) : "_SetSystemProperties@20"
CanBump%() : "_SupportsBumpMapping@0"
Target%(texture%) : "_SetRenderTarget@4"
Untarget%() : "_RestoreRenderTarget@0"
Copy%(x, y, w, h, to_x, to_y, source, target) : "_CopySurface@32"
BumpInfo(a#, b#, c#, d#, scale#, offset#, mode%) : "_SetBumpInfo@28"
BumpsOn() : "_EnableRenderBumpTexture@0"
BumpsOff() : "_DisableRenderBumpTexture@0"
"""


@pytest.fixture(autouse=True)
def userlibs(tmp_path):
    (tmp_path / "userlibs").mkdir()
    (tmp_path / "userlibs/any.decls").write_text(DECLS)


def test_an_entity_tells_its_own_scale(blitz):
    source = """
        Graphics3D 8, 8 : parent = CreatePivot() : ScaleEntity parent, 5, 5, 5
        child = CreatePivot(parent) : ScaleEntity child, 2, -3, .5
        Print ScaleOfX(child) + " " + ScaleOfY(child) + " " + ScaleOfZ(child)
        FreeEntity child : ScaleOfX child
    """
    process = blitz.run(source)
    assert process.stdout == "2.0 -3.0 0.5\n"
    assert ":4: error: ScaleOfX: " in process.stderr


def test_the_world_is_rendered_to_a_texture_and_copied(blitz):
    source = """
        Graphics3D 8, 8, 0, 2 : SetBuffer BackBuffer()
        started$ = Begin(0, 0, 0, 0, 0) + " " + CanBump()
        camera = CreateCamera() : CameraClsColor camera, 255, 0, 0
        CameraViewport camera, 0, 0, 16, 16
        a = CreateTexture(16, 16, 256) : b = CreateTexture(16, 16, 256)
        Target a : RenderWorld : Untarget
        Copy 14, 14, 2, 2, 1, 1, a, b
        copied = TextureBuffer(b)
        seen$ = Hex(ReadPixel(2, 2, copied)) + " " + Hex(ReadPixel(3, 3, copied))
        seen = seen + " " + Hex(ReadPixel(7, 7)) + " " + (GraphicsBuffer() = BackBuffer())
        Print started : Print seen
    """
    assert blitz.lines(source, debug=True) == ["0 1", "FFFF0000 FF000000 FF000000 1"]


def test_layer_1_is_a_bump_map_while_that_is_on(blitz):
    source = """
        Function Paint(left_half, right_half)
            texture = CreateTexture(2, 1, 1024)
            WritePixel 0, 0, left_half, TextureBuffer(texture)
            WritePixel 1, 0, right_half, TextureBuffer(texture) : Return texture
        End Function
        Function Seen$()
            RenderWorld : Return Hex(ReadPixel(2, 4)) + " "
        End Function
        Graphics3D 8, 8, 0, 2 : ClearTextureFilters : MoveEntity CreateCamera(), 0, 0, -2.01
        cube = CreateCube(CreatePivot()) : EntityFX cube, 1
        EntityTexture cube, Paint($00FF00, $00FF00), 0, 1
        EntityTexture cube, Paint($FFFFFF, $0000FF), 0, 2
        BumpInfo 0, .5, 0, 0, 1, 0, 0
        all$ = Seen() : BumpsOn : all = all + Seen() : BumpsOff : Print all + Seen()
    """
    assert blitz.lines(source) == ["FF00FF00 FF0000FF FF00FF00 "]


def test_a_program_that_calls_one_has_the_folders_of_windows(blitz, monkeypatch):
    if systems.on_windows():
        pytest.skip("Windows has its own")
    monkeypatch.delenv("APPDATA", raising=False)
    monkeypatch.setenv("XDG_DATA_HOME", str(blitz.folder / "data"))
    source = 'Print GetEnv("AppData")'
    assert blitz.lines(source) == [""]
    assert blitz.lines(f"CanBump : {source}") == [str(blitz.folder / "data")]
