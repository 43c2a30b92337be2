// The formulas of lighting.wgsl, for each pixel.

// Baked light counts as having at least this much ambient light in it, which shadows leave.
const LEAST_BAKED_AMBIENT = 0.25;

struct Sum {
    diffuse: vec3f,
    specular: f32,
    // Of the lamps that cast shadows: all their light, and that which is not blocked.
    cast_all: vec3f,
    cast_left: vec3f,
}

fn add_ray(sum: ptr<function, Sum>, point: Point, lamp: BBLamp, ray: Ray) {
    let facing = dot(point.normal, ray.to_light);
    var strength = select(0.0, ray.share * ray.per_distance, facing > 0.0);
    if BAKED {
        let light = saturate(lamp.color * (facing * strength)) * f32(lamp.shadow_map >= 0.0);
        (*sum).cast_all += light;
        (*sum).cast_left += light * ray.unblocked;
        strength *= lamp.is_local * f32(LIT);
    }
    strength *= ray.unblocked;
    (*sum).diffuse += lamp.color * (facing * strength);
    if SHINY {
        let glint = max(dot(point.normal, unit(point.to_eye + ray.to_light)), 1e-6);
        (*sum).specular += pow(glint, point.shininess * 128.0) * strength * lamp.range;
    }
}

fn shaded(in: Varyings) -> vec4f {
    var point = point_of(in);
    if BAKED && dot(point.normal, point.normal) == 0.0 {
        point.normal = point.face;
    }
    var sum = Sum();
    add_lamps(&sum, point);
    var light = in.light.rgb + sum.diffuse;
    if BAKED {
        let ambient = max(view.ambient, vec3f(LEAST_BAKED_AMBIENT));
        light = saturate(in.light.rgb * (ambient + sum.cast_left) / (ambient + sum.cast_all) + sum.diffuse);
    }
    let specular = saturate(in.light.a + sum.specular * saturate(point.shininess));
    return lit_and_textured(in, in.color * vec4f(light, 1.0), light, specular);
}
