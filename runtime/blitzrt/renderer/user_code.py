"""A user's WGSL file: checks it on its own, and makes it fit to be joined to our shaders.

It is checked with nothing around it but what docs/shaders.md promises. Then its names get a prefix,
so that they never meet ours.

Its numbers come from a texture, a texel each. Mesa 22's software driver compiles a shader again
when a uniform that it branches on changes, and its derivatives see a storage buffer as zeros.
"""

from collections.abc import Callable, Hashable, Iterator
from functools import cached_property
from itertools import chain, starmap
from typing import Any, NamedTuple, TypeVar, cast

import wgpu

from blitzrt.formats.wgsl.declarations import Declaration, declarations_of, needed_by
from blitzrt.formats.wgsl.parameters import NO_PARAMETERS, Field, take_parameters
from blitzrt.formats.wgsl.tokens import ShaderError, text_of, tokens_of
from blitzrt.gpu.compiler_errors import explain
from blitzrt.native import lib, note
from blitzrt.renderer.binding_kinds import UNFILTERED, Kind, with_sampler
from blitzrt.renderer.shaders import FOLDER

T = TypeVar("T")

PREFIX = "user_"
LONGEST_QUOTATION = 120
TYPES = (FOLDER / "user_types.wgsl").read_text()
STAND_INS = (FOLDER / "user_trial.wgsl").read_text()


class Function(NamedTuple):
    """One that a user may define."""

    argument: str
    result: str
    default: str


ENTITY_FUNCTIONS = {
    "surface": Function("in: Surface", "vec4f", "in.color"),
    "surface_glow": Function("in: Surface", "vec3f", "vec3f()"),
    "surface_normal": Function("in: Surface", "vec3f", "in.normal"),
    "vertex": Function("in: Vertex", "Vertex", "in"),
}
FUNCTIONS = ENTITY_FUNCTIONS | {"post": Function("uv: vec2f", "vec4f", "scene_color(uv)")}
FOR_ENTITIES = {"entity_texture"}
READ_DEPTH = {"scene_depth", "scene_position"}
FOR_CAMERAS = {"scene_color", "scene_size", *READ_DEPTH}


def heading(name: str) -> str:
    return f"fn {name}({FUNCTIONS[name].argument}) -> {FUNCTIONS[name].result}"


def binding(number: int) -> str:
    return f"@group({lib.BB_GROUP_MATERIAL}) @binding({number})"


def loading(name: str, field: Field) -> str:
    texel = f"textureLoad(numbers_of_params, vec2i(0, {field.number}), 0)"
    return f"{PREFIX}params.{name} = vec4{field.scalar}({texel}).{'xyzw'[: field.length]};"


def report(file: str, text: str, error: ShaderError) -> None:
    """Every build tells of a mistake."""
    if not error.line:
        note(f'cannot load "{file}": {error}')
        return
    quotation = "".join(text.split("\n")[error.line - 1 : error.line]).strip()[:LONGEST_QUOTATION]
    printable = "".join(each if each.isprintable() else " " for each in quotation)
    note(f"{file}:{error.line}: {error}\n    {printable}")


