@group(0) @binding(0) var picture: texture_2d<f32>;

struct Corner {
    @builtin(position) position: vec4f,
    @location(0) uv: vec2f,
}

// One triangle that covers the target.
@vertex
fn cover(@builtin(vertex_index) corner: u32) -> Corner {
    let uv = vec2f(f32(corner & 1u), f32(corner >> 1u)) * 2.0;
    return Corner(vec4f(uv.x * 2.0 - 1.0, 1.0 - uv.y * 2.0, 0.0, 1.0), uv);
}

fn nearest(uv: vec2f) -> vec4f {
    // The nudge decides a point on the border of two texels as the processor's `stretch` does.
    return textureLoad(picture, vec2i(uv * vec2f(textureDimensions(picture)) + 0.002), 0);
}

@fragment
fn stretch(in: Corner) -> @location(0) vec4f {
    return nearest(in.uv);
}

@fragment
fn cut_black(in: Corner) -> @location(0) vec4f {
    let color = nearest(in.uv);
    return select(color, vec4f(0.0), all(color.rgb == vec3f(0.0)));
}

// The rule of px_make_mips: the mean of 2 x 2, and an odd size loses its last row or column.
@fragment
fn halve(in: Corner) -> @location(0) vec4f {
    let first = 2 * vec2i(in.position.xy);
    let last = min(first + 1, vec2i(textureDimensions(picture)) - 1);
    return 0.25 * (
        textureLoad(picture, first, 0) + textureLoad(picture, vec2i(last.x, first.y), 0) +
        textureLoad(picture, vec2i(first.x, last.y), 0) + textureLoad(picture, last, 0)
    );
}
