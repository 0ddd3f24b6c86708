// What everything in the scenery shares. Unless its name says otherwise, a position is in cm from
// the eye, in Unreal's axes, and a colour is in linear light.

struct Globals {
    clip_from_eye: mat4x4f,
    // Into the shadow map's clip space.
    shadow_from_focus: mat4x4f,
    // Zero while the shadow map is drawn.
    picture_size_px: vec2f,
    near_plane_cm: f32,
    // The point of interest, which instances are placed from.
    focus: vec3f,

    // A unit vector.
    to_key_light: vec3f,
    key_light: vec3f,
    // The ambient light from above, and from below.
    sky_light: vec3f,
    bounce_light: vec3f,
    shadow_side_texels: f32,
    // Four in each, with their x, y and z as the columns. One that is not there is out of reach.
    torches: array<mat4x4f, 2>,
    fog_color: vec3f,
    fog_start_cm: f32,
    // The inverse of the stretch of fog that lets 1/e of the light through.
    fog_per_cm: f32,
    // 1 keeps colours as they are, and 0 turns them grey.
    saturation: f32,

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

fn to_clip(position: vec3f) -> vec4f {
    return globals.clip_from_eye * vec4f(position, 1.0);
}
