"""Models take the surfaces of their changed files, and so do their copies, which share meshes.

Each copy has its own parts, joints and key frames, so a change to those needs a restart.
"""

import pickle
from collections.abc import Mapping
from hashlib import blake2b

from blitzrt.formats.models.description import Node
from blitzrt.loading.loader import Loader
from blitzrt.models.builder import as_mesh_entity
from blitzrt.native import CData, ffi, lib
from blitzrt.watching.loads import Load
from blitzrt.watching.media import CannotReloadError


def rig_of(root: Node) -> bytes:
    """Return a digest of all but the surfaces."""
    numbers = {node: number for number, node in enumerate(root.walk())}
    digest = blake2b()
    for node in numbers:
        joints = node.skin and [numbers[joint] for joint in node.skin.joints]
        parts = node.name, node.position, node.rotation, node.scale, node.role, node.material
        shape = len(node.children), bool(node.surfaces), joints, node.morph_targets
        digest.update(repr((parts, shape)).encode())
        digest.update(pickle.dumps(node.animation and node.animation.sequences))
    return digest.digest()


def surfaces_of(mesh: CData) -> list[CData]:
    return [mesh.surfaces.items[index] for index in range(mesh.surfaces.count)]


def brushes_of(mesh: CData) -> list[bytes]:
    return [bytes(ffi.buffer(ffi.addressof(each, "brush"))) for each in surfaces_of(mesh)]


class Built:
    """A model as it was built. It holds a reference to each of its meshes."""

    def __init__(self, root: Node, entities: Mapping[Node, CData]) -> None:
        self.rig = rig_of(root)
        self.meshes = [
            lib.bb_mesh_retain(as_mesh_entity(entities[node]).mesh)
            for node in root.walk()
            if node.surfaces
        ]
        self.brushes = list(map(brushes_of, self.meshes))

    def release(self) -> None:
        while self.meshes:
            lib.bb_mesh_release(self.meshes.pop())


def take_surfaces(mesh: CData, loaded_brushes: list[bytes], fresh: CData) -> list[bytes]:
    """The surfaces keep their handles, and any brush that the program has painted them with.

    Return the brushes that now count as loaded."""
    lib.bb_mesh_transform(fresh, ffi.addressof(mesh, "transformed"))
    if mesh.is_flipped:
        lib.bb_mesh_flip(fresh)
    is_painted = [a != b for a, b in zip(brushes_of(mesh), loaded_brushes, strict=False)]
    while mesh.surfaces.count < fresh.surfaces.count:
        lib.bb_mesh_add_surface(mesh, ffi.NULL)
    sources = surfaces_of(fresh)
    for index, surface in enumerate(surfaces_of(mesh)[: max(len(sources), len(loaded_brushes))]):
        surface.pattern = ffi.NULL
        surface.vertices.count = surface.triangles.count = 0
        if index >= len(sources):
            lib.bb_surface_append(surface, ffi.NULL, 0, ffi.NULL, 0)
            continue
        vertices, triangles = sources[index].vertices, sources[index].triangles
        lib.bb_surface_append(
            surface, vertices.items, vertices.count, triangles.items, triangles.count
        )
        if not any(is_painted[index : index + 1]):
            lib.bb_surface_paint(surface, ffi.addressof(sources[index], "brush"))
    mesh.shape_revision += 1  # the box may have shrunk
    mesh.skin, fresh.skin = fresh.skin, mesh.skin
    mesh.morphs, fresh.morphs = fresh.morphs, mesh.morphs
    painted = dict(enumerate(is_painted))
    return [b"" if painted.get(k) else brush for k, brush in enumerate(brushes_of(mesh))]


class Models:
    """Hears of each model as it is built, which may be after its command has returned."""

    def __init__(self, loader: Loader) -> None:
        self.loader = loader
        self.built: dict[int, Built] = {}  # by the handle of the root
        loader.on_model_built.append(self.note)

    def note(self, root: Node, entities: Mapping[Node, CData]) -> None:
        self.built[entities[root].handle] = Built(root, entities)


class WatchedModel:
    def __init__(self, models: Models, load: Load, handle: int) -> None:
        self.models, self.handle = models, handle
        self.load = load._replace(arguments=(0,))  # without a parent

    @property
    def is_alive(self) -> bool:
        built = self.models.built.get(self.handle)
        if lib.bb_handle_peek(self.handle, lib.BB_KIND_ENTITY) or (
            built and any(mesh.references > 1 for mesh in built.meshes)
        ):
            return True
        if built:
            self.models.built.pop(self.handle).release()
        return False

    def reload(self) -> None:
        self.models.loader.settle()
        handle = self.load.again()
        built, fresh = self.models.built.get(self.handle), self.models.built.pop(handle)
        try:
            if not built or built.rig != fresh.rig:
                raise CannotReloadError("has other parts, joints or animations")
            built.brushes = list(map(take_surfaces, built.meshes, built.brushes, fresh.meshes))
        finally:
            fresh.release()
            lib.bb_FreeEntity(handle)


class WatchedEntity:
    """A level, a terrain or an MD2 model, which only a restart can replace."""

    def __init__(self, load: Load, handle: int) -> None:
        self.load, self.handle = load._replace(arguments=(*load.arguments[:-1], 0)), handle

    @property
    def is_alive(self) -> bool:
        return bool(lib.bb_handle_peek(self.handle, lib.BB_KIND_ENTITY))

    def reload(self) -> None:
        lib.bb_FreeEntity(self.load.again())  # a half-written file is no reason to restart
        raise CannotReloadError("has changed, and cannot be replaced while it is in use")
