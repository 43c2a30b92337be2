// How much of a light gets past the casters in its shadow maps.

@group(BB_GROUP_LIGHTING) @binding(2) var atlas: texture_depth_2d;
@group(BB_GROUP_LIGHTING) @binding(4) var comparing: sampler_comparison;

// In texels: a little more than the farthest that `filtered` gives any weight to.
const FILTER_RADIUS = 2.3;
// A cascade gives way to the next over this share of its radius.
const CASCADE_OVERLAP = 0.15;

// A tent over 4 x 4 texels, from four bilinear comparisons.
fn filtered(at: vec2f, depth: f32) -> f32 {
    let corner = floor(at + 0.5);
    let part = at + 0.5 - corner;
    let low_weight = 3.0 - 2.0 * part;
    let high_weight = 1.0 + 2.0 * part;
    let size = vec2f(textureDimensions(atlas));
    let low = (corner - 1.5 + (2.0 - part) / low_weight) / size;
    let high = (corner + 0.5 + part / high_weight) / size;
    let upper = low_weight.x * textureSampleCompareLevel(atlas, comparing, low, depth)
        + high_weight.x * textureSampleCompareLevel(atlas, comparing, vec2f(high.x, low.y), depth);
    let lower = low_weight.x * textureSampleCompareLevel(atlas, comparing, vec2f(low.x, high.y), depth)
        + high_weight.x * textureSampleCompareLevel(atlas, comparing, high, depth);
    return (low_weight.y * upper + high_weight.y * lower) / 16.0;
}

// The point is lifted off its triangle just so far that the filter cannot meet that triangle's own
// plane. Pushing it towards the light instead would part shadows from their casters.
fn unblocked_in(number: i32, point: Point, to_light: vec3f) -> f32 {
    let map = lamp_data.maps[number];
    let texel = map.texel_size * dot(vec4f(point.position, 1.0), map.world_to_clip[3]);
    let facing = dot(point.face, to_light);
    let side = select(1.0, -1.0, facing < 0.0 && dot(point.face, point.normal) < 0.0);
    let lift = point.face * (side * FILTER_RADIUS * sqrt(saturate(1.0 - facing * facing)));
    let clip = vec4f(point.position + (lift + 0.5 * to_light) * texel, 1.0) * map.world_to_clip;
    let at = (clip.xy / clip.w * vec2f(0.5, -0.5) + 0.5) * map.side;
    return filtered(map.corner + clamp(at, vec2f(2.0), vec2f(map.side - 2.0)), saturate(clip.z / clip.w));
}

fn cube_face(direction: vec3f) -> i32 {
    let size = abs(direction);
    let along_y_or_z = select(4 + i32(direction.z < 0.0), 2 + i32(direction.y < 0.0), size.y >= size.z);
    return select(along_y_or_z, i32(direction.x < 0.0), size.x >= max(size.y, size.z));
}

// More than 0 inside the cascade, and at least 1 where the next has no part.
fn share_of_cascade(number: i32, point: Point) -> f32 {
    let out = distance(point.position, lamp_data.maps[number].centre) / lamp_data.maps[number].radius;
    return (1.0 - out) / CASCADE_OVERLAP;
}

fn unblocked(lamp: BBLamp, point: Point, to_light: vec3f) -> f32 {
    var number = i32(lamp.shadow_map);
    var end = number + BB_CASCADES;
    var share = 1.0; // of the map `number`; the next one has the rest
    if lamp.is_local != 0.0 {
        number += cube_face(-to_light) * i32(lamp_data.maps[number].radius < 0.0);
        end = number + 1;
    } else {
        let a = share_of_cascade(number, point);
        let b = share_of_cascade(number + 1, point);
        let c = share_of_cascade(number + 2, point);
        let d = share_of_cascade(number + 3, point);
        share = min(select(select(select(d, c, c > 0.0), b, b > 0.0), a, a > 0.0), 1.0);
        number += select(select(select(4 - i32(d > 0.0), 2, c > 0.0), 1, b > 0.0), 0, a > 0.0);
    }
    var blocked = 0.0;
    end = min(end, number + 1 + i32(share < 1.0));
    if number < end {
        loop {
            blocked += share * (1.0 - unblocked_in(number, point, to_light));
            share = 1.0 - share;
            number++;
            if number >= end {
                break;
            }
        }
    }
    return 1.0 - blocked;
}
