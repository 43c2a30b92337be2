// Draws surfaces. shaders.py fills in the names with a dollar sign for each kind of material.

// OPAQUE, MASKED, LIGHTMAP, LIT, SHINY and FOG
$switches

$layer_bindings

// BBVertex
struct Vertex {
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    @location(2) color: vec4f,
    @location(3) uv_sets: vec4f,
}

// BBInstance
struct Instance {
    @location(4) i: vec3f,
    @location(5) j: vec3f,
    @location(6) k: vec3f,
    @location(7) origin: vec3f,
    @location(8) color: vec4f,
    @location(9) shininess: f32,
    @location(10) fx: i32,
}

struct Varyings {
    // Invariant, so that a surface drawn twice with different materials meets its own depth.
    @builtin(position) @invariant position: vec4f,
    @location(0) @interpolate($shading) color: vec4f,
    @location(1) @interpolate($shading) specular: f32,
    @location(2) fog: f32,
    @location(3) @interpolate(flat) alpha_limit: f32,
    $layer_varyings
}

// By the inverse transpose, of which only the direction matters.
fn world_normal(instance: Instance, normal: vec3f) -> vec3f {
    let cofactors = mat3x3f(
        cross(instance.j, instance.k),
        cross(instance.k, instance.i),
        cross(instance.i, instance.j),
    );
    return unit(cofactors * normal) * select(1.0, -1.0, dot(instance.i, cofactors[0]) < 0.0);
}

@vertex
fn place_vertex(vertex: Vertex, instance: Instance) -> Varyings {
    let position = mat3x3f(instance.i, instance.j, instance.k) * vertex.position + instance.origin;
    let normal = world_normal(instance, vertex.normal);
    let seen = vec4f(position, 1.0) * view.world_to_view;
    let fx = instance.fx;
    let baked = (fx & BB_FX_BAKED) != 0;

    var lighting = Lighting();
    if LIT {
        lighting = sum_lights(position, normal, instance.shininess, baked);
    }
    var color = select(instance.color, vertex.color, (fx & BB_FX_VERTEX_COLORS) != 0);
    color *= select(vec4f(1.0), instance.color, (fx & BB_FX_TINTED) != 0);
    if LIGHTMAP {
        color = instance.color;
    } else if baked {
        let light = saturate(vertex.color.rgb + material.baked_ambient + lighting.diffuse);
        color = instance.color * vec4f(light, 1.0);
    } else if LIT {
        color *= vec4f(view.ambient + lighting.diffuse, 1.0);
    }

    var out: Varyings;
    out.position = vec4f(seen, 1.0) * view.view_to_clip;
    out.color = saturate(color);
    out.specular = saturate(lighting.specular);
    out.fog = (seen.z - view.fog_start) * view.fog_per_unit;
    // A mask cuts at half of the surface's own alpha, rounded as Direct3D's bytes are.
    let limit = select(floor(128.0 * instance.color.a), 0.0, (fx & BB_FX_VERTEX_ALPHA) != 0);
    out.alpha_limit = (limit + 0.5) / 255.0;
    $layer_placing
    return out;
}

fn fog_share(depth: f32) -> f32 {
    if FOG == BB_FOG_LINEAR {
        return saturate(depth);
    }
    return saturate(1.0 - exp(-select(depth, depth * depth, FOG == BB_FOG_EXPONENTIAL_SQUARED)));
}

@fragment
fn shade(in: Varyings) -> @location(0) vec4f {
    var color = in.color;
    $layer_blending
    if MASKED && color.a < in.alpha_limit {
        discard;
    }
    var seen = color.rgb;
    if SHINY {
        seen = saturate(seen + in.specular);
    }
    if FOG != BB_FOG_NONE {
        seen = mix(seen, view.fog_color, fog_share(in.fog));
    }
    return vec4f(seen, select(color.a, 1.0, OPAQUE));
}
