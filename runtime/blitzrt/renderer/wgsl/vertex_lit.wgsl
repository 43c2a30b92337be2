// Blitz3D's own shading: all the light has been worked out at the vertices.

fn shaded(in: Varyings) -> vec4f {
    let color = textured(in, in.color);
    return select(color, vec4f(saturate(color.rgb + in.light.a), color.a), SHINY);
}
