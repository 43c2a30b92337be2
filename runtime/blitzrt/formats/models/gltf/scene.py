"""The nodes of a glTF file, with their meshes, skins, lights and cameras, as a model."""

import math
from collections import Counter
from typing import Any

import numpy as np
from blitznative.constants import BB_LIGHT_DIRECTIONAL, BB_LIGHT_POINT, BB_LIGHT_SPOT

from blitzrt.formats import FormatError
from blitzrt.formats.gltf_container import Container, extension, name_of
from blitzrt.formats.limits import Tally
from blitzrt.formats.models.arrange import check_model
from blitzrt.formats.models.description import (
    MAX_JOINTS,
    MAX_MEMBERS,
    Camera,
    Light,
    Node,
    Pivot,
    Skin,
)
from blitzrt.formats.models.gltf.accessors import Accessors
from blitzrt.formats.models.gltf.clips import read_animation
from blitzrt.formats.models.gltf.materials import (
    EMISSIVE_STRENGTH,
    SPECULAR_GLOSSINESS,
    TEXTURE_TRANSFORM,
    UNLIT,
    screen_color,
)
from blitzrt.formats.models.gltf.meshes import Meshes
from blitzrt.formats.models.gltf.morphs import Morphs
from blitzrt.formats.models.surfaces import join
from blitzrt.formats.models.transforms import IDENTITY, check_depth, mirrors, place, world_matrices

LIGHTS = "KHR_lights_punctual"
LIGHT_KINDS = {"directional": BB_LIGHT_DIRECTIONAL, "point": BB_LIGHT_POINT, "spot": BB_LIGHT_SPOT}
COMPRESSIONS = ("KHR_draco_mesh_compression", "EXT_meshopt_compression", "KHR_meshopt_compression")
KNOWN_EXTENSIONS = {
    EMISSIVE_STRENGTH,
    LIGHTS,
    SPECULAR_GLOSSINESS,
    TEXTURE_TRANSFORM,
    UNLIT,
    "EXT_texture_avif",
    "EXT_texture_webp",
    "KHR_mesh_quantization",
    "MSFT_texture_dds",
}
NEAREST_START = 0.001
TURNED_ROUND = (0.0, 0.0, 1.0, 0.0)
"""glTF's lights and cameras face along -z."""


def read_light(entry: dict[str, Any]) -> Node:
    color = screen_color(entry.get("color", (1, 1, 1)))
    light = Light(LIGHT_KINDS[entry["type"]], color, float(entry.get("range", 1000)))
    if (spot := entry.get("spot")) is not None:
        inner, outer = spot.get("innerConeAngle", 0), spot.get("outerConeAngle", math.pi / 4)
        light = light._replace(cone=(2 * math.degrees(inner), 2 * math.degrees(outer)))
    return Node(name_of(entry), rotation=TURNED_ROUND, role=light)


def read_camera(entry: dict[str, Any]) -> Node:
    lens = entry[entry["type"]]
    near = float(lens["znear"])
    if entry["type"] == "orthographic":
        # Blitz's sees near / zoom to each side, so it cannot start at 0.
        near = near or NEAREST_START
        zoom = near / lens["xmag"]
    else:
        zoom = 1 / (math.tan(lens["yfov"] / 2) * lens.get("aspectRatio", 4 / 3))
    camera = Camera(zoom, near, float(lens.get("zfar", 1000)))
    return Node(name_of(entry), rotation=TURNED_ROUND, role=camera)


def read_node(entry: dict[str, Any]) -> Node:
    node = Node(name_of(entry))
    if "matrix" in entry:
        place(node, np.array(entry["matrix"], float).reshape(4, 4), keep_mirror=True)
        return node
    x, y, z = map(float, entry.get("translation", (0, 0, 0)))
    node.position = (x, y, z)
    x, y, z = map(float, entry.get("scale", (1, 1, 1)))
    node.scale = (x, y, z)
    x, y, z, w = map(float, entry.get("rotation", (0, 0, 0, 1)))
    node.rotation = (w, -x, -y, -z)
    return node


