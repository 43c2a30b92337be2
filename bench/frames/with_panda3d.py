"""The scenes in Panda3D, whose y points forward and z up."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from direct.actor.Actor import Actor
from direct.gui.OnscreenText import OnscreenText
from direct.showbase.ShowBase import ShowBase
from panda3d import core

from bench.frames import layout

Step = Callable[[int], None]


def card(left: float, right: float, bottom: float, top: float) -> Any:
    maker = core.CardMaker("card")
    maker.set_frame(left, right, bottom, top)
    node = core.NodePath(maker.generate())
    node.set_texture(base.loader.load_texture(Path("disc.png").resolve()))
    return node


def cubes(count: int) -> Step:
    cube = base.loader.load_model("models/box")
    cube.set_texture_off(1)
    cube.set_scale(2)
    cube.set_pos(-1, -1, -1)
    cube.flatten_strong()
    shape = cube.find("**/+GeomNode")
    nodes = [shape.copy_to(base.render) for _ in range(count)]
    for index, (x, y) in enumerate(layout.grid(count)):
        nodes[index].set_pos(x, layout.DISTANCE, y)
        nodes[index].set_color(*(channel / 255 for channel in layout.color(index)), 1, 1)
        nodes[index].set_texture_off(1)

    def step(frame: int) -> None:
        for node in nodes:
            node.set_h(2 * frame)

    return step


def sprites(count: int) -> Step:
    sprite = card(-3, 3, -3, 3)
    sprite.set_transparency(core.TransparencyAttrib.M_alpha)
    sprite.set_alpha_scale(0.5)
    sprite.set_depth_write(False)
    things = [(sprite.copy_to(base.render), x, y) for x, y in layout.grid(count)]

    def step(frame: int) -> None:
        for node, x, y in things:
            node.set_pos(x + frame % 8 * 0.25, layout.DISTANCE, y)

    return step


def models(count: int) -> Step:
    model = Actor(Path("worm.gltf").resolve())
    last_frame = model.get_num_frames("bend") - 1
    actors = [Actor(other=model) for _ in range(count)]
    for actor, (x, y) in zip(actors, layout.grid(count), strict=True):
        actor.reparent_to(base.render)
        actor.set_pos(x, layout.DISTANCE, y)

    def step(frame: int) -> None:
        for index, actor in enumerate(actors):
            actor.pose("bend", (frame + index) / layout.ANIMATION_FRAMES % 1 * last_frame)

    return step


def images(count: int) -> Step:
    image = card(0, 32, -32, 0)
    image.set_transparency(core.TransparencyAttrib.M_binary)
    nodes = [image.copy_to(base.pixel2d) for _ in range(count)]

    def step(frame: int) -> None:
        for index, node in enumerate(nodes):
            x, y = layout.image_place(index, frame)
            node.set_pos(x, 0, -y)

    return step


def draw(frame: int) -> None:
    step(frame)
    label.setText(f"Frame {frame}")
    base.graphicsEngine.render_frame()


scene, count, frames = layout.arguments()
core.load_prc_file_data(
    "",
    f"win-size {layout.WIDTH} {layout.HEIGHT}\n"
    "sync-video 0\naudio-library-name null\nmodel-cache-dir\nbackground-color 0 0 0",
)
base = ShowBase()
base.camLens.set_fov(90)
label = OnscreenText(pos=(-1.2, 0.94), scale=0.05, fg=(1, 1, 1, 1), mayChange=True)
step = {"cubes": cubes, "sprites": sprites, "models": models, "images": images}[scene](count)
layout.time_frames(draw, frames)
draw(frames - 1)
base.win.save_screenshot("frame.png")
