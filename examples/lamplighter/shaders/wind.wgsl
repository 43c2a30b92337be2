// Sways trees and grass. A vertex's texture coordinates say how far.
struct Params { time: f32 }

fn vertex(in: Vertex) -> Vertex {
    let gust = sin(1.7 * params.time + 0.45 * in.position.x + 0.3 * in.position.z);
    var out = in;
    out.position += in.uv.y * gust * vec3f(0.9, 0.0, -0.4);
    return out;
}
