@fragment
fn clear() -> @location(0) vec4f {
    return vec4f(view.background, 1.0);
}
