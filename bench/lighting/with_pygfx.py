"""The scene in pygfx, whose z points backward."""

import math

import numpy as np
import pygfx
import pylinalg
from PIL import Image
from rendercanvas.offscreen import RenderCanvas

from bench.frames.layout import DISTANCE, HEIGHT, WIDTH, grid
from bench.lighting import layout


def draw(angle: int) -> None:
    rotation = pylinalg.quat_from_euler(math.radians(angle), order="Y")
    for cube in cubes:
        cube.local.rotation = rotation
    renderer.render(world, camera)


canvas = RenderCanvas(size=(WIDTH, HEIGHT))
renderer = pygfx.WgpuRenderer(canvas, pixel_ratio=1, ppaa="none")
camera = pygfx.PerspectiveCamera(1, depth_range=(1, 200))
# Its field of view is that of the mean of the picture's width and height.
camera.fov = 2 * math.degrees(math.atan((WIDTH + HEIGHT) / 2 / WIDTH))
camera.aspect = WIDTH / HEIGHT
world = pygfx.Scene()

shape = pygfx.box_geometry(2, 2, 2)
material = pygfx.MeshStandardMaterial(roughness=1, metalness=0, side="front")
cubes = [pygfx.Mesh(shape, material) for _ in range(layout.COUNT)]
for cube, (x, y) in zip(cubes, grid(layout.COUNT), strict=True):
    cube.local.position = x, y, -DISTANCE
wall = pygfx.Mesh(pygfx.box_geometry(200, 200, 2), material)
wall.local.z = -layout.WALL - 1
for mesh in *cubes, wall:
    mesh.cast_shadow = mesh.receive_shadow = True
    world.add(mesh)

sun = pygfx.DirectionalLight([layout.SUN_LEVEL / 255] * 3, math.pi, cast_shadow=True)
sun.target.local.position = 0, 0, -DISTANCE
sun.local.position = (0, 0, -DISTANCE) - 150 * np.multiply(layout.SUN_DIRECTION, (1, 1, -1))
sun.shadow.camera.width = sun.shadow.camera.height = 220
sun.shadow.bias = 0.0005
world.add(sun)
for (x, y, z), color in layout.LAMPS:
    intensity = math.pi * layout.LAMP_RANGE**2
    lamp = pygfx.PointLight([level / 255 for level in color], intensity, decay=2)
    lamp.local.position = x, y, -z
    world.add(lamp)

layout.time_frames(draw, renderer.snapshot)
Image.fromarray(renderer.snapshot()).save("frame.png")
