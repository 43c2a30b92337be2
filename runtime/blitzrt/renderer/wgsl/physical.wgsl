// glTF's metallic-roughness model, in linear light. A lamp's radiance leaves out the factor pi, so
// that a white sun shows a white surface as white.

@group(BB_GROUP_LIGHTING) @binding(3) var surroundings: texture_cube<f32>;
@group(BB_GROUP_LIGHTING) @binding(5) var smoothly: sampler;

const DIELECTRIC_REFLECTANCE = 0.04;
const LEAST_ROUGHNESS = 0.05; // or the highlight of a lamp would have no size
const ROUGHEST_LEVEL = f32(BB_ROUGHEST_LEVEL);

struct Sum {
    light: vec3f,
    base: vec3f,
}

fn add_ray(sum: ptr<function, Sum>, point: Point, lamp: BBLamp, ray: Ray) {
    let halfway = unit(point.to_eye + ray.to_light);
    let to_light = saturate(dot(point.normal, ray.to_light));
    let to_eye = max(abs(dot(point.normal, point.to_eye)), 1e-4);
    let to_halfway = saturate(dot(point.normal, halfway));
    let roughness = max(point.shininess, LEAST_ROUGHNESS);
    let alpha = roughness * roughness;
    let alpha_squared = alpha * alpha;

    let spread = 1.0 - to_halfway * to_halfway + to_halfway * to_halfway * alpha_squared;
    let distribution = alpha_squared / (spread * spread);
    let visibility = 0.5 / (to_light * sqrt(mix(to_eye * to_eye, 1.0, alpha_squared))
        + to_eye * sqrt(mix(to_light * to_light, 1.0, alpha_squared)));
    let specular = vec3f(distribution * visibility);
    let slant = 1.0 - saturate(dot(point.to_eye, halfway));
    let grazing = slant * slant * slant * slant * slant;

    let base = (*sum).base;
    let dielectric = mix(base, specular, mix(DIELECTRIC_REFLECTANCE, 1.0, grazing));
    let metal = specular * mix(base, vec3f(1.0), grazing);
    let strength = to_light * ray.per_distance * ray.per_distance * ray.share * ray.unblocked;
    (*sum).light += mix(dielectric, metal, point.metallic) * lamp.radiance * strength;
}

// The split sum, by Karis's fit: what a lobe reflects is its reflectance times x, plus y.
fn lobe_of(roughness: f32, to_eye: f32) -> vec2f {
    let r = roughness * vec4f(-1.0, -0.0275, -0.572, 0.022) + vec4f(1.0, 0.0425, 1.04, -0.04);
    return vec2f(-1.04, 1.04) * (min(r.x * r.x, exp2(-9.28 * to_eye)) * r.x + r.y) + r.zw;
}

// With the light that bounces several times within a rough surface (Fdez-Aguera), so none is lost.
fn from_surroundings(point: Point, base: vec3f) -> vec3f {
    var mirrored = to_linear(view.ambient);
    var diffused = mirrored;
    if ENVIRONMENT {
        let roughness = point.shininess;
        let direction = mix(reflect(-point.to_eye, point.normal), point.normal, roughness * roughness);
        mirrored = textureSampleLevel(surroundings, smoothly, direction, roughness * ROUGHEST_LEVEL).rgb;
        diffused = textureSampleLevel(surroundings, smoothly, point.normal, ROUGHEST_LEVEL).rgb;
        mirrored *= view.environment_strength;
        diffused *= view.environment_strength;
    }
    let reflectance = mix(vec3f(DIELECTRIC_REFLECTANCE), saturate(base), point.metallic);
    let lobe = lobe_of(point.shininess, saturate(dot(point.normal, point.to_eye)));
    let once = reflectance * lobe.x + lobe.y;
    let missed = 1.0 - lobe.x - lobe.y;
    let mean = mix(reflectance, vec3f(1.0), 1.0 / 21.0);
    let again = once * mean * missed / (1.0 - missed * mean);
    return once * mirrored + (again + base * (1.0 - point.metallic) * (1.0 - once - again)) * diffused;
}

fn shaded(in: Varyings) -> vec4f {
    var point = point_of(in);
    if dot(point.normal, point.normal) == 0.0 {
        point.normal = point.face;
    }
    point.shininess = saturate(point.shininess);
    var base = textured(in, as_light(saturate(in.color)));
    if PAINTED {
        base = as_light(painted(in, unlit_color(in)));
        base.a = saturate(base.a);
    }
    var sum = Sum(from_surroundings(point, base.rgb) * point.occlusion + point.emission, base.rgb);
    add_lamps(&sum, point);
    return vec4f(clamp(sum.light, vec3f(), vec3f(BRIGHTEST)), base.a);
}
