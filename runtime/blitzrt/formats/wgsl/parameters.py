"""Reads a shader's `struct Params`, and takes the textures out of it.

WGSL keeps a texture in a variable of its own, so `params.noise` becomes `params_noise`.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from blitzrt.formats.wgsl.declarations import Declaration
from blitzrt.formats.wgsl.tokens import ShaderError, Token

MAX_FIELDS = 256
MAX_TEXTURES = 8

NUMBERS = re.compile(r"(?P<a>[fiu])32|vec(?P<n>[234])(?:(?P<b>[fiu])|<(?P<c>[fiu])32>)", re.ASCII)
ARRAY = re.compile(r"array<vec4(?:f|<f32>),([1-9]\d{0,8})[iu]?>", re.ASCII)
TEXTURE = re.compile(r"texture_(2d|cube)<f32>")
TYPES = "a number, a vector, an array<vec4f, N>, a texture_2d<f32> or a texture_cube<f32>"


class Field(NamedTuple):
    number: int
    """From 0, in the order of the struct."""
    scalar: str
    """f, i or u."""
    length: int


class Parameters(NamedTuple):
    fields: dict[str, Field]
    """An array has one for each element: `name[0]`."""
    textures: dict[str, str]
    """The dimension of each: 2d or cube."""

    @property
    def texture_members(self) -> set[str]:
        return {name + ending for name in self.textures for ending in ("", "_sampler")}


NO_PARAMETERS = Parameters({}, {})


def members_of(struct: Declaration) -> Iterator[list[Token]]:
    member: list[Token] = []
    depth = 0
    for token in struct.tokens[3:-1]:
        depth += (token.text == "<") - (token.text == ">")
        if token.text == ";":
            raise ShaderError("the members of a struct are separated by commas", token.line)
        if token.text == ":" and len(member) > 2:
            raise ShaderError("expected `,` after this member", member[0].line)
        if token.text != "," or depth:
            member.append(token)
        elif member:
            yield member
            member = []
    if member:
        yield member


def read_struct(struct: Declaration) -> tuple[Parameters, Declaration]:
    """Return the struct too, with a number in the place of each texture."""
    fields: dict[str, Field] = {}
    textures: dict[str, str] = {}
    replaced: dict[int, str] = {}
    for member in members_of(struct):
        name, _, line, _ = member[0]
        if len(member) < 3 or not member[0].is_name or member[1].text != ":":
            raise ShaderError("a member of Params is written `name: type,`", line)
        kind = "".join(token.text for token in member[2:])
        if numbers := NUMBERS.fullmatch(kind):
            scalar = numbers["a"] or numbers["b"] or numbers["c"]
            fields[name] = Field(len(fields), scalar, int(numbers["n"] or 1))
        elif array := ARRAY.fullmatch(kind):
            for index in range(min(int(array[1]), MAX_FIELDS + 1)):
                fields[f"{name}[{index}]"] = Field(len(fields), "f", 4)
        elif texture := TEXTURE.fullmatch(kind):
            textures[name] = texture[1]
            replaced |= {id(token): "" for token in member[3:]} | {id(member[2]): "f32"}
        else:
            raise ShaderError(f"`{name}` must be {TYPES}", line)
        if len(fields) > MAX_FIELDS:
            raise ShaderError(f"Params has more than {MAX_FIELDS} numbers and vectors", line)
        if len(textures) > MAX_TEXTURES:
            raise ShaderError(f"Params has more than {MAX_TEXTURES} textures", line)
    tokens = [token._replace(text=replaced.get(id(token), token.text)) for token in struct.tokens]
    return Parameters(fields, textures), struct._replace(tokens=tokens)


def with_variables(declaration: Declaration, members: set[str]) -> Declaration:
    """Turn `params.member` into a name of its own."""
    tokens: list[Token] = []
    for token in declaration.tokens:
        if token.text in members and [each.text for each in tokens[-2:]] == ["params", "."]:
            tokens[-2:] = [tokens[-2]._replace(text=f"params_{token.text}")]
        else:
            tokens.append(token)
    return declaration._replace(tokens=tokens)


def take_parameters(declarations: list[Declaration]) -> tuple[Parameters, list[Declaration]]:
    struct = next((each for each in declarations if each[:2] == ("struct", "Params")), None)
    if not struct:
        return NO_PARAMETERS, declarations
    parameters, plain = read_struct(struct)
    if parameters == NO_PARAMETERS:
        return NO_PARAMETERS, [each for each in declarations if each is not struct]
    members = parameters.texture_members
    rest = [plain if each is struct else with_variables(each, members) for each in declarations]
    return parameters, rest
