"""Turns the description of a model into entities, whatever file it came from."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cache

import numpy as np

from blitzrt.formats.models import description
from blitzrt.formats.models.description import Camera, Light, Material, Node, Surface, Texture
from blitzrt.models.maps import note_maps
from blitzrt.native import CData, ffi, lib, new_string, note
from blitzrt.surfaces import append_geometry
from blitzrt.textures.linked import TextureRequest

LONGEST_SEQUENCE = 2**31 - 1


def as_entity(pointer: CData) -> CData:
    return ffi.cast("BBEntity *", pointer)


def as_mesh_entity(pointer: CData) -> CData:
    return ffi.cast("BBMeshEntity *", pointer)


def new_entity(node: Node, parent: CData) -> CData:
    role = node.role
    if role is None:
        return as_entity(lib.bb_mesh_entity_new(parent))
    if isinstance(role, Light):
        handle = lib.bb_CreateLight(role.kind, parent.handle)
        lib.bb_LightColor(handle, *(255 * channel for channel in role.color))
        lib.bb_LightRange(handle, role.range)
        lib.bb_LightConeAngles(handle, *role.cone)
    elif isinstance(role, Camera):
        handle = lib.bb_CreateCamera(parent.handle)
        lib.bb_CameraProjMode(handle, 0)
        lib.bb_CameraZoom(handle, role.zoom)
        lib.bb_CameraRange(handle, role.near, role.far)
    else:
        handle = lib.bb_CreatePivot(parent.handle)
    return as_entity(lib.bb_handle_peek(handle, lib.BB_KIND_ENTITY))


def place(entity: CData, node: Node) -> None:
    length = sum(part * part for part in node.rotation) ** 0.5
    rotation = [part / length for part in node.rotation] if length else (1, 0, 0, 0)
    entity.pose = (node.position, rotation, node.scale)
    lib.bb_entity_moved(entity)
    if node.name:
        lib.bb_NameEntity(entity.handle, ffi.gc(new_string(node.name), lib.bb_string_release))


def new_name(name: bytes) -> CData:
    return new_string(name) if name else ffi.NULL


def add_sequence(owner: CData, sequence: description.Sequence) -> None:
    tracks = [track for member in sequence.keys for track in member]
    arrays = [ffi.NULL if track is None else ffi.from_buffer("float[]", track) for track in tracks]
    counts = [0 if track is None else len(track) for track in tracks]
    length = max(0, min(sequence.length, LONGEST_SEQUENCE))
    keys = list(zip(arrays, counts, strict=True))
    lib.bb_animation_add_sequence(owner, new_name(sequence.name), length, keys)
    for member, target, rows in sequence.weights:
        weights = ffi.from_buffer("float[]", rows)
        lib.bb_animation_add_weights(owner, member, target, (weights, len(rows)))


def add_morph_targets(owner: CData, node: Node) -> None:
    for target, (name, weight) in enumerate(node.morph_targets):
        lib.bb_morph_add_target(owner, new_name(name), weight)
        for index, surface in enumerate(node.surfaces):
            if surface.displacements and len(surface.displacements[target]):
                moves = ffi.from_buffer("BBDisplacement[]", surface.displacements[target])
                lib.bb_morph_displace(owner, index, moves, len(moves))


@cache
def note_lacking(extension: str) -> None:
    """Once for all the models that need it."""
    note(f"a model needs the glTF extension {extension!a}, which is not read, so it may look wrong")


class Builder:
    def __init__(
        self, textures: Mapping[Texture, CData], locate: Callable[[Texture], TextureRequest]
    ) -> None:
        self.locate = locate
        self.textures = textures
        self.entities: dict[Node, CData] = {}

    @contextmanager
    def brush(self, material: Material) -> Iterator[CData]:
        brush = ffi.new("BBBrush *", lib.bb_brush_plain())
        brush.color, brush.alpha = material.color, material.alpha
        brush.shininess, brush.fx = material.shininess, material.fx & lib.BB_FX_PUBLIC
        if lib.BB_BLEND_ALPHA <= material.blend <= lib.BB_BLEND_ADD:
            brush.blend = material.blend
        for layer, texture in enumerate(material.textures):
            if texture:
                lib.bb_brush_set_layer(brush, layer, self.textures[texture], 0)
        if material.physical:
            self.shade(lib.bb_brush_own_shading(brush), material.physical)
        yield brush
        lib.bb_brush_clear(brush)

    def shade(self, shading: CData, physical: description.Physical) -> None:
        shading.has_material = shading.has_emission = True
        shading.roughness, shading.metallic = physical.roughness, physical.metallic
        shading.emission, shading.physical_fx = physical.emission, physical.fx
        shading.normal_scale = physical.normal_scale
        shading.occlusion_strength = physical.occlusion_strength
        shading.alpha_cutoff = physical.alpha_cutoff
        note_maps(shading, [texture and self.locate(texture) for texture in physical.maps])

    def fill(self, mesh: CData, surfaces: Sequence[Surface]) -> None:
        for surface in surfaces:
            with self.brush(surface.material) as brush:
                added = lib.bb_mesh_add_surface(mesh, brush)
            append_geometry(added, surface.vertices, surface.triangles)

    def handles(self, nodes: Sequence[Node]) -> list[int]:
        return [self.entities[node].handle for node in nodes]

    def add_skin(self, node: Node, skin: description.Skin) -> None:
        owner = as_mesh_entity(self.entities[node])
        binds = ffi.from_buffer("BBTransform[]", skin.inverse_binds[:, :, :3].astype("f4", "C"))
        lib.bb_skin_attach(owner, self.handles(skin.joints), binds, len(skin.joints))
        for surface in node.surfaces:
            given = b"" if surface.influences is None else surface.influences
            influences = ffi.from_buffer("BBInfluence[]", given)
            lib.bb_skin_add_surface(owner, influences, len(influences))

    def add_animation(self, node: Node, animation: description.Animation) -> None:
        owner = self.entities[node]
        lib.bb_animation_attach(owner, self.handles(animation.members), len(animation.members))
        for sequence in animation.sequences:
            add_sequence(owner, sequence)

    def build(self, root: Node, top: CData) -> None:
        """`top` is an empty mesh entity, which becomes the root."""
        for extension in root.lacking:
            note_lacking(extension)
        self.entities[root] = top
        for node in root.walk():
            entity = self.entities[node]
            place(entity, node)
            self.fill(as_mesh_entity(entity).mesh if node.surfaces else ffi.NULL, node.surfaces)
            if node.morph_targets:
                add_morph_targets(as_mesh_entity(entity), node)
            if node.material:
                with self.brush(node.material) as brush:
                    lib.bb_brush_assign(ffi.addressof(entity, "brush"), brush)
            self.entities |= {child: new_entity(child, entity) for child in node.children}
        with np.errstate(over="ignore"):
            for node in self.entities:
                if node.skin:
                    self.add_skin(node, node.skin)
                if node.animation:
                    self.add_animation(node, node.animation)
        if root.animation:
            lib.bb_SetAnimTime(top.handle, 0, 0)

    def build_md2(self, root: Node, keys: description.VertexKeys, parent: CData) -> CData:
        mesh = lib.bb_mesh_new()
        self.fill(mesh, root.surfaces)
        frames = ffi.from_buffer("BBPackedPoint[]", np.ascontiguousarray(keys.frames))
        packings = ffi.from_buffer("BBPacking[]", keys.packings)
        points = ffi.from_buffer("uint32_t[]", keys.points)
        normals = ffi.from_buffer("BBVec3[]", keys.normals)
        fields = (*keys.frames.shape[:2], frames, packings, keys.axes, points, normals)
        return lib.bb_md2_new(parent, mesh, ffi.new("BBVertexKeys *", fields))
