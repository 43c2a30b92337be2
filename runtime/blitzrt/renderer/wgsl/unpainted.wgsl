// Takes the place of painted.wgsl for a surface without a user's shader.

fn moved(vertex: ptr<function, Vertex>, instance: Instance, placed: Placed) -> Placed {
    return placed;
}

fn painted(in: Varyings, color: vec4f) -> vec4f {
    return color;
}

fn glow(in: Varyings, color: vec4f) -> vec3f {
    return vec3f();
}

fn bent(in: Varyings, normal: vec3f) -> vec3f {
    return normal;
}

fn baked_light(in: Varyings) -> vec3f {
    return vec3f(1.0);
}
