"""The commands of include/blitz/commands/models.h."""

from collections.abc import Callable
from contextlib import ExitStack
from functools import partial

from blitzrt.formats import FormatError
from blitzrt.formats.models.description import Node
from blitzrt.formats.models.transforms import matrix_from_rows
from blitzrt.loading.jobs import Job, Steps
from blitzrt.loading.loader import Loader
from blitzrt.media_files import noting_failure
from blitzrt.models.builder import Builder, add_sequence, as_entity
from blitzrt.models.files import LoaderMatrices, OpenModel
from blitzrt.models.retarget import has_morph_targets, retargeted
from blitzrt.native import CData, lib
from blitzrt.textures.linked import LinkedTextures

FORMATS_BY_ENDING = {b"x": "x", b"3ds": "3ds", b"gltf": "gltf", b"glb": "gltf"}
GROWTH = 4
"""Roughly how much larger than its file a description is."""


def reading(
    loader_matrices: LoaderMatrices, model: OpenModel, *, merged: bool
) -> Callable[[], Node]:
    if model.contents.format == "md2":
        raise FormatError("it is an MD2 model, which LoadMD2 loads")
    axes = loader_matrices.get(model.contents.format)
    return partial(model.contents.read, merged=merged, axes=axes)


def build(
    linked_textures: LinkedTextures, loader: Loader, model: OpenModel, job: Job[Node], top: CData
) -> Steps[None]:
    pool = loader.pool
    with ExitStack() as keep:
        keep.callback(job.close)
        yield job
        root = job.result()
        wanted, textures = root.textures(), []
        if wanted:
            textures = yield from linked_textures.load(
                map(model.texture_request, wanted), pool, keep
            )
        yield None
        builder = Builder(dict(zip(wanted, textures, strict=True)), model.texture_request)
        builder.build(root, top)
        for listener in loader.on_model_built:
            listener(root, builder.entities)


def load(
    linked_textures: LinkedTextures,
    loader_matrices: LoaderMatrices,
    loader: Loader,
    command: str,
    file: bytes,
    parent: int,
    *,
    merged: bool = False,
    morphs: bool = False,
) -> int:
    parent_entity = lib.bb_entity_or_none(parent, command.encode())
    with noting_failure(file, kind=lib.BB_KIND_ENTITY):
        model = OpenModel(file, morphs=morphs)
        read, pool = reading(loader_matrices, model, merged=merged), loader.pool
        # A damaged .x file gives 0 whatever the switch says, so it is read in the call.
        if pool and model.contents.format != "x":
            job = Job(read, GROWTH * model.contents.size, pool)
        else:
            root = read()
            job = Job(lambda: root, 0)
        top = as_entity(lib.bb_mesh_entity_new(parent_entity))
        handle: int = top.handle
        loader.begin(
            handle, build(linked_textures, loader, model, job, top), command, file, branches=True
        )
        return handle
    return 0


def load_mesh(
    linked_textures: LinkedTextures,
    loader_matrices: LoaderMatrices,
    loader: Loader,
    file: bytes,
    parent: int,
) -> int:
    return load(linked_textures, loader_matrices, loader, "LoadMesh", file, parent, merged=True)


def load_anim_mesh(
    linked_textures: LinkedTextures,
    loader_matrices: LoaderMatrices,
    loader: Loader,
    file: bytes,
    parent: int,
) -> int:
    return load(linked_textures, loader_matrices, loader, "LoadAnimMesh", file, parent)


def load_model(
    linked_textures: LinkedTextures,
    loader_matrices: LoaderMatrices,
    loader: Loader,
    file: bytes,
    parent: int,
) -> int:
    return load(linked_textures, loader_matrices, loader, "LoadModel", file, parent, morphs=True)


def loader_matrix(loader_matrices: LoaderMatrices, ending: bytes, *axes: float) -> None:
    """As in Blitz3D, .b3d files take no notice."""
    if name := FORMATS_BY_ENDING.get(ending.lower().removeprefix(b".")):
        loader_matrices[name] = matrix_from_rows(axes)


def load_anim_seq(loader_matrices: LoaderMatrices, entity: int, file: bytes) -> int:
    owner = as_entity(lib.bb_handle_require(entity, lib.BB_KIND_ENTITY, b"LoadAnimSeq"))
    if not lib.bb_animation_sequence_count(owner):
        return -1
    with noting_failure(file):
        model = OpenModel(file, morphs=has_morph_targets(owner))
        animation = reading(loader_matrices, model, merged=False)().animation
        if not animation:
            raise FormatError("it has no animation")
        for sequence in retargeted(animation, owner):
            add_sequence(owner, sequence)
    return int(lib.bb_animation_sequence_count(owner)) - 1


def load_md2(file: bytes, parent: int) -> int:
    parent_entity = lib.bb_entity_or_none(parent, b"LoadMD2")
    with noting_failure(file, kind=lib.BB_KIND_ENTITY):
        model = OpenModel(file)
        contents = model.contents
        if contents.format != "md2":
            raise FormatError("it is no MD2 model")
        root = contents.read(merged=False)
        assert root.vertex_keys
        builder = Builder({}, model.texture_request)
        return int(builder.build_md2(root, root.vertex_keys, parent_entity).handle)
    return 0
