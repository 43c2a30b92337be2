// Goes through the lamps that matter to a point. Another module supplies `Sum` and `add_ray`.
//
// Loops test at their end, since Mesa's software driver goes through the body of a `while` once
// more, for no pixel.

@group(BB_GROUP_LIGHTING) @binding(1) var tree: texture_2d<f32>;
@group(BB_GROUP_LIGHTING) @binding(0) var<uniform> lamp_data: BBLampUniforms;

// A group has given way to its members once a point is this much inside its opening distance.
const OPENING_OVERLAP = 0.25;

struct Ray {
    to_light: vec3f,
    per_distance: f32, // 1 for a sun
    share: f32, // by the lamp's cone, reach and channels
    unblocked: f32,
}

fn in_tree(number: i32) -> BBLamp {
    let a = textureLoad(tree, vec2i(0, number), 0);
    let b = textureLoad(tree, vec2i(1, number), 0);
    let c = textureLoad(tree, vec2i(2, number), 0);
    let d = textureLoad(tree, vec2i(3, number), 0);
    let e = textureLoad(tree, vec2i(4, number), 0);
    let f = textureLoad(tree, vec2i(5, number), 0);
    return BBLamp(a.xyz, a.w, b.xyz, b.w, c.xyz, c.w, d.xyz, d.w, e.x, e.y, e.z, e.w, f.xyz, f.w);
}

fn ray_from(lamp: BBLamp, point: Point) -> Ray {
    let offset = lamp.position - point.position * lamp.is_local;
    let distance = max(length(offset), 1e-6);
    let per_distance = 1.0 / distance;
    let to_light = offset * per_distance;
    if !SELECTIVE {
        return Ray(to_light, per_distance, 1.0, 1.0);
    }
    let share = saturate(lamp.cone_offset - dot(to_light, lamp.cone)) * fading(distance / lamp.reach);
    return Ray(to_light, per_distance, select(0.0, share, (i32(lamp.channels) & point.channels) != 0), 1.0);
}

// From 0 where a group stands for its members, to 1 where they stand for themselves.
fn openness(position: vec3f, opening: f32, point: Point) -> f32 {
    return saturate((1.0 - distance(position, point.position) / max(opening, 1e-9)) / OPENING_OVERLAP);
}

fn add_lamps(sum: ptr<function, Sum>, point: Point) {
    var number = 0;
    if SHADOWED {
        loop {
            let lamp = lamp_data.lamps[number];
            var ray = ray_from(lamp, point);
            if ray.share > 0.0 && dot(point.normal, ray.to_light) > 0.0 {
                ray.unblocked = unblocked(lamp, point, ray.to_light);
            }
            add_ray(sum, point, lamp, ray);
            number++;
            if lamp_data.lamps[number].shadow_map < 0.0 {
                break;
            }
        }
    }
    if LIGHTING == BB_LIGHTING_VERTEX {
        return;
    }
    loop {
        let lamp = lamp_data.lamps[number];
        add_ray(sum, point, lamp, ray_from(lamp, point));
        number++;
        if lamp_data.lamps[number].reach == 0.0 {
            break;
        }
    }
    if CROWDED {
        add_tree(sum, point);
    }
}

// Passes over the lamps and groups that are out of reach, reading as little of them as it can.
fn next_within_reach(first: i32, point: Point) -> i32 {
    var number = first;
    loop {
        let position = textureLoad(tree, vec2i(0, number), 0).xyz;
        let reach_and_next = textureLoad(tree, vec2i(4, number), 0).xy;
        let is_beyond = reach_and_next.x != 0.0 && !(distance(position, point.position) < reach_and_next.x);
        number = select(number, i32(reach_and_next.y), is_beyond);
        if !is_beyond {
            break;
        }
    }
    return number;
}

// The shares along each branch add up to 1, so no seam shows where a group opens.
fn add_tree(sum: ptr<function, Sum>, point: Point) {
    var number = 0;
    loop {
        if SELECTIVE {
            number = next_within_reach(number, point);
        }
        let lamp = in_tree(number);
        let opened = openness(lamp.position, lamp.opening, point);
        let share = openness(lamp.group_position, lamp.group_opening, point) - opened;
        if share != 0.0 {
            var ray = ray_from(lamp, point);
            ray.share *= share;
            add_ray(sum, point, lamp, ray);
        }
        number = select(i32(lamp.next), number + 1, opened > 0.0);
        if lamp.reach == 0.0 {
            break;
        }
    }
}
