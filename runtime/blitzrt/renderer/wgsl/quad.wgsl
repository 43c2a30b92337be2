// Blended 2D drawing. runtime/engine/canvas/raster.c does the same with the processor.
@group(0) @binding(0) var page: texture_2d<f32>;
@group(0) @binding(1) var page_sampler: sampler;

struct Corner {
    @builtin(position) position: vec4f,
    @location(0) @interpolate($interpolation) uv: vec2f,
    // The centres of the picture's outermost pixels, so that its neighbours never show.
    @location(1) @interpolate(flat) limits: vec4f,
    @location(2) @interpolate(flat) color: vec4f,
}

@vertex
fn place(
    @location(0) position: vec2f,
    @location(1) uv: vec2f,
    @location(2) area: vec4u,
    @location(3) color: vec4f,
) -> Corner {
    let size = vec2f(textureDimensions(page));
    let limits = (vec4f(area) + vec4f(0.5, 0.5, -0.5, -0.5)) / size.xyxy;
    return Corner(vec4f(position, 0.0, 1.0), uv / size, limits, color);
}

@fragment
fn paint(in: Corner) -> @location(0) vec4f {
    return textureSample(page, page_sampler, clamp(in.uv, in.limits.xy, in.limits.zw)) * in.color;
}
