"""Notes what the program loads, and looks for changes whenever it waits."""

from __future__ import annotations

import time
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any

from blitzrt.loading.loader import Loader
from blitzrt.native import CData, lib, resolve_path
from blitzrt.textures.store import Textures
from blitzrt.watching.code import Patcher
from blitzrt.watching.loads import Load
from blitzrt.watching.mailbox import Mailbox
from blitzrt.watching.media import MediaFiles, Medium
from blitzrt.watching.models import Models, WatchedEntity, WatchedModel
from blitzrt.watching.pictures import WatchedImage, WatchedTexture
from blitzrt.watching.shaders import watched_shader
from blitzrt.watching.sounds import WatchedMusic, WatchedSound

if TYPE_CHECKING:
    from blitzrt.renderer.user_shaders import Shaders

SECONDS_BETWEEN_LOOKS = 0.015


class Watcher:
    def __init__(
        self, textures: Textures, loader: Loader, get_shaders: Callable[[], Shaders]
    ) -> None:
        self.mailbox = Mailbox()
        self.patcher = Patcher(self.mailbox)
        self.media = MediaFiles(self.mailbox)
        self.next_look = 0.0
        image, model = partial(WatchedImage, loader), partial(WatchedModel, Models(loader))
        self.kinds: dict[str, Callable[[Load, int], Medium]] = {
            **dict.fromkeys(("LoadImage", "LoadAnimImage"), image),
            **dict.fromkeys(("LoadMesh", "LoadAnimMesh", "LoadModel"), model),
            **dict.fromkeys(("LoadBSP", "LoadMD2", "LoadTerrain"), WatchedEntity),
            **dict.fromkeys(("LoadSound", "Load3DSound"), WatchedSound),
            "PlayMusic": WatchedMusic,
            "LoadShader": partial(watched_shader, get_shaders),
        }
        # Models and levels load textures too, so these are not noted by their commands.
        textures.on_load.append(lambda texture: self.add_texture(WatchedTexture(textures, texture)))

    def add_texture(self, texture: WatchedTexture) -> None:
        if texture.path.is_file():
            self.media.add(texture.path, texture)

    def noting_loads(self, name: str, command: Callable[..., Any]) -> Callable[..., Any]:
        def load(file: bytes, *arguments: Any) -> int:
            if (handle := command(file, *arguments)) or name == "LoadShader":
                path = resolve_path(file).absolute()
                self.media.add(path, self.kinds[name](Load(command, path, arguments), handle))
            return int(handle)

        return load if name in self.kinds else command

    def apply_changes(self, frame: CData) -> None:
        self.patcher.check_old_bodies(frame)
        if time.monotonic() < self.next_look:
            return
        if self.mailbox.is_told_to_stop():
            lib.bb_interrupts_close_window()
        self.patcher.apply_new()
        self.media.look()
        self.next_look = time.monotonic() + SECONDS_BETWEEN_LOOKS
