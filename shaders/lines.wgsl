// Lines of a fixed width in pixels. Each instance is a strip of four vertices around one segment.

// Lowered for the parts of a line that something hides.
override opacity = 1.0;

struct LineInstance {
    @location(0) start_from_focus: vec3f,
    @location(1) end_from_focus: vec3f,
    @location(2) color: vec3f,
    @location(3) width_px: f32,
}

struct Varyings {
    @builtin(position) clip: vec4f,
    @location(0) color: vec4f,
}

// Slides an end that is behind the near plane along the segment until it is on it. Both ends are in
// clip space, where w is the distance in front of the eye.
fn clip_to_near_plane(end: vec4f, other_end: vec4f) -> vec4f {
    if end.w >= globals.near_plane_cm || other_end.w <= end.w {
        return end;
    }
    return mix(end, other_end, saturate((globals.near_plane_cm - end.w) / (other_end.w - end.w)));
}

@vertex
fn vertex(@builtin(vertex_index) corner: u32, segment: LineInstance) -> Varyings {
    let unclipped_start = to_clip(globals.focus + segment.start_from_focus);
    let unclipped_end = to_clip(globals.focus + segment.end_from_focus);
    let start = clip_to_near_plane(unclipped_start, unclipped_end);
    let end = clip_to_near_plane(unclipped_end, unclipped_start);

    // The tiny addition gives a direction to a line that is seen end on.
    let along = normalize((end.xy / end.w - start.xy / start.w) * globals.picture_size_px + 1e-6);
    let sideways = vec2f(-along.y, along.x) * (f32(corner & 1u) * 2.0 - 1.0);
    let centre = select(start, end, corner >= 2u);
    // A line thinner than a pixel is drawn a pixel wide and fainter, which does not break up.
    let offset = sideways * max(segment.width_px, 1.0) / globals.picture_size_px * centre.w;
    let color = vec4f(segment.color, 1.0) * opacity * saturate(segment.width_px);
    return Varyings(centre + vec4f(offset, 0.0, 0.0), color);
}

@fragment
fn fragment(in: Varyings) -> @location(0) vec4f {
    return in.color;
}
