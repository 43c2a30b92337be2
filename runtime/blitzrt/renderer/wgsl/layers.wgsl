// Texture layers: where they are sampled, and how each joins the colour below it.

@group(BB_GROUP_MATERIAL) @binding(0) var<uniform> material: BBMaterialUniforms;

fn to_camera_space(direction: vec3f) -> vec3f {
    return vec4f(direction, 0.0) * view.world_to_view;
}

fn place_by_uv(layer: BBLayerUniforms, uv_sets: vec4f, position: vec3f, normal: vec3f) -> vec2f {
    let uv = vec3f(select(uv_sets.xy, uv_sets.zw, layer.mapping == BB_MAP_SECOND_UV), 1.0);
    return vec2f(dot(layer.u_row, uv), dot(layer.v_row, uv));
}

fn place_by_sphere(layer: BBLayerUniforms, uv_sets: vec4f, position: vec3f, normal: vec3f) -> vec2f {
    return unit(to_camera_space(normal)).xy * vec2f(0.5, -0.5) + 0.5;
}

fn place_by_cube(layer: BBLayerUniforms, uv_sets: vec4f, position: vec3f, normal: vec3f) -> vec3f {
    let sight = position - view.eye;
    var direction = select(reflect(unit(sight), normal), sight, layer.mapping == BB_MAP_POSITION);
    direction = select(direction, normal, layer.mapping == BB_MAP_NORMAL);
    return select(direction, to_camera_space(direction), layer.in_camera_space != 0);
}

fn without_alpha(texel: vec4f) -> vec4f {
    return vec4f(texel.rgb, 1.0);
}

fn as_light(texel: vec4f) -> vec4f {
    return vec4f(to_linear(texel.rgb), texel.a);
}

fn sample_2d(layer: BBLayerUniforms, picture: texture_2d<f32>, how: sampler, uv: vec2f) -> vec4f {
    return textureSample(picture, how, uv);
}

fn sample_cube(layer: BBLayerUniforms, picture: texture_cube<f32>, how: sampler, direction: vec3f) -> vec4f {
    return textureSample(picture, how, direction);
}

// For samplers with a level bias or a border colour, which wgpu's own do not have.
fn sample_adjusted(layer: BBLayerUniforms, picture: texture_2d<f32>, how: sampler, uv: vec2f) -> vec4f {
    let texel = textureSampleBias(picture, how, uv, layer.lod_bias);
    let outside = vec2f(abs(uv - 0.5) > vec2f(0.5)) * layer.has_border;
    return select(texel, layer.border, outside.x + outside.y > 0.0);
}

fn blend_alpha(below: vec4f, texel: vec4f) -> vec4f {
    return vec4f(mix(below.rgb, texel.rgb, texel.a), below.a * texel.a);
}

fn blend_multiply(below: vec4f, texel: vec4f) -> vec4f {
    return below * texel;
}

fn blend_add(below: vec4f, texel: vec4f) -> vec4f {
    return vec4f(saturate(below.rgb + texel.rgb), below.a * texel.a);
}

fn blend_dot3(below: vec4f, texel: vec4f) -> vec4f {
    return vec4f(vec3f(saturate(4.0 * dot(below.rgb - 0.5, texel.rgb - 0.5))), below.a * texel.a);
}

fn blend_multiply_2x(below: vec4f, texel: vec4f) -> vec4f {
    return vec4f(saturate(2.0 * below.rgb * texel.rgb), below.a * texel.a);
}

fn blend_bump(below: vec4f, texel: vec4f) -> vec4f {
    return vec4f(below.rgb, below.a * texel.a);
}

// Direct3D takes the red and green of an ordinary texture as they are, from 0 to 1.
fn bump_shift(layer: BBLayerUniforms, texel: vec4f) -> vec2f {
    return texel.r * layer.shift_by_red + texel.g * layer.shift_by_green;
}

// A user's function gets the colour without this light.
fn blend_lightmap(below: vec4f, texel: vec4f) -> vec4f {
    return select(vec4f(below.rgb * saturate(texel.rgb + material.baked_ambient), below.a), below, PAINTED);
}
