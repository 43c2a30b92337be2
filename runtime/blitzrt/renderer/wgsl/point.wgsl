// The point of a surface that a pixel shows, with its maps applied.

struct Point {
    position: vec3f,
    to_eye: vec3f,
    face: vec3f, // the triangle's own normal, on the side of the eye
    normal: vec3f,
    across: vec3f, // to the points of the next pixels
    down: vec3f,
    shininess: f32, // or the roughness, under physical lighting
    metallic: f32,
    occlusion: f32, // the share of the surrounding light that gets here
    emission: vec3f,
    channels: i32,
}

// Completes a texel of BC5, whose values run from `lowest` to 1.
fn with_blue(texel: vec2f, lowest: f32) -> vec4f {
    let bent = (texel - lowest) / (1.0 - lowest) * 2.0 - 1.0;
    return vec4f(bent, sqrt(saturate(1.0 - dot(bent, bent))), 1.0) * 0.5 + 0.5;
}

// The tangents come from how the texture's coordinates change between pixels. So they are right
// for every mesh, however it is posed or mirrored, and vertices need not hold them.
fn apply_normal_map(point: ptr<function, Point>, texel: vec4f, uv: vec2f) {
    let normal = (*point).normal;
    let across = dpdx(uv);
    let down = dpdy(uv);
    let winding = sign(across.x * down.y - down.x * across.y);
    let along_u = ((*point).across * down.y - (*point).down * across.y) * winding;
    let along_v = ((*point).down * across.x - (*point).across * down.x) * winding;
    let right = unit(along_u - normal * dot(normal, along_u));
    let side = cross(normal, right);
    let up = side * sign(dot(side, -along_v));
    let bent = texel.rgb * 2.0 - 1.0;
    (*point).normal = unit((right * bent.x + up * bent.y) * material.normal_scale + normal * bent.z);
}

fn apply_material_map(point: ptr<function, Point>, texel: vec4f, uv: vec2f) {
    (*point).shininess *= texel.g;
    (*point).metallic *= texel.b;
}

fn apply_occlusion_map(point: ptr<function, Point>, texel: vec4f, uv: vec2f) {
    (*point).occlusion = mix(1.0, texel.r, material.occlusion_strength);
}

fn apply_emission_map(point: ptr<function, Point>, texel: vec4f, uv: vec2f) {
    (*point).emission *= texel.rgb;
}

fn point_of(in: Varyings) -> Point {
    var point: Point;
    point.position = view.eye + in.from_eye;
    point.across = dpdx(in.from_eye);
    point.down = dpdy(in.from_eye);
    point.normal = unit(in.normal);
    point.shininess = in.settings.y;
    point.metallic = in.settings.z;
    point.channels = i32(in.settings.w);
    point.occlusion = 1.0;
    point.emission = material.emission;

    // An orthographic camera looks the same way at every point.
    let sight = unit(-in.from_eye * view.view_to_clip[3].z - view.world_to_view[2].xyz * view.view_to_clip[3].w);
    point.to_eye = select(unit(-in.from_eye), sight, LIGHTING == BB_LIGHTING_PHYSICAL);
    let face = unit(cross(unit(point.across), unit(point.down)));
    point.face = select(-face, face, dot(face, sight) > 0.0);
    let is_back = dot(point.face, point.normal) < 0.0;
    $maps
    if TWO_SIDED && LIGHTING == BB_LIGHTING_PHYSICAL && is_back {
        point.normal = -point.normal;
    }
    point.normal = bent(in, point.normal);
    return point;
}
