// What everything in the scenery shares. Unless its name says otherwise, a position is in cm from
// the eye, in Unreal's axes, and a colour is in linear light.

struct LampUniforms {
    position: vec3f,
    inverse_reach_squared: f32,
    color: vec3f,
    radius_squared: f32,
    // The way to the lamp, with a 1 after it, times this is how much of its light the cone lets out.
    cone: vec4f,
}

struct Globals {
    clip_from_eye: mat4x4f,
    // From a spot of the picture, with 1 for z, to the way that it is seen in.
    way_from_spot: mat4x4f,
    // Into the clip space of the wide shadow map.
    shadow_from_focus: mat4x4f,
    picture_size_px: vec2f,
    near_plane_cm: f32,
    // What a pixel of a 1080p picture spans, for each cm of depth.
    span_of_pixel: f32,
    // The point of interest, which instances are placed from.
    focus: vec3f,

    // Unit vectors.
    to_key_light: vec3f,
    to_rim_light: vec3f,
    key_light: vec3f,
    // These two light only characters. The fill comes from the camera.
    fill_light: vec3f,
    rim_light: vec3f,
    lamps: array<LampUniforms, 32>,
    shadow_side_texels: f32,
    shadow_texel_cm: f32,
    // How many times narrower the near shadow map is.
    near_shadow_zoom: f32,

    // For red, green and blue, the sky's light on a surface as a quadratic form in its normal.
    irradiance: array<mat4x4f, 3>,
        // The part of those that is linear.
    coarse_irradiance: mat4x4f,
    // It multiplies the sky's picture, which is turned by a share of the full circle.
    ambient: vec3f,
    sky_turn: f32,
    // The mipmap that a mirror shows.
    sky_mirror_level: f32,
    // How bright the sky is where it is seen, against the light that it gives.
    sky_shown: f32,
    fog_color: vec3f,
    fog_start_cm: f32,
    // The inverse of the stretch of fog that lets 1/e of the light through.
    fog_per_cm: f32,

    ground_origin: vec3f,
    // The rise in z for each unit of x and of y.
    ground_slope: vec2f,
    // The eye's place within one repeat of the stone pattern, which is small enough for f32.
    eye_in_pattern: vec3f,
    pit_centre: vec3f,
    // Zero if there is no pit.
    pit_radius_cm: f32,
}

@group(0) @binding(0) var<uniform> globals: Globals;

// The alpha of the lit picture says whether a colour is light, which goes through the tone curve, or is shown as it is.
const AS_LIGHT = 1.0;
const AS_IT_IS = 0.0;

fn to_clip(position: vec3f) -> vec4f {
    return globals.clip_from_eye * vec4f(position, 1.0);
}
