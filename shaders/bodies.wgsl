// The ways in which a character is singled out, whether it is a capsule or a model.

const CLIPPED_AWAY = vec4f(0.0, 0.0, -1.0, 1.0);
// How far an outline stands behind its character.
const OUTLINE_SETBACK_RADII = 0.8;
const RIM_STRENGTH = 3.0;
const LIGHT_BAND_GLOW = vec3f(2.4, 1.5, 1.3);

// `shift` is where this copy moves on the screen, in shares of half the picture's height.
fn outline_to_clip(position: vec3f, radius_cm: f32, shift: vec2f) -> vec4f {
    // Moving along the eye's ray changes the depth and leaves the silhouette where it is.
    let clip = to_clip(position * (1.0 + OUTLINE_SETBACK_RADII * radius_cm / length(position)));
    let size_px = globals.picture_size_px;
    let in_clip = shift * vec2f(size_px.y / max(size_px.x, 1.0), 1.0);
    let is_shadow_map = size_px.x == 0.0;
    return select(clip + vec4f(in_clip * clip.w, 0.0, 0.0), CLIPPED_AWAY, is_shadow_map);
}

// `facing` is the cosine between the normal and the way to the eye.
fn rim_glow(color: vec3f, facing: f32) -> vec3f {
    return color * (1.0 - facing) * (1.0 - facing);
}

// The band starts below the feet and ends above the head, so that it enters and leaves smoothly.
fn light_band_glow(share_of_height: f32, risen: f32) -> vec3f {
    let from_band = (share_of_height - mix(-0.3, 1.3, risen)) / 0.14;
    return LIGHT_BAND_GLOW * exp(-from_band * from_band);
}
