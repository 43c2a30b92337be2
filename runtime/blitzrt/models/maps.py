"""A model's maps for physical lighting, which are loaded only when that first draws them.

Until then a BBShading holds what it takes to find them, as a string that is freed with it.
"""

import os
import pickle
from collections.abc import Sequence
from contextlib import ExitStack
from functools import cache
from pathlib import Path

from blitzrt.formats.gltf_container import Container
from blitzrt.loading.jobs import finish
from blitzrt.media_files import noting_failure, open_container, read_file
from blitzrt.native import CData, ffi, lib, new_string, string_bytes
from blitzrt.textures.linked import LinkedTextures, TextureRequest


def note_maps(shading: CData, requests: Sequence[TextureRequest | None]) -> None:
    if by_kind := {kind: request for kind, request in enumerate(requests) if request}:
        shading.unloaded_maps = new_string(pickle.dumps(by_kind))


def load_maps(linked_textures: LinkedTextures, shading: CData) -> None:
    noted: dict[int, TextureRequest] = pickle.loads(string_bytes(shading.unloaded_maps))
    lib.bb_string_release(shading.unloaded_maps)
    shading.unloaded_maps = ffi.NULL

    @cache
    def container(model: bytes) -> Container:
        path = Path(os.fsdecode(model))
        return open_container(read_file(path), path)

    requests = {}
    for kind, (texture, places) in noted.items():
        if shading.maps[kind]:
            continue
        with noting_failure(places[0][0]):
            if texture.data is not None:
                model, _, number = places[0][0].rpartition(b"#")
                texture = texture._replace(data=container(model).image(int(number))[0])
            requests[kind] = TextureRequest(texture, places)
    with ExitStack() as keep:
        loaded = finish(linked_textures.load(requests.values(), None, keep))
        for kind, found in zip(requests, loaded, strict=True):
            is_flat = found and not found.flags & lib.BB_TEXTURE_CUBE_MAP
            shading.maps[kind] = lib.bb_texture_retain(found if is_flat else ffi.NULL)
