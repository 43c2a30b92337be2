// Where a vertex is in the world, for the camera and for shadow maps alike.

// BBVertex
struct Vertex {
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    @location(2) color: vec4f,
    @location(3) uv_sets: vec4f,
}

// BBInstance
struct Instance {
    @location(4) i: vec3f,
    @location(5) j: vec3f,
    @location(6) k: vec3f,
    @location(7) origin: vec3f,
    @location(8) color: vec4f,
    @location(9) shininess_metallic: vec2f,
    @location(10) fx_channels: vec2i,
}

struct Placed {
    position: vec3f,
    normal: vec3f,
}

// By the inverse transpose, of which only the direction matters.
fn world_normal(instance: Instance, normal: vec3f) -> vec3f {
    let cofactors = mat3x3f(
        cross(instance.j, instance.k),
        cross(instance.k, instance.i),
        cross(instance.i, instance.j),
    );
    return unit(cofactors * normal) * select(1.0, -1.0, dot(instance.i, cofactors[0]) < 0.0);
}

fn place_in_world(vertex: Vertex, instance: Instance) -> Placed {
    let position = mat3x3f(instance.i, instance.j, instance.k) * vertex.position + instance.origin;
    return Placed(position, world_normal(instance, vertex.normal));
}
