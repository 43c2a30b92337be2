// Between the screen and a camera's linear light. An alpha of 0 there marks what the camera found
// on the screen, which is to come back as it was.

@group(BB_GROUP_MATERIAL) @binding(0) var picture: texture_2d<f32>;
@group(BB_GROUP_MATERIAL) @binding(1) var halo: texture_2d<f32>;
@group(BB_GROUP_MATERIAL) @binding(2) var smoothly: sampler;

const SHOULDER = 0.76;
const DESATURATION = 0.15;

@fragment
fn take_over(in: Cover) -> @location(0) vec4f {
    return vec4f(to_linear(textureLoad(picture, vec2i(in.position.xy), 0).rgb) / view.exposure, 0.0);
}

// The shoulder of Khronos's PBR Neutral curve, without the toe, which would crush an old game's
// dark colours. So all below the shoulder shows as it does without HDR.
fn tone_mapped(light: vec3f) -> vec3f {
    let peak = max(max(light.r, light.g), max(light.b, SHOULDER));
    let room = 1.0 - SHOULDER;
    let shown = 1.0 - room * room / (peak + room - SHOULDER);
    return mix(vec3f(shown), light * (shown / peak), 1.0 / (DESATURATION * (peak - shown) + 1.0));
}

@fragment
fn develop(in: Cover) -> @location(0) vec4f {
    let texel = textureLoad(picture, vec2i(view.corner + in.uv * view.size), 0);
    var light = min(texel.rgb, vec3f(BRIGHTEST)) * view.exposure;
    if $blooms {
        light += textureSampleLevel(halo, smoothly, in.uv, 0.0).rgb * view.bloom;
    }
    if $maps_tones {
        light = mix(saturate(light), tone_mapped(light), texel.a);
    }
    return vec4f(to_screen(light), 1.0);
}
