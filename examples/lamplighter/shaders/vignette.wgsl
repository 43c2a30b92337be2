// Darkens and cools the corners of the picture.
fn post(uv: vec2f) -> vec4f {
    let edge = smoothstep(0.35, 0.85, distance(uv, vec2f(0.5, 0.45)));
    return scene_color(uv) * mix(vec4f(1.0), vec4f(0.6, 0.6, 0.75, 1.0), edge);
}
