"""What each parameter is given, as Blitz expressions: first a fitting value, then the others.

No file name leads out of the scratch folder, and no address is other than loopback.
"""

from typing import NamedTuple


class Parameter(NamedTuple):
    command: str
    group: str
    kind: str  # a number type, String, or a kind of handle such as Entity
    name: str
    default: str


# Each is made when a case first names it, and lasts until that case ends.
THINGS = {
    "Bank": {"Bank": "CreateBank(64)", "EmptyBank": "CreateBank(0)"},
    "Brush": {"Brush": 'LoadBrush("picture.png")'},
    "Buffer": {
        "Back": "BackBuffer()",
        "Front": "FrontBuffer()",
        "ImageBuffer": "ImageBuffer(TheImage())",
        "TargetBuffer": "TextureBuffer(TheTarget())",
        "CompressedBuffer": "TextureBuffer(TheCompressed())",
        "CubeBuffer": "TextureBuffer(TheCubeMap())",
    },
    "Bus": {"Bus": "Grouping(CreateAudioBus(TheUpperBus()))", "UpperBus": "CreateAudioBus()"},
    "Channel": {"Channel": "PlaySound(TheSound())", "Music": 'PlayMusic("sound.wav", 2)'},
    "Dir": {"Dir": 'ReadDir(".")'},
    "Entity": {
        "Mesh": "Placed(CreateCylinder())",
        "Ball": "Rolled(Placed(CreateSphere(4)))",
        "EmptyMesh": "Placed(CreateMesh())",
        "Child": "Placed(CreatePivot(TheMesh()))",
        "Camera": "CreateCamera()",
        "Light": "CreateLight(3)",
        "Listener": "CreateListener(TheCamera())",
        "Sprite": "Placed(CreateSprite())",
        "Plane": "Placed(CreatePlane())",
        "Mirror": "Placed(CreateMirror())",
        "Terrain": 'Placed(LoadTerrain("picture.png"))',
        "Level": 'Placed(LoadBSP("level.bsp"))',
        "Md2": 'Placed(LoadMD2("model.md2"))',
        "Skinned": 'Playing(Placed(LoadAnimMesh("model.b3d")))',
        "Bone": "GetChild(TheSkinned(), 1)",
        "Morphing": 'Playing(Placed(LoadModel("model.glb")))',
        "Face": "GetChild(TheMorphing(), 1)",
        "PendingMesh": 'Loaded(Later() + LoadAnimMesh("model.b3d"))',
    },
    "Font": {"Font": 'LoadFont("Arial")'},
    "Image": {
        "Image": 'LoadAnimImage("picture.png", 8, 8, 0, 2)',
        "PendingImage": 'Loaded(Later() + LoadImage("picture.png"))',
    },
    "Movie": {"Movie": 'OpenMovie("movie.gif")'},
    "Sampler": {"Sampler": "Sampling(CreateSampler())"},
    "Shader": {"Shader": 'Shading(LoadShader("shader.wgsl"))'},
    "Sound": {"Sound": 'Load3DSound("sound.wav")'},
    "Stream": {
        "File": 'OpenFile(Written("data.txt"))',
        "ReadOnlyFile": 'ReadFile(Written("text.txt"))',
        "Udp": "CreateUDPStream()",
        "Server": "Serving()",
        "Tcp": "Connected(TheServer())",
    },
    "Surface": {
        "Surface": "GetSurface(TheMesh(), 1)",
        "EmptySurface": "CreateSurface(TheEmptyMesh())",
        "SkinnedSurface": "GetSurface(TheSkinned(), 1)",
        "LevelSurface": "GetSurface(TheLevel(), 1)",
    },
    "Texture": {
        "Texture": 'LoadAnimTexture("picture.png", 4097, 8, 8, 0, 2)',
        "Target": "CreateTexture(8, 8, 4097)",
        "CubeMap": "CreateTexture(8, 8, 4225)",
        "Compressed": 'LoadTexture("picture.dds", 4097)',
        "Atlas": 'LoadAtlas("picture.png")',
        "Tile": "AtlasTexture(TheAtlas(), 0, 0, 4, 4)",
        "NoTexture": "GetBrushTexture(CreateBrush())",
        "PendingTexture": 'Loaded(Later() + LoadTexture("picture.png"))',
    },
    "Timer": {"Timer": "CreateTimer(1000)"},
}

LARGEST, SMALLEST = "2147483647", "(-2147483647 - 1)"
INTS = ["0", "-1", LARGEST, SMALLEST, "65536"]
LONGS = [*INTS, "0x7FFFFFFFFFFFFFFFi64", "0x8000000000000000i64"]
FLOATS = ["0.0", "-1.0", "Sqr(-1)", "Exp(999)", "-Exp(999)", "Exp(88)", "Exp(23)", "Exp(-100)"]
STRINGS = [
    '""',
    'String("x", 200000)',
    'String("x", 300) + ".png"',
    '"x" + Chr(0) + "x"',
    '"x" + Chr(255) + Chr(129) + Chr(10) + "%s%n"',
    '"."',
    '"absent/absent.png"',
    'Written("text.txt")',
]

