// What every character has, whether it is a capsule or a model: its place, its toon, and the ways in which it is singled out.

// How far the outline that singles a character out stands behind it.
const OUTLINE_SETBACK_RADII = 0.8;
// A toon's line is never wider than this share of its height, so that a distant one is not all line.
const WIDEST_LINE = 0.01;
const HIGHLIGHT_STRENGTH = 3.0;
const LIGHT_BAND_GLOW = vec3f(2.4, 1.5, 1.3);

// A local position is in cm from the feet: x forward, y right and z up.
struct BodyInstance {
    // The feet are measured from the focus.
    @location(8) feet_and_radius: vec4f,
    @location(9) forward_and_height: vec4f,
    // How far a band of light has risen up the body, from 0 to 1. It is -1 for none.
    @location(10) up_and_band: vec4f,
    @location(11) color_and_toon_rim: vec4f,
    // A glow around the silhouette. Black for none.
    @location(12) highlight_and_toon_softness: vec4f,
    @location(13) toon_shade_and_steps: vec4f,
    // Where an outline's copy moves on the screen, in shares of half the picture's height, and a toon's line in pixels at 1080p.
    @location(14) shift_and_line: vec3f,
    // A capsule's material, or where a model's joints and its weights start among the poses.
    @location(15) indices: vec2u,
}

fn world_from_local(body: BodyInstance) -> mat3x3f {
    let forward = body.forward_and_height.xyz;
    return mat3x3f(forward, cross(body.up_and_band.xyz, forward), body.up_and_band.xyz);
}

fn body_position(body: BodyInstance, local: vec3f) -> vec3f {
    return globals.focus + body.feet_and_radius.xyz + world_from_local(body) * local;
}

// A toon's line is the back of a copy that is swollen along `outward`. An outline is many copies, shifted on the screen.
fn body_to_clip(body: BodyInstance, position: vec3f, outward: vec3f) -> vec4f {
    let distance_cm = max(length(position), 1e-3);
    let shift = body.shift_and_line.xy;
    let line_cm = min(body.shift_and_line.z * globals.span_of_pixel * distance_cm, WIDEST_LINE * body.forward_and_height.w);
    // Moving along the eye's ray changes the depth and leaves the silhouette where it is.
    let setback_cm = select(3.0 * line_cm, OUTLINE_SETBACK_RADII * body.feet_and_radius.w, any(shift != vec2f(0.0)));
    let clip = to_clip((position + outward * line_cm) * (1.0 + setback_cm / distance_cm));
    let size_px = globals.picture_size_px;
    return clip + vec4f(shift * vec2f(size_px.y / size_px.x, 1.0) * clip.w, 0.0, 0.0);
}

fn toon_of(shade_and_steps: vec4f, softness: f32, rim: f32) -> Toon {
    return Toon(shade_and_steps.rgb, shade_and_steps.w, softness, rim);
}

fn highlight_glow(color: vec3f, position: vec3f, normal: vec3f) -> vec3f {
    let slant = 1.0 - saturate(dot(normal, normalize(-position)));
    return color * (HIGHLIGHT_STRENGTH * slant * slant);
}

// The band starts below the feet and ends above the head, so that it enters and leaves smoothly.
fn light_band_glow(share_of_height: f32, risen: f32) -> vec3f {
    let from_band = (share_of_height - mix(-0.3, 1.3, risen)) / 0.14;
    return LIGHT_BAND_GLOW * exp(-from_band * from_band);
}
