// Fills the faces of a cube map. environment.py fills in the names with a dollar sign.

const PI = 3.14159265;
const SIDE = f32($side);

@group(0) @binding(0) var picture: texture_$kind<f32>;
@group(0) @binding(1) var filtering: sampler;

struct Face {
    @builtin(position) position: vec4f,
    @location(0) direction: vec3f,
    @location(1) @interpolate(flat) level: u32,
}

// The number of the vertex tells the level and the face as well as the corner.
@vertex
fn cover_face(@builtin(vertex_index) number: u32) -> Face {
    let corner = number % 3u;
    let x = f32(corner & 1u) * 4.0 - 1.0;
    let y = f32(corner >> 1u) * 4.0 - 1.0;
    var directions = array(
        vec3f(1.0, y, -x), vec3f(-1.0, y, x),
        vec3f(x, 1.0, -y), vec3f(x, -1.0, y),
        vec3f(x, y, 1.0), vec3f(-x, y, -1.0),
    );
    return Face(vec4f(x, y, 0.0, 1.0), directions[number / 3u % 6u], number / 18u);
}

fn place_on_cube(direction: vec3f) -> vec3f {
    return direction;
}

// The middle of a panorama lies along z.
fn place_on_2d(direction: vec3f) -> vec2f {
    let around = atan2(direction.x, direction.z) / (2.0 * PI);
    return vec2f(0.5 + around, acos(clamp(normalize(direction).y, -1.0, 1.0)) / PI);
}

fn look(direction: vec3f, level: f32) -> vec3f {
    return textureSampleLevel(picture, filtering, place_on_$kind(direction), level).$channels;
}

// Takes 4 x 4 samples, so that a small sun in a large picture is not missed.
@fragment
fn gather(in: Face) -> @location(0) vec4f {
    let across = dpdx(in.direction);
    let down = dpdy(in.direction);
    var sum = vec3f();
    for (var i = 0; i < 16; i++) {
        let part = (vec2f(f32(i % 4), f32(i / 4)) - 1.5) / 4.0;
        let color = look(in.direction + across * part.x + down * part.y, 0.0);
        sum += clamp(select(to_linear(color), color, $is_linear), vec3f(), vec3f(BRIGHTEST));
    }
    return vec4f(sum / 16.0, 1.0);
}

@fragment
fn copy(in: Face) -> @location(0) vec4f {
    return vec4f(look(in.direction, 0.0), 1.0);
}

// The mean of what a GGX lobe reflects head-on. Each sample takes a level as coarse as the part of
// the lobe that it stands for. At a roughness of 1 the lobe is a cosine, as for diffuse light.
@fragment
fn blur(in: Face) -> @location(0) vec4f {
    let normal = normalize(in.direction);
    let tangent = normalize(cross(select(vec3f(0, 1, 0), vec3f(1, 0, 0), abs(normal.y) > 0.9), normal));
    let axes = mat3x3f(tangent, cross(normal, tangent), normal);
    let alpha_squared = pow(f32(in.level) / f32(BB_ROUGHEST_LEVEL), 4.0);
    let count = 16u << in.level;
    var sum = vec4f();
    for (var i = 0u; i < count; i++) {
        let share = (f32(i) + 0.5) / f32(count);
        let turn = 2.0 * PI * fract(f32(i) * 0.618034);
        let cos_squared = (1.0 - share) / (1.0 + (alpha_squared - 1.0) * share);
        let halfway = vec3f(vec2f(cos(turn), sin(turn)) * sqrt(saturate(1.0 - cos_squared)), sqrt(cos_squared));
        let ray = reflect(vec3f(0, 0, -1), halfway);
        let spread = cos_squared * (alpha_squared - 1.0) + 1.0;
        let solid_angle = 4.0 * PI * spread * spread / (alpha_squared * f32(count));
        let level = 0.5 * log2(solid_angle * 6.0 * SIDE * SIDE / (4.0 * PI));
        sum += vec4f(look(axes * ray, level), 1.0) * max(ray.z, 0.0);
    }
    return sum / sum.a;
}
