@group(0) @binding(0) var picture: texture_2d<f32>;
@group(0) @binding(1) var picture_sampler: sampler;
@group(0) @binding(2) var gamma: texture_2d<f32>;

// Pixel for pixel, but for those with an alpha of 0: on an overlay nothing was drawn there.
@fragment
fn lay_over(in: Cover) -> @location(0) vec4f {
    let color = textureLoad(picture, vec2i(in.position.xy), 0);
    if color.a == 0.0 {
        discard;
    }
    return color;
}

@fragment
fn convert(in: Cover) -> @location(0) vec4f {
    return textureLoad(picture, vec2i(in.position.xy), 0);
}

@fragment
fn scale(in: Cover) -> @location(0) vec4f {
    return vec4f(textureSampleLevel(picture, picture_sampler, in.uv, 0.0).rgb, 1.0);
}

@fragment
fn scale_with_gamma(in: Cover) -> @location(0) vec4f {
    let level = vec3i(textureSampleLevel(picture, picture_sampler, in.uv, 0.0).rgb * 255.0 + 0.5);
    return vec4f(
        textureLoad(gamma, vec2i(level.r, 0), 0).r,
        textureLoad(gamma, vec2i(level.g, 0), 0).g,
        textureLoad(gamma, vec2i(level.b, 0), 0).b,
        1.0,
    );
}
