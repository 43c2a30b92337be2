// Rippling water that reflects the island, with foam along the shore and a path of sunlight.
struct Params {
    mirror: texture_2d<f32>,
    ripples: texture_2d<f32>,
    depths: texture_2d<f32>,
    to_sun: vec3f,
    screen: vec2f,
    has_mirror: f32,
    time: f32,
}

const LAND_SIDE = 88.0;
const MIRROR_ASPECT = 2.0;

fn ripples_at(place: vec2f) -> vec3f {
    let drift = params.time * vec2f(0.006, 0.01);
    let broad = textureSample(params.ripples, params.ripples_sampler, place * vec2f(0.02, 0.05) + drift);
    let fine = textureSample(params.ripples, params.ripples_sampler, place * vec2f(0.06, 0.16) - 2.0 * drift);
    return broad.rgb + fine.gbr - 1.0;
}

fn reflection(in: Surface, ripple: vec3f) -> vec3f {
    let centred = (in.pixel - params.screen / 2.0) / params.screen.x;
    let uv = 0.5 + centred * vec2f(1.0, -MIRROR_ASPECT) + ripple.xy * vec2f(0.018, 0.05);
    let mirrored = textureSampleLevel(params.mirror, params.mirror_sampler, uv, 0.0).rgb;

    let sunward = pow(max(dot(-in.to_eye, params.to_sun), 0.0), 4.0);
    let horizon = mix(vec3f(0.75, 0.5, 0.62), vec3f(1.0, 0.62, 0.42), sunward);
    let plain = mix(horizon, vec3f(0.3, 0.3, 0.58), smoothstep(0.0, 0.25, in.to_eye.y + 0.2 * ripple.y));
    return select(plain, min(mirrored, vec3f(1.0, 0.9, 0.68)), params.has_mirror > 0.0);
}

fn surface(in: Surface) -> vec4f {
    let ripple = ripples_at(in.position.xz);
    let depth = textureSample(params.depths, params.depths_sampler, in.position.xz / LAND_SIDE + 0.5).r;
    let water = mix(vec3f(0.16, 0.52, 0.55), vec3f(0.05, 0.16, 0.33), smoothstep(0.0, 0.6, depth));
    let grazing = pow(1.0 - saturate(in.to_eye.y + 0.12 * ripple.y), 3.0);
    let color = mix(water, reflection(in, ripple), 0.12 + 0.82 * grazing);

    let surf = sin(55.0 * depth + 1.3 * params.time + 7.0 * ripple.z);
    let foam = smoothstep(0.5, 0.7, 0.35 * surf + 0.75 - 4.5 * depth);
    return vec4f(mix(color, vec3f(0.9, 0.78, 0.78), 0.7 * foam), 1.0);
}

fn surface_glow(in: Surface) -> vec3f {
    let ripple = ripples_at(in.position.xz);
    let normal = normalize(vec3f(0.45 * ripple.x, 1.0, 0.3 * ripple.y));
    let from_sun = distance(reflect(-in.to_eye, normal), params.to_sun);
    return vec3f(1.25, 0.85, 0.3) * (1.0 - smoothstep(0.01, 0.06, from_sun));
}
