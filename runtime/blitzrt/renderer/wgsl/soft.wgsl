// Fades a blended surface as it nears the solid one behind it.

@group(BB_GROUP_MATERIAL) @binding($distances_binding) var distances: texture_2d<u32>;

fn softened(in: Varyings, color: vec4f) -> vec4f {
    let own = dot(view.world_to_view[2].xyz, in.from_eye);
    let solid = bitcast<f32>(textureLoad(distances, vec2i(in.position.xy), 0).r);
    let share = saturate((solid - own) / material.depth_fade);
    return select(vec4f(color.rgb, color.a * share), mix(vec4f(1.0), color, share), MULTIPLIES);
}
