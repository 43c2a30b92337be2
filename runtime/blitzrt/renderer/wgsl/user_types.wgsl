// What a user's functions are given. docs/shaders.md describes each member.

struct Surface {
    color: vec4f,
    uv: vec2f,
    uv2: vec2f,
    position: vec3f,
    local_position: vec3f,
    normal: vec3f,
    to_eye: vec3f,
    pixel: vec2f,
}

struct Vertex {
    position: vec3f,
    normal: vec3f,
    color: vec4f,
    uv: vec2f,
    uv2: vec2f,
    local_position: vec3f,
    origin: vec3f,
}