# For random series, which would get nowhere on extremes alone.
ORDINARY = {"Int": ["1", "2", "3", "5", "17", "100"], "Float": ["0.001", "0.5", "3.0", "90.0"]}
FLAGS = ["2", "4", "8", "48", "64", "128", "256", "1024", "4104", "4232", "8192"]

NETWORK_GROUPS = ("sockets", "netplay")
NOT_ADDRESSES = ("name", "game_name", "msg")
LOOPBACK_NAME, LOOPBACK_NUMBER = '"127.0.0.1"', "$7F000001"

# By a parameter's name, or by a command's and a parameter's, where the plain choice is an error.
FITTING = {
    "1": "collision_index surface_index driver host_index mode.display axis type buffer_size"
    " first_frame count.textures count.images",
    "0": "FreePythonObject.object frame frame1 frame2 first filter mode.samplers row column vertex"
    " port offset src_offset",
    "8": "width height grid_size cellwidth cellheight",
    "2": "v2 last_frame response method",
    "1000": "hertz",
    "0.25": "JoyDeadZone.radius",
    "TheCamera()": "camera",
    "TheLight()": "light",
    "TheSprite()": "sprite",
    "TheTerrain()": "terrain",
    "TheLevel()": "bsp",
    "TheMd2()": "md2",
    "TheSkinned()": "entity.animation entity.models",
    "TheMorphing()": "entity.morphs NameAnimSeq.entity",
    "TheBall()": "dest_mesh mesh_b target dest_entity destination_entity EntityParent.parent",
    "Collided()": "entity.collisions",
    "TheAtlas()": "atlas",
    "TheUdp()": "udp_stream",
    "TheTcp()": "tcp_stream",
    "TheServer()": "tcp_server",
    "TheReadOnlyFile()": "src_stream",
    "ServerPort()": "server_port",
    "Player()": "player from_player",
    '"picture.png"': "bmpfile heightmap_file file.textures file.window",
    '"sound.wav"': "filename.audio midifile",
    '"model.b3d"': "file.models",
    '"model.md2"': "LoadMD2.file",
    '"level.bsp"': "file.levels",
    '"movie.gif"': "file.movies",
    '"saved.png"': "file.saving",
    '"shader.wgsl"': "file.shaders",
    '"picture"': "SetShaderTexture.name",
    '"b3d"': "file_ext",
}
FITTING_BY_KEY = {key: value for value, keys in FITTING.items() for key in keys.split()}
PLAIN = {
    "Int": "1",
    "Float": "1.0",
    "String": '"plain"',
    "Double": "1.0",
    "UInt": "1",
    "Long": "1",
    "ULong": "1",
}


# A download is refused at once, and no name server is asked about an empty name.
ON_THE_WEB = {"url": '"http://127.0.0.1:1/"', "domain": '""'}


def is_address(parameter: Parameter) -> bool:
    if parameter.group == "web":
        return parameter.name in ON_THE_WEB
    if parameter.group not in NETWORK_GROUPS:
        return False
    if parameter.kind == "String":
        return parameter.name not in NOT_ADDRESSES
    return parameter.name.endswith("_ip")


def things(kind: str) -> list[str]:
    return [f"The{name}()" for name in THINGS[kind]]


def bad_handles(kind: str) -> list[str]:
    """Return one that is stale, one of another kind, one that is made up, and 0."""
    return [f"Stale{kind}()", "TheBank()" if kind == "Timer" else "TheTimer()", "-1", "0"]


def fitting(parameter: Parameter) -> str:
    command, group, kind, name, default = parameter
    if is_address(parameter):
        return ON_THE_WEB.get(name, LOOPBACK_NAME if kind == "String" else LOOPBACK_NUMBER)
    if default and kind in PLAIN:
        return default + (".0" if kind == "Float" and "." not in default else "")
    for key in (f"{command}.{name}", f"{name}.{group}", name):
        if key in FITTING_BY_KEY:
            return FITTING_BY_KEY[key]
    return default or PLAIN.get(kind) or things(kind)[0]


def unfitting(parameter: Parameter) -> list[str]:
    kind = parameter.kind
    if is_address(parameter):
        return []
    if parameter.name == "millisecs":  # a long wait is what was asked for
        return ["0", "-1", SMALLEST]
    if kind in PLAIN:
        return {"Int": INTS, "Float": FLOATS, "Double": FLOATS, "String": STRINGS}.get(kind, LONGS)
    return [*bad_handles(kind), *things(kind)]


def ordinary(parameter: Parameter) -> list[str]:
    if is_address(parameter):
        return []
    if parameter.kind in THINGS:
        return things(parameter.kind)
    return FLAGS if "flags" in parameter.name else ORDINARY.get(parameter.kind, [])
