// The fragment stage for a camera. Another module supplies `shaded`, which gives linear light if
// the lighting is physical or the target linear, and else a colour of the screen.

fn to_clip(position: vec3f, seen: vec3f) -> vec4f {
    return vec4f(seen, 1.0) * view.view_to_clip;
}

fn fog_share(depth: f32) -> f32 {
    if FOG == BB_FOG_LINEAR {
        return saturate(depth);
    }
    return saturate(1.0 - exp(-select(depth, depth * depth, FOG == BB_FOG_EXPONENTIAL_SQUARED)));
}

// Textures are sampled before any `discard`, a user's too. On Vulkan that ends the pixel at once,
// and its neighbours then have no derivatives to choose a mip level by.
@fragment
fn shade(in: Varyings) -> @location(0) vec4f {
    var unlit = vec4f();
    if GLOWING {
        unlit = unlit_color(in);
    }
    let color = shaded(in);
    let is_light = LIGHTING == BB_LIGHTING_PHYSICAL;
    var seen = color.rgb;
    if GLOWING {
        let added = glow(in, unlit);
        seen += select(added, to_linear(added), is_light || LINEAR_TARGET);
    }
    if MASKED && color.a < in.settings.x * select(1.0, 2.0 * material.alpha_cutoff, is_light) {
        discard;
    }
    if is_light && !LINEAR_TARGET {
        seen = to_screen(seen);
    }
    if FOG != BB_FOG_NONE {
        let fog = select(view.fog_color, to_linear(view.fog_color), LINEAR_TARGET);
        seen = mix(seen, fog, fog_share(in.fog));
    }
    var out = vec4f(seen, select(color.a, 1.0, OPAQUE));
    if LINEAR_TARGET {
        out = clamp(out, vec4f(), vec4f(vec3f(BRIGHTEST), 1.0));
    }
    $finishing
    return out;
}
