// Shared by everything in the lit pass. Positions are in cm from the eye, in Unreal's axes.

const MAX_TORCHES = 8u;

struct Globals {
    clip_from_eye: mat4x4f,
    shadow_from_focus: mat4x4f,
    focus: vec3f,
    fog_start: f32,
    ground_origin: vec3f,
    torch_count: u32,
    // The eye's place within one repeat of the stone pattern.
    pattern_origin: vec3f,
    saturation: f32,
    ground_slope: vec2f,
    size_px: vec2f,
    to_moon: vec3f,
    near_plane: f32,
    fog_color: vec3f,
    shadow_texel: f32,
    // Its centre, and its radius.
    pit: vec4f,
    torches: array<vec4f, MAX_TORCHES>,
}

@group(0) @binding(0) var<uniform> globals: Globals;

fn to_clip(position: vec3f) -> vec4f {
    return globals.clip_from_eye * vec4f(position, 1.0);
}
