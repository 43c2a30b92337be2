"""A mistake in a shader is told at the user's own line, and the program goes on."""

import re

import pytest

from harness import Blitz

SURFACE = "fn surface(in: Surface) -> vec4f {"
GOOD = f"{SURFACE} return in.color; }}"


def in_surface(line):
    return f"{SURFACE}\n{line} //!\nreturn in.color; }}"


# The line to blame has `//!`.
MISTAKES = {
    "identifier: `colour`": "/* two\n/* nested */ lines */\n" + in_surface("let a = colour;"),
    "accessor `colr`": in_surface("let a = in.colr;"),
    "accessor `sped`": "struct Params {\nspeed: f32,\nt: texture_2d<f32>,\n}\n"
    + in_surface("let a = params.sped;"),
    "identifier: `view`": in_surface("let a = view.eye;"),
    "expected `;`": f"{SURFACE}\nreturn in.color }} //!",
    "can't work with vec2<f32> and i32": in_surface("let a = 2; let b = in.uv * a;"),
    "does not match the declared return type": f"{SURFACE}\n\nreturn in.normal; //!\n}}",
    "redefinition of `surface`": f"{GOOD}\n{GOOD} //!",
    "redefinition of `Surface`": f"{GOOD}\nstruct Surface {{ a: f32 }} //!",
    "this `{` is never closed": f"\n{SURFACE} //!\nreturn in.color;",
    "this `}` closes nothing": f"{GOOD}\n}} //!",
    "comment never ends": f"{GOOD}\n/* //!\n\n",
    "character '#'": "\n#version 330 //!",
    "must be `fn post(uv: vec2f) -> vec4f`": "\nfn post(uv: vec2f) -> f32 { //!\nreturn 1.0; }",
    "must be `fn surface(in: Surface) -> vec4f`": "fn surface() -> vec4f { return vec4f(); } //!",
    "`vertex` cannot use": "\nfn vertex(in: Vertex) -> Vertex { discard; return in; } //!",
    "only `post` can call `scene_color`": f"fn f() {{\nlet a = scene_color(vec2f()); //!\n}}\n"
    f"{SURFACE} f(); return in.color; }}",
    "supplies the bindings": f"{GOOD}\n@group(0) @binding(0) var t: texture_2d<f32>; //!",
    "leave out `@fragment`": "@fragment fn main() {} //!",
    "`on` must be a number": f"struct Params {{\non: bool, //!\n}}\n{GOOD}",
    "separated by commas": f"struct Params {{\na: f32; //!\n}}\n{GOOD}",
    "expected `,`": f"struct Params {{\na: f32 //!\nb: f32 }}\n{GOOD}",
    "defines no function": "fn main() {}",
    "more than 256 numbers": f"struct Params {{ a: array<vec4f, 999999999> }} //!\n{GOOD}",
    "more than 8 textures": "struct Params { "
    + "".join(f"t{n}: texture_2d<f32>," for n in range(9))
    + "} //!",
    "nested more than 50 deep": in_surface(f"let a = {'(' * 9999}1{')' * 9999};"),
    "more than 500 operations": in_surface(f"let a = in.uv{' + in.uv' * 9999};"),
    "than 500 operations": in_surface("if true {}" + " else if true {}" * 9999),
    "more than 1,000 declarations": "".join(f"const a{n} = 1;" for n in range(1001)),
    "more than 262,144 bytes": GOOD + " " * 2**18,
}
COMMENTED = f"// Grüße\n{GOOD}\n"
IN_ORDER = [
    COMMENTED.replace("\n", "\r\n").encode("utf-8-sig"),
    COMMENTED.replace("\n", "\r").encode("cp1252"),
    COMMENTED.encode("utf-16"),
    f"struct Params {{}};\n{GOOD}\nfn post(uv: vec2f) -> vec4f {{ return uv.xyxy; }}".encode(),
    in_surface(f"let a = in.uv.x; let b = a{' + a' * 490};").encode(),
    in_surface("let a = in.uv.x; if a > 9.0 {}" + " else if a > 9.0 {}" * 120).encode(),
    in_surface(f"let a = {'abs(' * 48}in.uv{')' * 48};").encode(),
]


@pytest.fixture(scope="module")
def reports(tmp_path_factory):
    blitz = Blitz(tmp_path_factory.mktemp("mistakes"))
    for number, text in enumerate(MISTAKES.values()):
        (blitz.folder / f"{number}.wgsl").write_bytes(text.replace("\n", "\r\n").encode())
    process = blitz.run(f"""
        Graphics3D 8, 8, 0, 2 : camera = CreateCamera() : cube = CreateCube()
        For i = 0 To {len(MISTAKES)}
            shader = LoadShader(i + ".wgsl") : sum = sum + shader
            EntityShader cube, shader : CameraShader camera, shader : SetShaderFloat shader, "a", 1
            RenderWorld : FreeShader shader
        Next
        Print sum
    """)
    assert (process.returncode, process.stdout) == (0, "0\n"), process.stderr
    found = re.findall(r'\b(\d+)\.wgsl"?:(?:(\d+):)? (.*)', process.stderr)
    return {int(number): (int(line or 0), cause) for number, line, cause in found}


@pytest.mark.parametrize(("number", "cause"), list(enumerate(MISTAKES)))
def test_a_mistake_has_its_line_and_cause(reports, number, cause):
    before, mark, _ = MISTAKES[cause].partition("//!")
    assert reports[number][0] == (before.count("\n") + 1 if mark else 0)
    assert cause in reports[number][1]


def test_a_missing_file_is_told_too(reports):
    assert reports[len(MISTAKES)] == (0, "there is no such file")


def test_files_load_as_editors_save_them_and_up_to_the_limits(blitz):
    for number, data in enumerate(IN_ORDER):
        (blitz.folder / f"{number}.WGSL").write_bytes(data)
    process = blitz.run(f"""
        Graphics3D 8, 8, 0, 2 : CreateCamera() : cube = CreateCube() : MoveEntity cube, 0, 0, 3
        For i = 0 To {len(IN_ORDER) - 1}
            EntityShader cube, LoadShader(".\\" + i + ".wgsl") : RenderWorld
        Next
    """)
    assert (process.returncode, process.stderr) == (0, "")


def test_a_wrong_use_is_told_once(blitz):
    (blitz.folder / "a.wgsl").write_text(
        f"struct Params {{ speed: f32, t: texture_2d<f32> }}{GOOD}"
    )
    process = blitz.run("""
        Graphics3D 8, 8, 0, 2 : camera = CreateCamera() : shader = LoadShader("a.wgsl")
        For i = 1 To 40
            SetShaderFloat shader, "sped", 1
            SetShaderTexture shader, "t", CreateTexture(1, 1, 128)
            CameraShader camera, shader : RenderWorld
        Next
    """)
    assert process.returncode == 0
    assert [line.partition("a.wgsl: ")[2] for line in process.stderr.splitlines()] == [
        'Params has no number or vector "sped"; did you mean "speed"?',
        '"t" cannot be a cube map',
        "it has no function `post`, so it does nothing to a camera",
        "it is left out of a chain that has 32 shaders already",
    ]
