// Calls the functions of a user's shader, all of whose names have been given the prefix `user_`.

fn moved(vertex: ptr<function, Vertex>, instance: Instance, placed: Placed) -> Placed {
    load_params();
    let given = *vertex;
    let out = user_vertex(user_Vertex(
        placed.position, placed.normal, given.color, given.uv_sets.xy, given.uv_sets.zw, given.position, instance.origin,
    ));
    (*vertex).color = out.color;
    (*vertex).uv_sets = vec4f(out.uv, out.uv2);
    return Placed(out.position, unit(out.normal));
}

fn described(in: Varyings, color: vec4f, normal: vec3f) -> user_Surface {
    load_params();
    return user_Surface(
        color, in.uv_sets.xy, in.uv_sets.zw, view.eye + in.from_eye, in.local_position, normal, unit(-in.from_eye),
        in.position.xy - view.corner,
    );
}

fn painted(in: Varyings, color: vec4f) -> vec4f {
    return max(user_surface(described(in, color, unit(in.normal))), vec4f());
}

fn glow(in: Varyings, color: vec4f) -> vec3f {
    return max(user_surface_glow(described(in, color, unit(in.normal))), vec3f());
}

fn bent(in: Varyings, normal: vec3f) -> vec3f {
    return unit(user_surface_normal(described(in, unlit_color(in), normal)));
}

fn baked_light(in: Varyings) -> vec3f {
    return $baked_light;
}

fn user_entity_texture(uv: vec2f) -> vec4f {
    return $entity_texture;
}
