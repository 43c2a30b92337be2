"""Opens the model files that a program names, and finds the textures that those name."""

import os
from functools import partial

from blitzrt.encoding import with_slashes
from blitzrt.formats.models import ModelFile
from blitzrt.formats.models.description import Matrix, Texture
from blitzrt.media_files import open_container, read_file
from blitzrt.native import ffi, lib, resolve_path
from blitzrt.textures.linked import TextureRequest


class LoaderMatrices(dict[str, Matrix]):
    """By format. As in Blitz3D, they last until the graphics mode changes."""

    def __init__(self) -> None:
        super().__init__()
        self._forget = ffi.callback("void(void)", self.clear)
        lib.bb_on_mode_change(self._forget)


class OpenModel:
    """Keeps the folders as they are now, since the program may go on to change its own."""

    def __init__(self, file: bytes, *, morphs: bool = False) -> None:
        """Raises FormatError."""
        path = resolve_path(file)
        self.contents = ModelFile(
            read_file(path), partial(open_container, path=path), morphs=morphs
        )
        self._file = file
        # As bytes: pathlib would take a fifth of a small model's time.
        here = os.getcwdb().replace(os.sep.encode(), b"/")  # noqa: PTH109
        whole = os.path.join(here, bytes(path)).replace(os.sep.encode(), b"/")  # noqa: PTH118
        self._path = os.path.normpath(whole)
        self._folders = [os.path.dirname(whole), here]  # noqa: PTH120

    def texture_request(self, texture: Texture) -> TextureRequest:
        if texture.data is not None:
            return TextureRequest(texture, [(self._path + texture.name, self._file + texture.name)])
        written = with_slashes(texture.name)
        names = (written, written.rpartition(b"/")[2])
        paths = [folder + b"/" + name for folder in self._folders for name in names]
        # A model is not to make the player's machine call on a server.
        if os.path.isabs(written) and not written.startswith(b"//"):  # noqa: PTH117
            paths.append(written)
        return TextureRequest(texture, [(path, written) for path in dict.fromkeys(paths)])
