"""--watch: saved media change in the running program."""

import wave

import numpy as np
import pytest
from PIL import Image

pytestmark = pytest.mark.runs_no_program

SCENE = """
    Graphics3D 64, 64
    camera = CreateCamera() : MoveEntity camera, 0, 0, -4 : AmbientLight 255, 255, 255
    {setup}
    Print "start"
    Repeat
        RenderWorld
        {drawing}
        now$ = {shown}
        If now <> was$ Then Print now : was = now
        Flip : Delay 10
    Forever
"""
MIDDLE = "Right(Hex(ReadPixel(32, 32)), 6)"


def save_picture(path, color, size=8):
    Image.new("RGB", (size, size), color).save(path)


def save_square(path, half, name="square", texture=""):
    """An .x model of one square that faces the camera."""
    corners = ",".join(
        f"{x};{y};0;" for x, y in half * np.array([(-1, 1), (1, 1), (1, -1), (-1, -1)])
    )
    named = f'TextureFilename {{ "{texture}"; }}' if texture else ""
    path.write_text(
        f"xof 0303txt 0032\nFrame {name} {{ Mesh {{ 4; {corners}; 1; 4;0,1,2,3;;\n"
        f"MeshMaterialList {{ 1; 1; 0;;\n"
        f"Material {{ 1;1;1;1;; 0; 0;0;0;; 0;0;0;; {named} }} }} }} }}"
    )


def save_silence(path, seconds):
    with wave.open(str(path), "wb") as sound:
        sound.setparams((1, 2, 8000, 0, "NONE", ""))
        sound.writeframes(bytes(int(16000 * seconds)))


@pytest.mark.parametrize(
    ("setup", "drawing"),
    [
        ('t = LoadTexture("a.png") : EntityTexture CreateCube(), t : FreeTexture t', ""),
        ('EntityTexture CreateCube(), LoadAnimTexture("a.png", 1, 4, 4, 0, 2), 1', ""),
        ('EntityTexture CreateCube(), AtlasTexture(LoadAtlas("a.png"), 0, 0, 4, 4)', ""),
        ('LoadMesh "square.x"', ""),
        ('i = LoadImage("a.png") : MidHandle i', "DrawImage i, 32, 32"),
        ('i = LoadImage("a.png") : ResizeImage i, 40, 40', "SetBlend 1 : DrawImage i, 0, 0"),
    ],
    ids=["texture", "frames", "tile", "of a model", "image", "resized image"],
)
def test_a_picture_changes(watched, setup, drawing):
    picture = watched.folder / "a.png"
    save_picture(picture, "#ff0000")
    save_square(watched.folder / "square.x", 1, texture="a.png")
    watched.start(SCENE.format(setup=setup, drawing=drawing, shown=MIDDLE))
    watched.until("FF0000")
    picture.write_bytes(picture.read_bytes()[:30])
    assert watched.until("cannot load a.png again").endswith("the program goes on as it was")
    save_picture(picture, "#00ff00", size=16)
    watched.until("00FF00")
    save_picture(picture, "#0000ff", size=16)
    watched.until("0000FF")
    assert watched.seen.count("start") == 1


def test_a_model_changes_in_its_copies_and_keeps_its_scale(watched):
    model = watched.folder / "square.x"
    save_square(model, 1)
    setup = """model = LoadAnimMesh("square.x") : ScaleMesh GetChild(model, 1), 2, 2, 2
    copy = GetChild(CopyEntity(model), 1) : FreeEntity model : EntityPickMode copy, 2"""
    shown = 'MeshWidth(copy) + " " + (LinePick(1.5, 0, -1, 0, 0, 2) = copy)'
    shown += ' + " " + (ReadPixel(44, 32) = -1)'
    watched.start(SCENE.format(setup=setup, drawing="", shown=shown))
    watched.until("4.0 1 1")
    save_square(model, 0.5)
    watched.until("2.0 0 0")
    assert watched.seen.count("start") == 1
    save_square(model, 3, name="renamed")
    assert watched.until("restarting").endswith("square.x has other parts, joints or animations")
    watched.until("12.0 1 1")


def test_a_sound_changes_where_it_plays_and_for_later(watched):
    save_silence(watched.folder / "a.wav", 1000)
    watched.start("""
        sound = LoadSound("a.wav") : channel = PlaySound(sound)
        Print "start"
        For turn = 1 To 2
            While ChannelPlaying(channel) : Delay 10 : Wend
            Print "ended " + turn : channel = PlaySound(sound)
        Next
    """)
    watched.until("start")
    save_silence(watched.folder / "a.wav", 0.1)
    watched.until("ended 2")


def test_a_shader_keeps_its_parameters_and_outlives_a_mistake(watched):
    shader = "struct Params { a: f32 } fn post(uv: vec2f) -> vec4f { return vec4f(params.a); }"
    setup = 's = LoadShader("a.wgsl") : SetShaderFloat s, "a", 0.4 : CameraShader camera, s'
    watched.save("fn oops", "a.wgsl")
    watched.start(SCENE.format(setup=f"{setup} : FreeShader s", drawing="", shown=MIDDLE))
    watched.until("000000")
    watched.save(shader, "a.wgsl")
    watched.until("666666")
    watched.edit("params.a", "params.b", "a.wgsl")
    watched.until("a.wgsl:1: ")
    watched.edit("params.b", "params.a * 2.0", "a.wgsl")
    watched.until("CCCCCC")
    assert len(watched.restarts) == 1
