// Stands for the functions that we supply, while a user's file is checked on its own.

fn entity_texture(uv: vec2f) -> vec4f { return vec4f(dpdx(uv), uv); }
fn scene_color(uv: vec2f) -> vec4f { return vec4f(); }
fn scene_depth(uv: vec2f) -> f32 { return 0.0; }
fn scene_position(uv: vec2f) -> vec3f { return vec3f(); }
fn scene_size() -> vec2f { return vec2f(); }
