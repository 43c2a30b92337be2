"""The scene in Panda3D, whose y points forward and z up."""

from direct.showbase.ShowBase import ShowBase
from panda3d import core

from bench.frames.layout import DISTANCE, HEIGHT, WIDTH, grid
from bench.lighting import layout

VERTEX_SHADER = """#version 330
uniform mat4 p3d_ModelViewProjectionMatrix, p3d_ModelViewMatrix;
uniform mat3 p3d_NormalMatrix;
in vec4 p3d_Vertex;
in vec3 p3d_Normal;
out vec3 position, normal;
void main() {
    gl_Position = p3d_ModelViewProjectionMatrix * p3d_Vertex;
    position = (p3d_ModelViewMatrix * p3d_Vertex).xyz;
    normal = p3d_NormalMatrix * p3d_Normal;
}
"""
FRAGMENT_SHADER = """#version 330
uniform struct {
    vec4 color, position;
    vec3 attenuation;
    sampler2DShadow shadowMap;
    mat4 shadowViewMatrix;
} p3d_LightSource[9];
in vec3 position, normal;
out vec4 color;
void main() {
    vec3 facing = normalize(normal);
    vec4 in_map = p3d_LightSource[0].shadowViewMatrix * vec4(position + 0.15 * facing, 1);
    color = p3d_LightSource[0].color * textureProj(p3d_LightSource[0].shadowMap, in_map)
        * max(dot(facing, p3d_LightSource[0].position.xyz), 0);
    for (int i = 1; i < 9; i++) {
        vec3 offset = p3d_LightSource[i].position.xyz - position;
        color += p3d_LightSource[i].color * max(dot(facing, offset), 0)
            / (dot(offset, offset) * p3d_LightSource[i].attenuation.y);
    }
}
"""


def draw(angle: int) -> None:
    for node in cubes:
        node.set_h(angle)
    base.graphicsEngine.render_frame()


core.load_prc_file_data(
    "",
    f"win-size {WIDTH} {HEIGHT}\nload-display p3headlessgl\nwindow-type offscreen\n"
    "sync-video 0\naudio-library-name null\nmodel-cache-dir\nbackground-color 0 0 0",
)
base = ShowBase()
base.camLens.set_fov(90)
base.camLens.set_near_far(1, 200)
world = base.render
world.set_shader(core.Shader.make(core.Shader.SL_GLSL, VERTEX_SHADER, FRAGMENT_SHADER))
world.set_texture_off(1)

box = base.loader.load_model("models/box")
box.set_scale(2)
box.set_pos(-1, -1, -1)
box.flatten_strong()
shape = box.find("**/+GeomNode")
cubes = [shape.copy_to(world) for _ in range(layout.COUNT)]
for node, (x, y) in zip(cubes, grid(layout.COUNT), strict=True):
    node.set_pos(x, DISTANCE, y)
wall = shape.copy_to(world)
wall.set_scale(100, 1, 100)
wall.set_y(layout.WALL + 1)

sun = world.attach_new_node(core.DirectionalLight("sun"))
sun.node().set_color((*[layout.SUN_LEVEL / 255] * 3, 1))
sun.node().set_shadow_caster(True, layout.SHADOW_SIZE, layout.SHADOW_SIZE)
sun.node().get_lens().set_film_size(220, 220)
sun.node().get_lens().set_near_far(-150, 150)
sun.node().set_priority(1)
only_depth = core.ShaderAttrib.make_off(), core.ColorWriteAttrib.make(0)
sun.node().set_initial_state(core.RenderState.make(*only_depth, 1))
right, up, forward = layout.SUN_DIRECTION
sun.look_at(right, forward, up)
sun.set_y(DISTANCE)
world.set_light(sun)
for (x, y, z), color in layout.LAMPS:
    lamp = world.attach_new_node(core.PointLight("lamp"))
    lamp.node().set_color((*(level / 255 for level in color), 1))
    lamp.node().set_attenuation((0, 1 / layout.LAMP_RANGE, 0))
    lamp.set_pos(x, z, y)
    world.set_light(lamp)

layout.time_frames(draw, base.win.get_screenshot)
base.win.save_screenshot("frame.png")
