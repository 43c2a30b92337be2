// Runs a user's `post` over a camera's picture. All the user's names have the prefix `user_`.

@group(BB_GROUP_MATERIAL) @binding(0) var picture: texture_2d<f32>;
@group(BB_GROUP_MATERIAL) @binding(1) var distances: texture_2d<u32>;
@group(BB_GROUP_MATERIAL) @binding(2) var smoothly: sampler;

fn user_scene_size() -> vec2f {
    return view.size;
}

fn user_scene_color(uv: vec2f) -> vec4f {
    return textureSampleLevel(picture, smoothly, uv, 0.0);
}

fn user_scene_depth(uv: vec2f) -> f32 {
    let pixel = view.corner + clamp(uv * view.size, vec2f(), view.size - 1.0);
    return bitcast<f32>(textureLoad(distances, vec2i(pixel), 0).r);
}

fn user_scene_position(uv: vec2f) -> vec3f {
    let ahead = vec4f(0.0, 0.0, user_scene_depth(uv), 1.0);
    let centre = ahead * view.view_to_clip;
    let clip = ((view.corner + uv * view.size) / view.target_size - 0.5) * vec2f(2.0, -2.0);
    let seen = vec3f((clip * centre.w - centre.xy) / vec2f(view.view_to_clip[0].x, view.view_to_clip[1].y), ahead.z);
    let x = view.world_to_view[0].xyz;
    let y = view.world_to_view[1].xyz;
    let z = view.world_to_view[2].xyz;
    return view.eye + mat3x3f(cross(y, z), cross(z, x), cross(x, y)) * seen / dot(x, cross(y, z));
}

@fragment
fn run(in: Cover) -> @location(0) vec4f {
    load_params();
    let color = user_post(in.uv);
    return vec4f(color.rgb, select(color.a, 1.0, $is_last));
}
