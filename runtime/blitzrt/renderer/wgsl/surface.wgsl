// The vertex stage of every surface. surface_shaders.py fills in the names with a dollar sign.
// Another module supplies `to_clip` and the fragment stage.

$switches

$layer_bindings

struct Varyings {
    // Invariant, so that a surface drawn twice with different materials meets its own depth.
    @builtin(position) @invariant position: vec4f,
    @location(0) @interpolate($shading) color: vec4f, // lit, unless LIT_LATER
    @location(1) @interpolate($shading) light: vec4f, // the vertex's: diffuse, then specular
    @location(2) fog: f32,
    // The alpha at which a mask cuts, then the instance's shininess, metallic and channels.
    @location(3) @interpolate(flat) settings: vec4f,
    $layer_varyings
    $point_varyings
}

@vertex
fn place_vertex(given: Vertex, instance: Instance) -> Varyings {
    var vertex = given;
    let placed = moved(&vertex, instance, place_in_world(given, instance));
    let position = placed.position;
    let normal = placed.normal;
    let seen = vec4f(position, 1.0) * view.world_to_view;
    let fx = instance.fx_channels.x;
    let channels = instance.fx_channels.y;
    let baked = (fx & BB_FX_BAKED) != 0;

    var lighting = Lighting();
    if LIT && LIGHTING == BB_LIGHTING_VERTEX {
        lighting = sum_lights(position, normal, instance.shininess_metallic.x, channels, baked);
    }
    var color = select(instance.color, vertex.color, (fx & BB_FX_VERTEX_COLORS) != 0);
    color *= select(vec4f(1.0), instance.color, (fx & BB_FX_TINTED) != 0);
    var light = vec3f(1.0);
    if LIGHTMAP {
        color = instance.color;
    } else if baked {
        color = instance.color;
        light = saturate(vertex.color.rgb + material.baked_ambient + lighting.diffuse);
    } else if LIT {
        light = view.ambient + lighting.diffuse;
    }

    var out: Varyings;
    out.position = to_clip(position, seen);
    let lit = color * vec4f(light, 1.0);
    out.color = select(select(saturate(lit), lit, LINEAR_TARGET), color, LIT_LATER);
    out.light = vec4f(light, saturate(lighting.specular));
    out.fog = (seen.z - view.fog_start) * view.fog_per_unit;
    // A mask cuts at half of the surface's own alpha, rounded as Direct3D's bytes are.
    let limit = select(floor(128.0 * instance.color.a), 0.0, (fx & BB_FX_VERTEX_ALPHA) != 0);
    let cut = select((limit + 0.5) / 255.0, limit / 256.0, LIGHTING == BB_LIGHTING_PHYSICAL);
    out.settings = vec4f(cut, instance.shininess_metallic, f32(channels));
    $layer_placing
    $point_placing
    return out;
}

fn textured(in: Varyings, below: vec4f) -> vec4f {
    var color = below;
    $layer_blending
    return color;
}

// As a colour of the screen.
fn unlit_color(in: Varyings) -> vec4f {
    if LIGHTING == BB_LIGHTING_PHYSICAL {
        let light = textured(in, as_light(saturate(in.color)));
        return vec4f(to_screen(light.rgb), light.a);
    }
    return textured(in, saturate(in.color));
}
