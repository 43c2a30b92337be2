// Draws a surface into a shadow map. One without holes needs no fragment stage.

@group(BB_GROUP_LIGHTING) @binding(0) var<uniform> shadow_map: BBShadowMap;

fn to_clip(position: vec3f, seen: vec3f) -> vec4f {
    return vec4f(position, 1.0) * shadow_map.world_to_clip;
}

@fragment
fn cut_holes(in: Varyings) {
    let alpha = painted(in, textured(in, in.color)).a; // a user's function may discard, too
    if MASKED && alpha < material.alpha_cutoff {
        discard;
    }
}
