// No shader may branch or loop on a uniform: Mesa 22's software driver would then compile it again
// for each draw, and leak the result.

// BBViewUniforms. Matrices hold rows, so a vector goes on their left.
struct View {
    world_to_view: mat3x4f,
    view_to_clip: mat4x4f,
    eye: vec3f,
    ambient: vec3f,
    fog_start: f32,
    fog_color: vec3f,
    fog_per_unit: f32,
    background: vec3f,
}

@group(0) @binding(0) var<uniform> view: View;
