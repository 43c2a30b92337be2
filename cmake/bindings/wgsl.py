"""The structs and constants that shaders share with C, as WGSL under their C names."""

from bindings.declarations import INT, Array, Declarations, Scalar, Struct, Type, round_up, size_of

STRUCTS = [
    "BBViewUniforms",
    "BBLayerUniforms",
    "BBMaterialUniforms",
    "BBLightSource",
    "BBLamp",
    "BBShadowMap",
    "BBLampUniforms",
    "BBSkinJob",
]
CONSTANT_PREFIXES = (
    "BB_CASCADES",
    "BB_CLIP_PLANES",
    "BB_FOG_",
    "BB_FX_",
    "BB_GROUP_",
    "BB_LIGHT",
    "BB_MAP_",
    "BB_ROUGHEST_LEVEL",
    "BB_SKIN_JOB_",
)

FLOAT = Scalar("float", 4)
SCALARS = {FLOAT: "f32", INT: "i32", Scalar("unsigned", 4): "u32"}
# Of arrays and structs in a uniform buffer, and of vectors of three or four.
WIDE_ALIGNMENT = 16
BINDING_ALIGNMENT = 256


def shader_declarations(declarations: Declarations) -> str:
    constants = declarations.constants.items()
    lines = [f"const {n} = {value};" for n, value in constants if n.startswith(CONSTANT_PREFIXES)]
    lines += (definition(declarations.structs[name]) for name in STRUCTS)
    return "\n".join([*lines, ""])


def definition(struct: Struct) -> str:
    """Fields named padding are left out, and must lie just where a shader would pad."""
    members, end = [], 0
    for name, (kind, offset) in struct.fields.items():
        if not name.startswith("padding"):
            text, alignment = wgsl_type(kind)
            if offset != (wanted := round_up(end, alignment)):
                raise ValueError(f"shaders would look for {struct.name}.{name} at {wanted}")
            members.append(f"    {name}: {text},\n")
            end = offset + size_of(kind)
    if struct.size not in (round_up(end, WIDE_ALIGNMENT), round_up(end, BINDING_ALIGNMENT)):
        raise ValueError(f"shaders need {struct.name} padded to a multiple of {WIDE_ALIGNMENT}")
    if struct.size > round_up(end, WIDE_ALIGNMENT):  # or an array of them would be too dense
        members.append(f"    @size({struct.size - end}) padding: f32,\n")
    return f"struct {struct.name} {{\n{''.join(members)}}}"


def wgsl_type(kind: Type) -> tuple[str, int]:
    """Return a type and its alignment."""
    match kind:
        case Scalar() if kind in SCALARS:
            return SCALARS[kind], kind.size
        case Struct(name="BBVec3"):
            return wgsl_type(Array(FLOAT, 3))
        case Struct() if kind.name in STRUCTS:
            return kind.name, WIDE_ALIGNMENT
        case Array(element=Scalar() as element, length=2 | 3 | 4):
            return (
                f"vec{kind.length}<{SCALARS[element]}>",
                8 if kind.length == 2 else WIDE_ALIGNMENT,
            )
        case Array(length=2 | 3 | 4) if kind.element == Array(FLOAT, 4):
            return f"mat{kind.length}x4f", WIDE_ALIGNMENT
        case Array() if size_of(kind.element) % WIDE_ALIGNMENT == 0:
            return f"array<{wgsl_type(kind.element)[0]}, {kind.length}>", WIDE_ALIGNMENT
    raise ValueError(f"WGSL has nothing like {kind}")
