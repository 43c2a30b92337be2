// A shaft of light, which fades towards its edges and its far end.
struct Params { brightness: f32 }

const LENGTH = 50.0;

fn surface(in: Surface) -> vec4f {
    let facing = dot(normalize(in.normal), in.to_eye);
    let near = saturate(1.0 - in.local_position.y / LENGTH);
    return vec4f(1.3, 1.1, 0.7, 0.7 * params.brightness * facing * facing * near * near);
}
