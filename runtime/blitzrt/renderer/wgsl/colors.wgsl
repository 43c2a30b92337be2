// Between the colours of the screen, which are sRGB, and linear light.

const BRIGHTEST = 60000.0; // fits a float of 16 bits

// Above 1, a colour is simply that many times as bright.
fn to_linear(color: vec3f) -> vec3f {
    let curve = pow((saturate(color) + 0.055) / 1.055, vec3f(2.4));
    return select(select(curve, color, color > vec3f(1.0)), color / 12.92, color <= vec3f(0.04045));
}

fn to_screen(light: vec3f) -> vec3f {
    let curve = 1.055 * pow(max(light, vec3f(1e-6)), vec3f(1.0 / 2.4)) - 0.055;
    return saturate(select(curve, light * 12.92, light <= vec3f(0.0031308)));
}
