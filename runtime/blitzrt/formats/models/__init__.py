"""Models: each reader turns a file's bytes into the plain description of description.py.

Opening tells the format by its header. Reading does the work, and may run on any thread.
"""

import importlib
import re
from collections.abc import Callable
from functools import partial

from blitzrt.formats import FormatError
from blitzrt.formats.gltf_container import Container, is_gltf
from blitzrt.formats.models import arrange
from blitzrt.formats.models.damage import reporting_damage
from blitzrt.formats.models.description import Matrix, Node
from blitzrt.formats.models.transforms import IDENTITY, matrix_from_rows

# By the ending of its files, the start of each format and the module that reads it. A 3DS file
# starts like a TIFF, so its first inner chunk has a say too.
FORMATS = {
    "b3d": (rb"BB3D....[\0\x01]\0\0\0", "b3d"),
    "3ds": (rb"MM....(\x02\0|==|\0\xb0)", "studio"),
    "x": (rb"(\xef\xbb\xbf)?xof ", "directx"),
    "md2": (rb"IDP2\x08\0\0\0", "md2"),
}
USUAL_AXES = {
    "3ds": matrix_from_rows([(1, 0, 0), (0, 0, 1), (0, 1, 0)]),
    "gltf": matrix_from_rows([(-1, 0, 0), (0, 1, 0), (0, 0, 1)]),
}
"""What takes a format's space to Blitz3D's, where they differ."""


class ModelFile:
    """Has all that it needs from the file system once it is made, except for textures.

    Morph targets are read only with `morphs`, which is for a model that will not be merged.
    """

    def __init__(
        self, data: bytes, open_gltf: Callable[[bytes], Container], *, morphs: bool = False
    ) -> None:
        self.size = len(data)
        self.parse: Callable[[bool], Node]
        """Told that the model will be still, a reader may leave its animation out."""
        for ending, (start, module) in FORMATS.items():
            if re.match(start, data, re.DOTALL):
                self.format, self.parse = ending, partial(reader(module), data)
                return
        if not is_gltf(data):
            raise FormatError("it is no b3d, 3ds, x, md2 or glTF model")
        container = open_gltf(data)
        with reporting_damage():
            for index, entry in enumerate(container.json.get("buffers", ())):
                if not entry.get("uri", "data:").startswith("data:"):
                    self.size += len(container.buffer(index))
        self.format, self.parse = "gltf", partial(reader("gltf.scene"), container, morphs=morphs)

    def read(self, *, merged: bool, axes: Matrix | None = None) -> Node:
        """Return the model in Blitz3D's space: as one mesh, or as its hierarchy with animation."""
        axes = USUAL_AXES.get(self.format, IDENTITY) if axes is None else axes
        with reporting_damage():
            root = self.parse(merged)
            arrange.check_model(root)
            return arrange.merge(root, axes) if merged else arrange.convert(root, axes)


def reader(module: str) -> Callable[..., Node]:
    """A program pays only for importing the readers that it uses."""
    read: Callable[..., Node] = importlib.import_module(f"{__name__}.{module}").read
    return read
