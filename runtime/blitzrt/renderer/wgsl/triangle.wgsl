// Flat triangles on the screen: a texture times the colours of the corners.
@group(0) @binding(0) var picture: texture_2d<f32>;
@group(0) @binding(1) var how: sampler;

struct Corner {
    @builtin(position) position: vec4f,
    @location(0) uv: vec2f,
    @location(1) color: vec4f,
}

@vertex
fn place(@location(0) position: vec2f, @location(1) uv: vec2f, @location(2) color: vec4f) -> Corner {
    return Corner(vec4f(position, 0.0, 1.0), uv, color.bgra);
}

@fragment
fn paint(in: Corner) -> @location(0) vec4f {
    let texel = textureSample(picture, how, in.uv);
    let color = vec4f(texel.$channels, select(1.0, texel.a, $has_alpha)) * in.color;
    if $masked && color.a <= 0.5 {
        discard;
    }
    return color;
}
