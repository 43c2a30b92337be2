"""Gathers the faces that are drawn into one surface for each texture and way of lighting.

Every step works on all faces at once: Python loops only over textures.
"""

from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np
from blitznative.constants import BB_MAX_VERTICES
from numpy.typing import NDArray

from blitzrt.formats import FormatError
from blitzrt.formats.bsp import patches
from blitzrt.formats.bsp.entities import Vector
from blitzrt.formats.bsp.lightmaps import Atlas
from blitzrt.formats.bsp.lumps import Lumps, Records, to_blitz_axes
from blitzrt.formats.limits import Tally

POLYGON, PATCH, MESH = 1, 2, 3
SOLID = 1  # in a texture's contents
SKY, HIDDEN = 4, 128  # in its flags
MAX_PATCH_SIDE = 33
MAX_VERTICES = MAX_TRIANGLES = BB_MAX_VERTICES

Indices = NDArray[np.int32]
Mask = NDArray[np.bool_]


@dataclass(frozen=True)
class Surface:
    texture: bytes
    """A name without a file ending; empty for none."""
    lightmapped: bool
    vertices: Records
    """Of lumps.VERTEX, in Blitz3D's axes and with coordinates on the atlas."""
    triangles: Indices


def build_surfaces(lumps: Lumps, atlas: Atlas, origins: dict[int, Vector]) -> list[Surface]:
    shifts = face_shifts(lumps, origins)
    drawn = np.flatnonzero(is_drawn(lumps) & lies_inside_lumps(lumps))
    check_size(lumps.faces.take(drawn))
    # A damaged file may hold any float at all; faces with a bad position go in is_sound.
    with np.errstate(all="ignore"):
        lumps, source = cut_patches(lumps, drawn)
        names, material = find_materials(lumps)
        sound = np.flatnonzero(is_sound(lumps))
        order = sound[np.argsort(material[sound], kind="stable")]
        faces, material = lumps.faces.take(order), material[order]
        vertices = gather_vertices(lumps, faces, material % 2 == 1, atlas, shifts[source[order]])

    vertex_starts, corner_starts = starts(faces["vertex_count"]), starts(faces["corner_count"])
    corners = lumps.corners.take(ranges(faces["first_corner"], faces["corner_count"]))
    corners += vertex_starts[:-1].repeat(faces["corner_count"])
    surfaces = []
    for first, end in pairwise([*np.unique(material, return_index=True)[1], len(faces)]):
        texture, lightmapped = divmod(int(material[first]), 2)
        own_vertices = vertices[vertex_starts[first] : vertex_starts[end]]
        own_corners = corners[corner_starts[first] : corner_starts[end]] - vertex_starts[first]
        surfaces.append(
            Surface(names[texture], bool(lightmapped), own_vertices, own_corners.reshape(-1, 3))
        )
    return surfaces


def starts(counts: Indices) -> Indices:
    """Return where each run begins if they are laid end to end, and where the last one ends."""
    begins = np.zeros(len(counts) + 1, np.int32)
    counts.cumsum(out=begins[1:])
    return begins


def ranges(firsts: Indices, counts: Indices) -> Indices:
    """Return range(first, first + count) for each pair, end to end."""
    begins = starts(counts)
    indices = np.arange(int(begins[-1]), dtype=np.int32)
    indices += (firsts - begins[:-1]).repeat(counts)
    return indices


def face_shifts(lumps: Lumps, origins: dict[int, Vector]) -> NDArray[np.float32]:
    shifts = np.zeros((len(lumps.faces), 3), np.float32)
    shifted = Tally(MAX_TRIANGLES, "faces in its doors and platforms")  # which may overlap
    for number, origin in origins.items():
        if 0 < number < len(lumps.models):
            first, count = lumps.models[["first_face", "face_count"]][number].item()
            if first >= 0 and count > 0:
                shifted.add(min(count, len(shifts)))
                shifts[first : first + count] = origin
    return shifts


def is_drawn(lumps: Lumps) -> Mask:
    textures, index = lumps.textures, lumps.faces["texture"]
    visible = (textures["contents"] & SOLID != 0) & (textures["flags"] & (SKY | HIDDEN) == 0)
    drawn: Mask = (index == -1) | np.isin(index, np.flatnonzero(visible))
    return drawn


