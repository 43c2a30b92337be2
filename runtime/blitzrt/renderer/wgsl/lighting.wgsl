// Direct3D 7's lighting of a vertex, with Blitz3D's settings and any number of lights.

@group(BB_GROUP_VIEW) @binding(1) $lights;

struct Lighting {
    diffuse: vec3f,
    specular: f32, // every light's highlight is white
}

// A vector of no length stays so: a vertex without a normal gets only ambient light.
fn unit(vector: vec3f) -> vec3f {
    return vector * inverseSqrt(max(dot(vector, vector), 1e-36));
}

// What is left of a light at some share of its reach.
fn fading(share: f32) -> f32 {
    let left = saturate(1.0 - share * share * share * share);
    return left * left;
}

// A surface that receives shadows leaves the lights that cast them to its pixels.
fn sum_lights(position: vec3f, normal: vec3f, shininess: f32, channels: i32, local_only: bool) -> Lighting {
    var sum = Lighting();
    let to_eye = unit(view.eye - position);
    for (var i = 0; $light_exists && lights[i].kind != BB_LIGHT_NONE; i++) {
        let light = lights[i];
        var to_light = -light.direction;
        var strength = select(1.0, 0.0, local_only);
        if light.kind != BB_LIGHT_DIRECTIONAL {
            let offset = light.position - position;
            let distance = max(length(offset), 1e-6);
            to_light = offset / distance;
            strength = light.range / distance;
            if SELECTIVE {
                strength *= fading(distance * light.per_reach);
            }
        }
        if (SELECTIVE && (light.channels & channels) == 0) || (SHADOWED && light.shadow_map >= 0) {
            strength = 0.0;
        }
        if light.kind == BB_LIGHT_SPOT {
            let edge = max(light.cos_inner - light.cos_outer, 1e-6);
            strength *= saturate((dot(-to_light, light.direction) - light.cos_outer) / edge);
        }
        let facing = dot(normal, to_light);
        if facing > 0.0 {
            sum.diffuse += light.color * (facing * strength);
            if SHINY {
                let glint = max(dot(normal, unit(to_eye + to_light)), 1e-6);
                sum.specular += pow(glint, shininess * 128.0) * strength;
            }
        }
    }
    sum.specular *= saturate(shininess);
    return sum;
}
