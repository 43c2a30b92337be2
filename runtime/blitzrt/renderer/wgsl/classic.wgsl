// Joins colour, textures and light in Blitz3D's way. With a linear target the result is linear, and
// keeps the light that Blitz3D cuts off at white.

// `lit` is the colour times `light`. Between vertices, it is not the product of what they blend to.
fn lit_and_textured(in: Varyings, lit: vec4f, light: vec3f, specular: f32) -> vec4f {
    var color = textured(in, select(lit, saturate(lit), PER_PIXEL || LINEAR_TARGET));
    var excess = max(lit.rgb, vec3f(1.0));
    if PAINTED {
        // Blitz3D cuts the light off before it lays textures on, so they never get brighter.
        let most = select(vec3f(1e6), 1.0 / max(in.color.rgb, vec3f(1e-6)), TEXTURED);
        let baked = baked_light(in); // before a user's function can discard
        let own = painted(in, unlit_color(in));
        let shown = own.rgb * clamp(light, vec3f(), most) * baked;
        color = saturate(vec4f(shown, own.a));
        excess = max(shown, vec3f(1.0)) * max(light / most, vec3f(1.0));
    }
    color = select(color, vec4f(saturate(color.rgb + specular), color.a), SHINY);
    return select(color, vec4f(to_linear(color.rgb) * excess, color.a), LINEAR_TARGET);
}
