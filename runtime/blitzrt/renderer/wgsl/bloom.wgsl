// Blurs by halving a picture again and again, and doubling it back. No step changes its mean.

@group(BB_GROUP_MATERIAL) @binding(0) var picture: texture_2d<f32>;
@group(BB_GROUP_MATERIAL) @binding(1) var smoothly: sampler;

// The share of the glow that goes on from each size to the wider ones.
const SCATTER = 0.7;

// What is above the threshold, with the corner rounded off from half of it to one and a half.
fn excess_at(pixel: vec2f) -> vec3f {
    let inside = view.corner + clamp(pixel, vec2f(0.5), view.size - 0.5);
    let texel = textureSampleLevel(picture, smoothly, inside / vec2f(textureDimensions(picture)), 0.0);
    let light = min(texel.rgb * view.exposure, vec3f(BRIGHTEST));
    let peak = max(max(light.r, light.g), max(light.b, 1e-6));
    let threshold = view.bloom_threshold;
    let into_knee = clamp(peak - 0.5 * threshold, 0.0, threshold);
    return light * (max(into_knee * into_knee / max(2.0 * threshold, 1e-6), peak - threshold) / peak);
}

@fragment
fn extract(in: Cover) -> @location(0) vec4f {
    let at = in.uv * view.size;
    let sum = excess_at(at + vec2f(-0.5, -0.5)) + excess_at(at + vec2f(0.5, -0.5))
        + excess_at(at + vec2f(-0.5, 0.5)) + excess_at(at + vec2f(0.5, 0.5));
    return vec4f(sum / 4.0, 1.0);
}

fn around(uv: vec2f, texels: f32) -> vec3f {
    let step = texels / vec2f(textureDimensions(picture));
    let other = vec2f(step.x, -step.y);
    let sum = textureSampleLevel(picture, smoothly, uv - step, 0.0) + textureSampleLevel(picture, smoothly, uv + step, 0.0)
        + textureSampleLevel(picture, smoothly, uv - other, 0.0) + textureSampleLevel(picture, smoothly, uv + other, 0.0);
    return sum.rgb / 4.0;
}

// These four samples weigh 4 x 4 texels by 1, 3, 3, 1 each way.
@fragment
fn halve(in: Cover) -> @location(0) vec4f {
    return vec4f(around(in.uv, 0.75), 1.0);
}

// Is blended into the next larger size.
@fragment
fn spread(in: Cover) -> @location(0) vec4f {
    return vec4f(around(in.uv, 0.5), SCATTER);
}
