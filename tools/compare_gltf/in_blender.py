"""Runs inside Blender, whose y is glTF's -z and whose z is glTF's y."""

import json
import math
import sys
from pathlib import Path

import bpy
import numpy as np
from mathutils import Matrix, Vector

vars(np).setdefault("bool", bool)  # which Blender 3.4's importer uses, and numpy 1.24 lacks
task = json.loads(sys.argv[-1])
bpy.ops.wm.read_factory_settings(use_empty=True)
bpy.ops.import_scene.gltf(filepath=task["model"])
scene = bpy.context.scene
meshes = [each for each in scene.objects if each.type == "MESH"]
corners = np.array([each.matrix_world @ Vector(at) for each in meshes for at in each.bound_box])
scale = 2.3 / np.ptp(corners, axis=0).max()
x, y, z = -scale * (corners.min(axis=0) + corners.max(axis=0)) / 2
Path("place.json").write_text(json.dumps({"scale": scale, "x": x, "y": z, "z": -y}))
for top in (each for each in scene.objects if not each.parent):
    top.matrix_world = Matrix.Translation((x, y, z)) @ Matrix.Scale(scale, 4) @ top.matrix_world

bpy.ops.object.camera_add(location=(0, -4, 0), rotation=(math.pi / 2, 0, 0))
scene.camera = bpy.context.object
scene.camera.data.angle = 2 * math.atan(1 / task["zoom"])
scene.render.engine = "CYCLES"
scene.render.resolution_x = scene.render.resolution_y = task["side"]
scene.render.film_transparent = True
scene.render.image_settings.color_mode = "RGB"
scene.render.dither_intensity = 0
scene.view_settings.view_transform = "Standard"
scene.cycles.use_denoising = False
scene.cycles.max_bounces = 0
scene.cycles.pixel_filter_type = "BOX"


def render(name: str, samples: int) -> None:
    scene.cycles.samples = samples
    scene.render.filepath = str(Path(f"blender-{name}.png").resolve())
    bpy.ops.render.render(write_still=True)


bpy.ops.object.light_add(type="SUN")
sun = bpy.context.object
sun.data.energy, sun.data.angle = math.pi, 0.001
right, up, back = task["sun"]
sun.rotation_euler = Vector((right, -back, up)).to_track_quat("-Z", "Y").to_euler()
render("sun", 8)

sun.hide_render = True
for mesh in meshes:
    mesh.visible_shadow = mesh.visible_diffuse = mesh.visible_glossy = False
scene.world = bpy.data.worlds.new("sky")
scene.world.use_nodes = True
nodes = scene.world.node_tree.nodes
sky = nodes.new("ShaderNodeTexEnvironment")
sky.image = bpy.data.images.load(str(Path("sky.png").resolve()))
sky.texture_mapping.rotation = 0, 0, math.pi / 2
scene.world.node_tree.links.new(sky.outputs[0], nodes["Background"].inputs[0])
render("sky", 32)
