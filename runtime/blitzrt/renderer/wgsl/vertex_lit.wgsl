// Blitz3D's own shading: all the light has been worked out at the vertices.

fn shaded(in: Varyings) -> vec4f {
    let lit = select(in.color, in.color * vec4f(in.light.rgb, 1.0), LIT_LATER);
    return lit_and_textured(in, lit, in.light.rgb, in.light.a);
}