class UserCode:
    def __init__(self, file: str, text: str, device: wgpu.GPUDevice) -> None:
        """Raises ShaderError."""
        self.file = file
        self.parameters, self._declarations = take_parameters(declarations_of(tokens_of(text)))
        self.functions = {
            each.name: each
            for each in self._declarations
            if each.keyword == "fn" and each.name in FUNCTIONS
        }
        self._pipelines: dict[tuple[Hashable, ...], Any] = {}
        self._for_entities = needed_by(ENTITY_FUNCTIONS, self._declarations)
        self._for_cameras = needed_by(["post"], self._declarations)
        self._check(device)

    @property
    def suits_entities(self) -> bool:
        return not self.functions.keys().isdisjoint(ENTITY_FUNCTIONS)

    @cached_property
    def cuts_holes(self) -> bool:
        painting = needed_by(["surface"], self._declarations)
        return any(token.text == "discard" for each in painting for token in each.tokens)

    @cached_property
    def reads_depth(self) -> bool:
        return any(call.text in READ_DEPTH for each in self._for_cameras for call in each.calls())

    def for_entities(self, first_binding: int) -> str:
        """It has a default for each function that the file lacks."""
        missing = (name for name in ENTITY_FUNCTIONS if name not in self.functions)
        defaults = (f"{heading(name)} {{ return {FUNCTIONS[name].default}; }}" for name in missing)
        return self._joined("".join(defaults), self._for_entities, FOR_ENTITIES, first_binding)

    def for_cameras(self, first_binding: int) -> str:
        return self._joined("", self._for_cameras, FOR_CAMERAS, first_binding)

    def pipeline(self, make: Callable[..., T], *settings: Hashable) -> T | None:
        """Return what `make` makes of this code, which keeps it; or None if the driver cannot."""
        key = make, *settings
        if key not in self._pipelines:
            try:
                self._pipelines[key] = make(self, *settings)
            except wgpu.GPUError as error:
                if None not in self._pipelines.values():
                    note(
                        f"{self.file}: it is left out, as this GPU refuses it: {explain(error)[1]}"
                    )
                self._pipelines[key] = None
        return cast("T | None", self._pipelines[key])

    @property
    def layout(self) -> list[Kind]:
        """The kinds of its bindings."""
        kinds = [UNFILTERED]
        for dimension in self.parameters.textures.values():
            kinds += with_sampler(dimension)
        return kinds

    def _texture_bindings(self, first: int, prefix: str) -> Iterator[str]:
        for index, (name, dimension) in enumerate(self.parameters.textures.items()):
            at = first + 2 * index
            yield f"{binding(at)} var {prefix}params_{name}: texture_{dimension}<f32>;\n"
            yield f"{binding(at + 1)} var {prefix}params_{name}_sampler: sampler;\n"

    def _joined(self, ours: str, theirs: list[Declaration], supplied: set[str], first: int) -> str:
        if self.parameters != NO_PARAMETERS:
            ours += "var<private> params: Params;"
        declarations = [*declarations_of(tokens_of(TYPES + ours)), *theirs]
        names = supplied | {each.name for each in declarations if each.name}
        names |= {f"params_{name}" for name in self.parameters.texture_members}
        loads = "".join(starmap(loading, self.parameters.fields.items()))
        return "\n".join(
            [
                f"{binding(first)} var numbers_of_params: texture_2d<f32>;",
                *self._texture_bindings(first + 1, PREFIX),
                f"fn load_params() {{ {loads} }}",
                *(text_of(each.renamed(names, PREFIX)).strip() for each in declarations),
            ]
        )

    def _check(self, device: wgpu.GPUDevice) -> None:
        prelude = TYPES + STAND_INS + "".join(self._texture_bindings(1, ""))
        if self.parameters != NO_PARAMETERS:
            prelude += "@group(0) @binding(0) var<uniform> params: Params;\n"
        code = prelude + text_of(chain.from_iterable(each.tokens for each in self._declarations))

        def complaint(caller: str = "") -> tuple[list[int], str] | None:
            try:
                device.create_shader_module(code=f"{code}\n{caller}")
            except wgpu.GPUError as error:
                return explain(error)
            return None

        if found := complaint():
            lines = [line - prelude.count("\n") for line in found[0]]
            raise ShaderError(found[1], next((line for line in lines[::-1] if line > 0), 0))
        if not self.functions:
            raise ShaderError("it defines no function `surface`, `vertex` or `post`")
        for name, declaration in self.functions.items():
            given = FUNCTIONS[name].argument.partition(": ")[2]
            call = f"let result: {FUNCTIONS[name].result} = {name}({given}());"
            if complaint(f"@fragment fn blitz_trial() {{ {call} }}"):
                raise ShaderError(f"this must be `{heading(name)}`", declaration.line)
        stage = "@vertex fn blitz_trial() -> @builtin(position) vec4f"
        if "vertex" in self.functions and complaint(
            f"{stage} {{ return vertex(Vertex()).color; }}"
        ):
            cause = "`vertex` cannot use discard, derivatives, entity_texture or textureSample"
            raise ShaderError(f"{cause}; textureSampleLevel works", self.functions["vertex"].line)
        refuse_calls(self._for_entities, FOR_CAMERAS, "only `post` can call")
        refuse_calls(self._for_cameras, FOR_ENTITIES, "`post` cannot call")


def refuse_calls(declarations: list[Declaration], names: set[str], cause: str) -> None:
    for call in (call for each in declarations for call in each.calls() if call.text in names):
        raise ShaderError(f"{cause} `{call.text}`", call.line)
