// The flat shapes of the HUD. Each instance is a quad around a signed distance function, which is
// negative inside the shape. Lengths are in pixels, with y down.

const PLATE = 0u;
const RING = 1u;
const HEART = 2u;

const TAU = 6.2831853;
const SQRT_HALF = 0.7071;
// The room around a shape for its soft edge.
const MARGIN_PX = 1.0;

// Its colours are premultiplied by their alpha.
@group(0) @binding(0) var picture: texture_2d<f32>;
@group(0) @binding(1) var picture_sampler: sampler;

struct MarkInstance {
    @location(0) centre_px: vec2f,
    @location(1) half_size_px: vec2f,
    @location(2) picture_size_px: vec2f,
    // Premultiplied by its alpha.
    @location(3) color: vec4f,
    @location(4) shape: u32,
    // Only a plate has this.
    @location(5) corner_radius_px: f32,
    @location(6) ring_width_px: f32,
    // How much of a ring is drawn, clockwise from the top.
    @location(7) ring_filled_share: f32,
}

struct Varyings {
    @builtin(position) clip: vec4f,
    @location(0) from_centre_px: vec2f,
    @location(1) @interpolate(flat, either) half_size_px: vec2f,
    @location(2) @interpolate(flat, either) color: vec4f,
    @location(3) @interpolate(flat, either) shape: u32,
    @location(4) @interpolate(flat, either) corner_radius_px: f32,
    @location(5) @interpolate(flat, either) ring_width_px: f32,
    @location(6) @interpolate(flat, either) ring_filled_share: f32,
}

@vertex
fn vertex(@builtin(vertex_index) corner: u32, mark: MarkInstance) -> Varyings {
    let corner_signs = vec2f(f32(corner & 1u), f32(corner >> 1u)) * 2.0 - 1.0;
    let from_centre_px = corner_signs * (mark.half_size_px + MARGIN_PX);
    let clip = ((mark.centre_px + from_centre_px) / mark.picture_size_px * 2.0 - 1.0) * vec2f(1.0, -1.0);
    return Varyings(
        vec4f(clip, 0.0, 1.0),
        from_centre_px,
        mark.half_size_px,
        mark.color,
        mark.shape,
        mark.corner_radius_px,
        mark.ring_width_px,
        mark.ring_filled_share,
    );
}

// A rectangle with rounded corners.
fn distance_to_plate(point: vec2f, half_size: vec2f, corner_radius: f32) -> f32 {
    let past_core = abs(point) - half_size + corner_radius;
    return length(max(past_core, vec2f(0.0))) + min(max(past_core.x, past_core.y), 0.0) - corner_radius;
}

fn distance_to_ring(point: vec2f, outer_radius: f32, width: f32, filled_share: f32) -> f32 {
    let turns_from_top = fract(atan2(point.x, -point.y) / TAU);
    let past_end = select((turns_from_top - filled_share) * TAU * outer_radius + 0.5, -outer_radius, filled_share >= 1.0);
    return max(abs(length(point) - outer_radius + width / 2.0) - width / 2.0, past_end);
}

// A round-ended stroke that leans out from the heart's tip at 45 degrees, and its mirror image.
fn distance_to_heart(point: vec2f, half_side: f32) -> f32 {
    let from_tip = vec2f(abs(point.x), half_side * 0.88 - point.y);
    let radius = half_side * 0.56;
    // The stroke runs along this x.
    let in_stroke = vec2f(from_tip.x + from_tip.y, from_tip.y - from_tip.x) * SQRT_HALF;
    let to_side = abs(in_stroke.y - radius) - radius;
    let to_round_end = length(in_stroke - vec2f(2.0 * radius, radius)) - radius;
    return select(to_side, to_round_end, in_stroke.x > 2.0 * radius);
}

@fragment
fn fragment(in: Varyings) -> @location(0) vec4f {
    let texel = textureSample(picture, picture_sampler, in.from_centre_px / (2.0 * in.half_size_px) + 0.5);
    var distance_px = distance_to_plate(in.from_centre_px, in.half_size_px, in.corner_radius_px);
    if in.shape == RING {
        distance_px = distance_to_ring(in.from_centre_px, in.half_size_px.x, in.ring_width_px, in.ring_filled_share);
    } else if in.shape == HEART {
        distance_px = distance_to_heart(in.from_centre_px, in.half_size_px.x);
    }
    return in.color * texel * saturate(0.5 - distance_px);
}
