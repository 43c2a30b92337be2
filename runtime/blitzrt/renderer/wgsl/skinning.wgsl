// Poses vertices as runtime/engine/animation/skin.c does. skinner.py fills in the names with a
// dollar sign.

// BBVertex
struct Vertex {
    position: array<f32, 3>,
    normal: array<f32, 3>,
    others: array<u32, $other_words>,
}

// BBSkinVertex
struct SkinVertex {
    vertex: Vertex,
    weights: array<f32, $joint_count>,
    joint_pairs: array<u32, $joint_count / 2>,
}

@group(0) @binding(0) var<storage> jobs: array<BBSkinJob>;
@group(0) @binding(1) var<storage> joints: array<mat3x4f>; // each has the 12 floats of a BBTransform
@group(0) @binding(2) var<storage> at_rest: array<SkinVertex>;
@group(0) @binding(3) var<storage, read_write> posed: array<Vertex>;

fn to_vector(parts: array<f32, 3>) -> vec3f {
    return vec3f(parts[0], parts[1], parts[2]);
}

@compute @workgroup_size(BB_SKIN_JOB_VERTICES)
fn pose(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) number: u32) {
    let job = jobs[group.y * BB_SKIN_JOB_ROW + group.x];
    if number >= job.count {
        return;
    }
    let source = job.first_source + number;
    var vertex = at_rest[source].vertex;
    let p = to_vector(vertex.position);
    let n = to_vector(vertex.normal);
    var position = vec3f();
    var normal = vec3f();
    for (var at = 0u; at < $joint_count && at_rest[source].weights[at] > 0.0; at++) {
        let weight = at_rest[source].weights[at];
        let joint = joints[job.first_joint + extractBits(at_rest[source].joint_pairs[at / 2u], at % 2u * 16u, 16u)];
        let i = joint[0].xyz;
        let j = vec3f(joint[0].w, joint[1].xy);
        let k = vec3f(joint[1].zw, joint[2].x);
        position += (i * p.x + j * p.y + k * p.z + joint[2].yzw) * weight;
        normal += (cross(j, k) * n.x + cross(k, i) * n.y + cross(i, j) * n.z) * weight;
    }
    vertex.position = array(position.x, position.y, position.z);
    vertex.normal = array(normal.x, normal.y, normal.z);
    posed[job.first_target + number] = vertex;
}
