// Goes through the lamps that matter to a point. Another module supplies `Sum` and `add_ray`.

@group(BB_GROUP_LIGHTING) @binding(1) var lamps: texture_2d<f32>;

// A group has given way to its members once a point is this much inside its opening distance.
const OPENING_OVERLAP = 0.25;

struct Ray {
    to_light: vec3f,
    per_distance: f32, // 1 for a sun
    share: f32, // by the lamp's cone, reach and channels
    unblocked: f32,
}

fn lamp_at(number: i32) -> BBLamp {
    let a = textureLoad(lamps, vec2i(0, number), 0);
    let b = textureLoad(lamps, vec2i(1, number), 0);
    let c = textureLoad(lamps, vec2i(2, number), 0);
    let d = textureLoad(lamps, vec2i(3, number), 0);
    let e = textureLoad(lamps, vec2i(4, number), 0);
    let f = textureLoad(lamps, vec2i(5, number), 0);
    return BBLamp(a.xyz, a.w, b.xyz, b.w, c.xyz, c.w, d.xyz, d.w, e.x, e.y, e.z, e.w, f.xyz, f.w);
}

fn ray_from(lamp: BBLamp, point: Point) -> Ray {
    let offset = lamp.position - point.position * lamp.is_local;
    let distance = max(length(offset), 1e-6);
    let to_light = offset / distance;
    let share = saturate(lamp.cone_offset - dot(to_light, lamp.cone)) * fading(distance / lamp.reach);
    return Ray(to_light, 1.0 / distance, select(0.0, share, (i32(lamp.channels) & point.channels) != 0), 1.0);
}

// From 0 where a group stands for its members, to 1 where they stand for themselves.
fn openness(position: vec3f, opening: f32, point: Point) -> f32 {
    return saturate((1.0 - distance(position, point.position) / max(opening, 1e-9)) / OPENING_OVERLAP);
}

fn add_lamps(sum: ptr<function, Sum>, point: Point) {
    var number = 0;
    var lamp = lamp_at(0);
    while lamp.reach != 0.0 {
        var ray = ray_from(lamp, point);
        if SHADOWED && ray.share > 0.0 && dot(point.normal, ray.to_light) > 0.0 {
            ray.unblocked = unblocked(lamp, point, ray.to_light);
        }
        add_ray(sum, point, lamp, ray);
        number++;
        lamp = lamp_at(number);
    }
    if LIGHTING == BB_LIGHTING_VERTEX {
        return;
    }
    number++;
    lamp = lamp_at(number);
    while lamp.reach != 0.0 {
        add_ray(sum, point, lamp, ray_from(lamp, point));
        number++;
        lamp = lamp_at(number);
    }
    if CROWDED {
        add_tree(sum, point, number + 1);
    }
}

// The shares along each branch add up to 1, so no seam shows where a group opens.
fn add_tree(sum: ptr<function, Sum>, point: Point, root: i32) {
    var number = root;
    var lamp = lamp_at(number);
    while lamp.reach != 0.0 {
        var opened = 0.0;
        if distance(lamp.position, point.position) < lamp.reach {
            opened = openness(lamp.position, lamp.opening, point);
            let share = openness(lamp.group_position, lamp.group_opening, point) - opened;
            if share != 0.0 {
                var ray = ray_from(lamp, point);
                ray.share *= share;
                add_ray(sum, point, lamp, ray);
            }
        }
        number = select(i32(lamp.next), number + 1, opened > 0.0);
        lamp = lamp_at(number);
    }
}