def lies_inside_lumps(lumps: Lumps) -> Mask:
    faces = lumps.faces

    def spans(first: Indices, count: Indices, length: int) -> Mask:
        return (first >= 0) & (count >= 3) & (first.astype(np.int64) + count <= length)

    def is_patch_side(side: Indices) -> Mask:
        return np.isin(side, range(3, MAX_PATCH_SIDE + 1, 2))

    flat = (
        np.isin(faces["kind"], [POLYGON, MESH])
        & spans(faces["first_corner"], faces["corner_count"], len(lumps.corners))
        & (faces["corner_count"] % 3 == 0)
    )
    curved = (
        (faces["kind"] == PATCH)
        & is_patch_side(faces["columns"])
        & is_patch_side(faces["rows"])
        & (faces["columns"] * faces["rows"] <= faces["vertex_count"])
    )
    has_vertices = spans(faces["first_vertex"], faces["vertex_count"], len(lumps.vertices))
    inside: Mask = has_vertices & (flat | curved)
    return inside


def check_size(faces: Records) -> None:
    """Faces may share their vertices, so a small file can describe a huge level."""
    curved = faces["kind"] == PATCH
    pieces = int(patches.count_pieces(faces[curved]).sum())
    vertices = int(faces["vertex_count"][~curved].sum()) + pieces * patches.PIECE_VERTICES
    corners = int(faces["corner_count"][~curved].sum()) + pieces * patches.PIECE_CORNERS
    if vertices > MAX_VERTICES or corners > 3 * MAX_TRIANGLES:
        raise FormatError(f"the level has more than {MAX_VERTICES:,} vertices or triangles")


def cut_patches(lumps: Lumps, drawn: NDArray[np.intp]) -> tuple[Lumps, NDArray[np.intp]]:
    """Return the drawn faces with each piece of a patch as a mesh, and the face each came from."""
    faces = lumps.faces.take(drawn)
    counts = np.where(faces["kind"] == PATCH, patches.count_pieces(faces), 1)
    piece = ranges(np.zeros_like(counts), counts)
    faces = faces.repeat(counts)
    curved = faces["kind"] == PATCH
    added = patches.tessellate(faces[curved], piece[curved], lumps.vertices)
    faces["first_vertex"][curved] = len(lumps.vertices) + np.arange(
        0, len(added), patches.PIECE_VERTICES
    )
    faces["vertex_count"][curved] = patches.PIECE_VERTICES
    faces["first_corner"][curved] = len(lumps.corners)
    faces["corner_count"][curved] = patches.PIECE_CORNERS
    # As bytes, since numpy joins records field by field.
    vertices = np.concatenate([lumps.vertices.view(np.uint8), added.view(np.uint8)])
    corners = np.concatenate([lumps.corners, patches.piece_corners()])
    cut = replace(lumps, faces=faces, vertices=vertices.view(added.dtype), corners=corners)
    return cut, drawn.repeat(counts)


def is_sound(lumps: Lumps) -> Mask:
    """Tell the faces whose corners are vertices of their own, with finite positions."""
    faces = lumps.faces
    corners = lumps.corners.take(ranges(faces["first_corner"], faces["corner_count"]))
    # Seen as unsigned, a negative corner is a very high one.
    highest = np.maximum.reduceat(corners.view(np.uint32), starts(faces["corner_count"])[:-1])
    x, y, z = lumps.vertices["position"].T
    bad = np.flatnonzero(~np.isfinite(x + y + z))
    first, count = faces["first_vertex"], faces["vertex_count"]
    sound: Mask = (highest < count) & (bad.searchsorted(first) == bad.searchsorted(first + count))
    return sound


def find_materials(lumps: Lumps) -> tuple[list[bytes], NDArray[np.intp]]:
    """Return the texture names, and for each face 2 x its name's index + 1 if it has a lightmap."""
    names: dict[bytes, int] = {}
    # Index -1 finds the empty name at the end.
    written = [*(name.partition(b"\0")[0] for name in lumps.textures["name"].tolist()), b""]
    name_index = np.array([names.setdefault(name, len(names)) for name in written])
    lightmap = lumps.faces["lightmap"]
    lightmapped = (lightmap >= 0) & (lightmap < len(lumps.lightmaps))
    return list(names), 2 * name_index[lumps.faces["texture"]] + lightmapped


def gather_vertices(
    lumps: Lumps, faces: Records, lightmapped: Mask, atlas: Atlas, shifts: NDArray[np.float32]
) -> Records:
    counts = faces["vertex_count"]
    vertices = lumps.vertices.take(ranges(faces["first_vertex"], counts))
    floats = vertices.view(np.float32).reshape(len(vertices), vertices.itemsize // 4)[:, :-1]
    floats[~np.isfinite(floats)] = 0  # real levels leave rubbish in coordinates that they never use
    for field in ("position", "normal"):
        vertices[field] = np.column_stack(to_blitz_axes(*vertices[field].T))
    if shifts.any():
        vertices["position"] += shifts.repeat(counts, axis=0)
    lightmap = np.where(lightmapped, faces["lightmap"], 0).repeat(counts)
    vertices["lightmap_uv"] = atlas.place(vertices["lightmap_uv"], lightmap)
    vertices["color"][:, 3] = 255
    return vertices
