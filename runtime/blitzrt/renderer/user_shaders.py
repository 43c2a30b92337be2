"""The shaders that a program has loaded, with the values of their parameters."""

from __future__ import annotations

import difflib
import math
from collections.abc import Callable, Collection, Sequence
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any
from weakref import WeakValueDictionary

import wgpu

from blitzrt.formats import FormatError
from blitzrt.formats.wgsl.tokens import MAX_BYTES, ShaderError, decode
from blitzrt.gpu.device import Gpu
from blitzrt.media_files import reading
from blitzrt.native import CData, ffi, lib, load_failed, note
from blitzrt.renderer.buffers import TEXEL_SIZE, Table
from blitzrt.renderer.user_code import UserCode, report

if TYPE_CHECKING:
    from blitzrt.renderer.bindings import Binding

Layer = tuple[CData, int]
"""A BBTexture and its frame."""

WHOLE_RANGES = {"i": (-(2**31), 2**31 - 1), "u": (0, 2**32 - 1)}


def dimension_of(texture: CData) -> str:
    return "cube" if texture.flags & lib.BB_TEXTURE_CUBE_MAP else "2d"


def as_scalar(value: float, scalar: str) -> float:
    if scalar == "f":
        return value
    low, high = WHOLE_RANGES[scalar]
    return 0 if math.isnan(value) else round(min(max(value, low), high))


class Shader:
    def __init__(self, gpu: Gpu, path: Path, code: UserCode) -> None:
        self._table = Table(gpu, TEXEL_SIZE)
        self.native = lib.bb_shader_new()
        """The BBShader."""
        self.path = path
        self._numbers: dict[str, Sequence[float]] = {}
        self._textures: dict[str, Layer] = {}
        """These two outlast the code, and so may have names that it lacks."""
        self.use(code)

    def use(self, code: UserCode) -> None:
        self.code = code
        self.native.moves_vertices = "vertex" in code.functions
        self.native.bends_normals = "surface_normal" in code.functions
        self.native.cuts_holes = code.cuts_holes
        self._complaints: set[str] = set()
        self._packed = ffi.new("float[][4]", len(code.parameters.fields) or 1)
        for name in self._numbers.keys() & code.parameters.fields:
            self._pack(name)

    def complain(self, text: str) -> None:
        """Once, since it may be in the main loop."""
        if text not in self._complaints:
            self._complaints.add(text)
            note(f"{self.code.file}: {text}")

    def _find(self, name: str, names: Collection[str], kind: str) -> str | None:
        """Letter case counts only where it tells two members apart."""
        if name in names:
            return name
        by_lower_case = {each.lower(): each for each in names}
        if not (found := by_lower_case.get(name.lower())):
            close = difflib.get_close_matches(name[:100].lower(), by_lower_case, 1)
            advice = f'; did you mean "{by_lower_case[close[0]]}"?' if close else ""
            self.complain(f'Params has no {kind} "{name[:100]}"{advice}')
        return found

    def set_numbers(self, name: str, values: Sequence[float]) -> None:
        """There are four, of which the member takes as many as it has."""
        if found := self._find(name, self.code.parameters.fields, "number or vector"):
            self._numbers[found] = values
            self._pack(found)

    def _pack(self, name: str) -> None:
        field = self.code.parameters.fields[name]
        values = (as_scalar(each, field.scalar) for each in self._numbers[name][: field.length])
        self._packed[field.number] = list(values)

    def numbers(self, name: str) -> Sequence[float]:
        fields = self.code.parameters.fields
        if not (found := self._find(name, fields, "number or vector")):
            return ()
        return list(self._packed[fields[found].number])

    def set_texture(self, name: str, texture: CData, frame: int) -> None:
        """`texture` may be NULL."""
        declared = self.code.parameters.textures
        if not (found := self._find(name, declared, "texture")):
            return
        if texture and dimension_of(texture) != declared[found]:
            self.complain(
                f'"{found}" {"cannot" if declared[found] == "2d" else "must"} be a cube map'
            )
            return
        replaced, _ = self._textures.pop(found, (ffi.NULL, 0))
        if texture:
            self._textures[found] = lib.bb_texture_retain(texture), frame
        lib.bb_texture_release(replaced)

    def drop_textures(self) -> None:
        dropped, self._textures = self._textures, {}
        for texture, _ in dropped.values():
            lib.bb_texture_release(texture)

    def texture(self, name: str) -> Layer | None:
        layer = self._textures.get(name)
        fits = layer and dimension_of(layer[0]) == self.code.parameters.textures[name]
        return layer if fits else None

    def send(self) -> wgpu.GPUTextureView:
        """Bring the numbers to the GPU, unless they are there."""
        self._table.replace(self._packed, ffi.sizeof(self._packed))
        return self._table.view


class Shaders:
    def __init__(self, gpu: Gpu) -> None:
        self._gpu = gpu
        self.by_id: dict[int, Shader] = {}
        self._codes: WeakValueDictionary[tuple[str, str], UserCode] = WeakValueDictionary()
        """All loads of one file share their pipelines."""
        self._white = cache(self._make_white)
        self._on_mode_change = ffi.callback("void (*)(void)", self._drop_textures)
        lib.bb_on_mode_change(self._on_mode_change)

    def _drop_textures(self) -> None:
        for shader in list(self.by_id.values()):
            shader.drop_textures()

    def read(self, file: str, path: Path) -> UserCode | None:
        """Tell of a mistake. `file` is the program's own name for the path."""
        text = ""
        try:
            with reading(path) as span:
                text = decode(span.part(0, MAX_BYTES + 1).to_bytes())
            code = self._codes.get((file, text)) or UserCode(file, text, self._gpu.device)
        except FormatError as error:
            load_failed(lib.BB_KIND_SHADER, file, str(error))
            report(file, text, error if isinstance(error, ShaderError) else ShaderError(str(error)))
            return None
        self._codes[file, text] = code
        return code

    def load(self, file: str, path: Path) -> Shader | None:
        if not (code := self.read(file, path)):
            return None
        shader = Shader(self._gpu, path.absolute(), code)
        self.by_id[shader.native.id] = shader
        return shader

    def reload(self, shader: Shader) -> bool:
        """Read its file again. If that is wrong now, the shader stays as it is."""
        code = self.read(shader.code.file, shader.path)
        if code and code is not shader.code:
            shader.use(code)
        return bool(code)

    def forget(self, shader: CData) -> None:
        self.by_id.pop(shader.id).drop_textures()

    def resources(
        self, shader: Shader, resolve: Callable[[CData, int], Binding | None]
    ) -> list[Any] | None:
        """Return what goes into its code's bindings, or None if a texture finds no room."""
        resources: list[Any] = [shader.send()]
        for name, dimension in shader.code.parameters.textures.items():
            if not (layer := shader.texture(name)):
                resources += self._white(dimension)
            elif binding := resolve(*layer):
                resources += binding.view, binding.sampler
            else:
                return None
        return resources

    def _make_white(self, dimension: str) -> tuple[wgpu.GPUTextureView, wgpu.GPUSampler]:
        return self._gpu.white_view(dimension), self._gpu.device.create_sampler()
