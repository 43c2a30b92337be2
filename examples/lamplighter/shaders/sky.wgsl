// The painted panorama, and a sun that is brighter than white.
struct Params { panorama: texture_2d<f32>, to_sun: vec3f }

fn surface(in: Surface) -> vec4f {
    let ray = -normalize(in.to_eye);
    let uv = vec2f(0.5 + atan2(ray.x, ray.z) / radians(360.0), 1.0 - sqrt(abs(ray.y)));
    return textureSampleLevel(params.panorama, params.panorama_sampler, uv, 0.0);
}

fn surface_glow(in: Surface) -> vec3f {
    let from_sun = distance(-normalize(in.to_eye), normalize(params.to_sun));
    return vec3f(1.9, 1.6, 0.8) * (1.0 - smoothstep(0.021, 0.023, from_sun));
}
