// Lines of a fixed width in pixels: each instance is a quad around one segment.

// Lowered for the parts of a line that something hides.
override opacity = 1.0;

struct Varyings {
    @builtin(position) clip: vec4f,
    @location(0) color: vec4f,
}

// Slides an end that is behind the near plane along the segment until it is on it.
fn clipped(end: vec4f, other: vec4f) -> vec4f {
    if end.w >= globals.near_plane || other.w <= end.w {
        return end;
    }
    return mix(end, other, saturate((globals.near_plane - end.w) / (other.w - end.w)));
}

@vertex
fn vertex(
    @builtin(vertex_index) corner: u32,
    @location(0) start: vec3f,
    @location(1) end: vec3f,
    @location(2) color: vec3f,
    @location(3) width_px: f32,
) -> Varyings {
    let raw_start = to_clip(globals.focus + start);
    let raw_end = to_clip(globals.focus + end);
    let a = clipped(raw_start, raw_end);
    let b = clipped(raw_end, raw_start);
    let along = normalize((b.xy / b.w - a.xy / a.w) * globals.size_px + 1e-6);
    let side = vec2f(-along.y, along.x) * (f32(corner & 1u) * 2.0 - 1.0);
    let at = select(a, b, corner >= 2u);
    // A line thinner than a pixel is drawn a pixel wide and fainter, which does not break up.
    let offset = side * max(width_px, 1.0) / globals.size_px * at.w;
    return Varyings(at + vec4f(offset, 0.0, 0.0), vec4f(color, 1.0) * opacity * saturate(width_px));
}

@fragment
fn fragment(in: Varyings) -> @location(0) vec4f {
    return in.color;
}
