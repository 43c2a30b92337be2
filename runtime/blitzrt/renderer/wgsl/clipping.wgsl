fn clip(in: Varyings) {
    let position = vec4f(view.eye + in.from_eye, 1.0);
    var least = 0.0;
    for (var i = 0; i < BB_CLIP_PLANES; i++) {
        least = min(least, dot(view.clip_planes[i], position));
    }
    if least < 0.0 {
        discard;
    }
}
