// Characters and torches: capsules with a painted face and belt.
//
// A local position is in cm from the feet: x forward, y right and z up.

// The materials. The first five are the variants of `Material`, in its order.
const ALLY = 0u;
const ENEMY = 1u;
const FLAME = 2u;
const PLAIN = 3u;
const GLOWING = 4u;
const OUTLINE = 5u;
const MATTE = 6u;

// The share of its width that a flame has lost at its tip.
const FLAME_TAPER = 0.85;

const FLAME_EDGE_COLOR = vec3f(1.0, 0.25, 0.02);
const FLAME_CORE_COLOR = vec3f(1.0, 0.85, 0.4);
const BELT_COLOR = vec3f(0.045, 0.026, 0.016);
const BUCKLE_COLOR = vec3f(0.75, 0.55, 0.18);
const VISOR_COLOR = vec3f(0.008, 0.01, 0.016);
const ALLY_EYE_GLOW = vec3f(1.6, 2.0, 2.4);
const ENEMY_EYE_GLOW = vec3f(3.0, 0.25, 0.08);
// A soft light from the camera keeps faces readable whichever way the party turns.
const CAMERA_LIGHT = vec3f(0.46, 0.38, 0.28);
const GLOSS_EXPONENT = 40.0;
const GLOSS_STRENGTH = 0.12;

struct CapsuleVertex {
    // This is also its position on the unit sphere.
    @location(0) normal: vec3f,
    // 1 or 0.
    @location(1) is_upper_half: f32,
}

struct CharacterInstance {
    @location(2) feet_from_focus: vec3f,
    @location(3) forward: vec3f,
    @location(4) up: vec3f,
    @location(5) radius_cm: f32,
    @location(6) height_cm: f32,
    @location(7) material: u32,
    @location(8) color: vec3f,
    // A glow around the silhouette. Black for none.
    @location(9) rim_color: vec3f,
    // How far a band of light has risen up the body, from 0 to 1. It is -1 for none.
    @location(10) light_band: f32,
    // Where an outline's copy moves on the screen, in shares of half the picture's height.
    @location(11) outline_shift: vec2f,
}

struct Varyings {
    @builtin(position) clip: vec4f,
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    @location(2) local: vec3f,
    @location(3) @interpolate(flat, either) radius_cm: f32,
    @location(4) @interpolate(flat, either) height_cm: f32,
    @location(5) @interpolate(flat, either) material: u32,
    @location(6) @interpolate(flat, either) color: vec3f,
    @location(7) @interpolate(flat, either) rim_color: vec3f,
    @location(8) @interpolate(flat, either) light_band: f32,
}

fn place_vertex(local: vec3f, local_normal: vec3f, instance: CharacterInstance) -> Varyings {
    let world_from_local = mat3x3f(instance.forward, cross(instance.up, instance.forward), instance.up);
    let position = globals.focus + instance.feet_from_focus + world_from_local * local;
    return Varyings(
        select(to_clip(position), outline_to_clip(position, instance.radius_cm, instance.outline_shift), instance.material == OUTLINE),
        position,
        world_from_local * local_normal,
        local,
        instance.radius_cm,
        instance.height_cm,
        instance.material,
        instance.color,
        instance.rim_color,
        instance.light_band,
    );
}

@vertex
fn vertex(sphere: CapsuleVertex, instance: CharacterInstance) -> Varyings {
    let radius = instance.radius_cm;
    let centre_z = mix(radius, instance.height_cm - radius, sphere.is_upper_half);
    var local = sphere.normal * radius + vec3f(0.0, 0.0, centre_z);
    if instance.material == FLAME {
        local = vec3f(local.xy * (1.0 - FLAME_TAPER * local.z / instance.height_cm), local.z);
    }
    return place_vertex(local, sphere.normal, instance);
}

// 1 where a signed distance is negative and 0 where it is positive, with an edge one pixel wide.
fn coverage(signed_distance: f32) -> f32 {
    return saturate(0.5 - signed_distance / (fwidth(signed_distance) + 1e-5));
}

// How much of a pixel each thing that is painted on a capsule covers.
struct Costume {
    visor: f32,
    eyes: f32,
    belt: f32,
    buckle: f32,
    is_below_belt: bool,
}

fn costume_at(in: Varyings) -> Costume {
    let radius = in.radius_cm;
    let is_front = step(0.0, in.local.x);

    // This is in radii from the middle of the face, with its left mirrored onto its right.
    let on_face = vec2f(abs(in.local.y), in.local.z - (in.height_cm - radius * 0.92)) / radius;
    let visor = is_front * coverage(length(vec2f(max(on_face.x - 0.36, 0.0), on_face.y)) - 0.25);
    let from_eye_x = on_face.x - 0.28;
    let scowl = select(0.0, from_eye_x * 0.5, in.material == ENEMY);
    let eyes = is_front * coverage(length(vec2f(from_eye_x, on_face.y - scowl)) - 0.095);

    let above_belt_cm = in.local.z - in.height_cm * 0.4;
    let belt = coverage(abs(above_belt_cm) - radius * 0.09);
    let buckle = is_front * coverage(max(abs(above_belt_cm), abs(in.local.y) * 0.8) - radius * 0.13);
    return Costume(visor, eyes, belt, buckle, above_belt_cm < 0.0);
}

fn reflected_light(in: Varyings, albedo: vec3f, normal: vec3f) -> vec3f {
    let to_eye = normalize(-in.position);
    let facing = saturate(dot(normal, to_eye));
    let halfway = normalize(to_eye + globals.to_key_light);
    let gloss = pow(saturate(dot(normal, halfway)), GLOSS_EXPONENT) * GLOSS_STRENGTH;
    let camera_light = CAMERA_LIGHT * facing;
    return (albedo + gloss) * incoming_light(in.position, normal, normal) + albedo * camera_light
        + rim_glow(globals.sky_light * 0.4 + in.rim_color * RIM_STRENGTH, facing);
}

@fragment
fn fragment(in: Varyings) -> @location(0) vec4f {
    // This takes screen derivatives, which must come before any branch.
    let costume = costume_at(in);

    if in.material == OUTLINE || in.material == MATTE {
        return vec4f(in.color, 1.0);
    }
    let normal = normalize(in.normal);
    if in.material == FLAME {
        let core = pow(saturate(dot(normal, normalize(-in.position))), 2.0);
        return vec4f(mix(FLAME_EDGE_COLOR, FLAME_CORE_COLOR, core), 1.0);
    }

    var albedo = in.color;
    var glow = select(vec3f(0.0), in.color * 1.5, in.material == GLOWING);
    let wears_costume = in.material <= ENEMY;
    if wears_costume {
        albedo *= select(1.0, 0.5, costume.is_below_belt);
        albedo = mix(albedo, BELT_COLOR, costume.belt);
        albedo = mix(albedo, BUCKLE_COLOR, select(0.0, costume.buckle, in.material == ALLY));
        albedo = mix(albedo, VISOR_COLOR, costume.visor);
        glow = costume.eyes * select(ALLY_EYE_GLOW, ENEMY_EYE_GLOW, in.material == ENEMY);
    }
    glow += light_band_glow(in.local.z / in.height_cm, in.light_band);
    return to_pixel(reflected_light(in, albedo, normal) + glow, in.position);
}
