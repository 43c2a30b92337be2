// Turns the depth buffer into distances along the camera's z axis, which any driver can read while
// it tests against the depths.

@group(BB_GROUP_MATERIAL) @binding(0) var depths: $kind<f32>;

@fragment
fn measure(in: Cover) -> @location(0) vec4u {
    let depth = textureLoad(depths, vec2i(in.position.xy), 0).r;
    let z = view.view_to_clip[2];
    let w = view.view_to_clip[3];
    return vec4u(bitcast<u32>((z.w - depth * w.w) / (depth * w.z - z.z)));
}
