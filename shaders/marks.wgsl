// The flat shapes of the game's interface: each instance is a quad around a distance function.

const PLATE = 0u;
const RING = 1u;
const HEART = 2u;
const TAU = 6.2831853;

struct Varyings {
    @builtin(position) clip: vec4f,
    // In pixels from the shape's centre, with y down.
    @location(0) local: vec2f,
    @location(1) @interpolate(flat, either) half_size: vec2f,
    @location(2) @interpolate(flat, either) color: vec4f,
    @location(3) @interpolate(flat, either) measures: vec2f,
    @location(4) @interpolate(flat, either) shape: u32,
}

@vertex
fn vertex(
    @builtin(vertex_index) corner: u32,
    @location(0) centre: vec2f,
    @location(1) half_size: vec2f,
    @location(2) picture_size: vec2f,
    @location(3) measures: vec2f,
    @location(4) color: vec4f,
    @location(5) shape: u32,
) -> Varyings {
    let local = (vec2f(f32(corner & 1u), f32(corner >> 1u)) * 2.0 - 1.0) * (half_size + 1.0);
    let clip = ((centre + local) / picture_size * 2.0 - 1.0) * vec2f(1.0, -1.0);
    return Varyings(vec4f(clip, 0.0, 1.0), local, half_size, color, measures, shape);
}

fn plate(at: vec2f, half_size: vec2f, corner: f32) -> f32 {
    let past = abs(at) - half_size + corner;
    return length(max(past, vec2f(0.0))) + min(max(past.x, past.y), 0.0) - corner;
}

fn ring(at: vec2f, radius: f32, width: f32, share: f32) -> f32 {
    let turned = fract(atan2(at.x, -at.y) / TAU);
    let past_end = select((turned - share) * TAU * radius + 0.5, -radius, share >= 1.0);
    return max(abs(length(at) - radius + width / 2.0) - width / 2.0, past_end);
}

// Two round-ended strokes that lean out from the point.
fn heart(at: vec2f, half_side: f32) -> f32 {
    let folded = vec2f(abs(at.x), half_side * 0.88 - at.y);
    let radius = half_side * 0.56;
    let turned = vec2f(folded.x + folded.y, folded.y - folded.x) * 0.7071;
    let across = abs(turned.y - radius) - radius;
    return select(across, length(turned - vec2f(2.0 * radius, radius)) - radius, turned.x > 2.0 * radius);
}

@fragment
fn fragment(in: Varyings) -> @location(0) vec4f {
    var distance = plate(in.local, in.half_size, in.measures.x);
    if in.shape == RING {
        distance = ring(in.local, in.half_size.x, in.measures.x, in.measures.y);
    } else if in.shape == HEART {
        distance = heart(in.local, in.half_size.x);
    }
    return in.color * saturate(0.5 - distance);
}