def top_nodes(container: Container) -> list[int]:
    document = container.json
    if document.get("scenes"):
        return list(container.entry("scenes", document.get("scene", 0)).get("nodes", ()))
    entries = document.get("nodes", ())
    children = {child for entry in entries for child in entry.get("children", ())}
    return [index for index in range(len(entries)) if index not in children]


def read_tree(container: Container, root: Node) -> dict[int, Node]:
    nodes: dict[int, Node] = {}
    waiting = [(index, root, 1) for index in reversed(top_nodes(container))]
    while waiting:
        index, parent, depth = waiting.pop()
        check_depth(depth)
        entry = container.entry("nodes", index)
        if index in nodes:
            raise FormatError(f"node {index} has two parents")
        node = nodes[index] = read_node(entry)
        parent.children.append(node)
        waiting += ((child, node, depth + 1) for child in reversed(entry.get("children", ())))
        if "camera" in entry:
            node.children.append(read_camera(container.entry("cameras", entry["camera"])))
        if use := extension(entry, LIGHTS):
            lights = extension(container.json, LIGHTS)["lights"]
            node.children.append(read_light(lights[use["light"]]))
    return nodes


def read_skin(accessors: Accessors, index: int, owner: Node, nodes: dict[int, Node]) -> Skin:
    entry = accessors.container.entry("skins", index)
    joints = [owner, *(nodes.get(joint, owner) for joint in entry["joints"])]
    if not entry["joints"]:
        raise FormatError("a skin in it has no joints")
    if len(joints) > MAX_JOINTS:
        raise FormatError(f"a skin in it has {MAX_JOINTS:,} joints or more")
    binds = np.tile(IDENTITY, (len(joints), 1, 1))
    if "inverseBindMatrices" in entry:
        stored = accessors.floats(entry["inverseBindMatrices"], 16)
        binds[1:] = stored[: len(joints) - 1].reshape(len(joints) - 1, 4, 4)
    return Skin(joints, binds, places_mesh=True)


def lacking_extensions(container: Container) -> list[str]:
    """Return those that the file requires, unless it has no vertices without one."""
    required = container.json.get("extensionsRequired", ())
    for name in required:
        if name in COMPRESSIONS:
            raise FormatError(f"it needs {name}, which is not read")
    return [str(name) for name in required if name not in KNOWN_EXTENSIONS]


def read(container: Container, still: bool, *, morphs: bool = False) -> Node:
    lacking = lacking_extensions(container)
    accessors = Accessors(container)
    meshes = Meshes(accessors, Morphs(accessors) if morphs else None)
    root = Node(lacking=tuple(lacking))
    nodes = read_tree(container, root)
    entries = ((node, container.entry("nodes", index)) for index, node in nodes.items())
    with_meshes = {node: entry for node, entry in entries if "mesh" in entry}
    meshes.check_uses(Counter(entry["mesh"] for entry in with_meshes.values()))
    members = Tally(MAX_MEMBERS, "members of skins")
    for node, entry in with_meshes.items():
        if "skin" in entry:
            node.skin = read_skin(accessors, entry["skin"], node, nodes)
            members.add(len(node.skin.joints))
        joint_count = len(node.skin.joints) - 1 if node.skin else 0
        node.morph_targets = meshes.morphs.targets(entry) if meshes.morphs else ()
        node.surfaces = meshes.surfaces(entry["mesh"], joint_count)
    for joint in (joint for node in nodes.values() if node.skin for joint in node.skin.joints):
        if not (joint.surfaces or joint.skin or joint.morph_targets):
            joint.role = Pivot()
    # A mirrored entity shows its inside, whereas in glTF the front stays the front.
    if any(min(node.scale) < 0 for node in nodes.values()):
        check_model(root)  # before shared surfaces are copied
        for node, world in world_matrices(root):
            if mirrors(world) and not node.skin:
                node.surfaces = [join([(each, IDENTITY)], reverse=True) for each in node.surfaces]
    root.animation = None if still else read_animation(accessors, nodes, root)
    return root
