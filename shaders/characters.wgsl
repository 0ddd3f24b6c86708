// Characters and torches: capsules with a painted face and belt.

// The variants of `Material`, in its order.
const ALLY = 0u;
const ENEMY = 1u;
const FLAME = 2u;
const PLAIN = 3u;
const GLOWING = 4u;
const RISER = 5u;

const RISER_BEVEL_CM = 3.0;

// The share of its width that a flame has lost at its tip.
const FLAME_TAPER = 0.85;

const FLAME_EDGE_COLOR = vec3f(2.5, 0.4, 0.02);
const FLAME_CORE_COLOR = vec3f(9.0, 4.0, 0.7);
const BELT_COLOR = vec3f(0.045, 0.026, 0.016);
const BUCKLE_COLOR = vec3f(0.75, 0.55, 0.18);
const VISOR_COLOR = vec3f(0.008, 0.01, 0.016);
const ALLY_EYE_GLOW = vec3f(1.6, 2.0, 2.4);
const ENEMY_EYE_GLOW = vec3f(3.0, 0.25, 0.08);
const CLOTH_ROUGHNESS = 0.5;
const POLISHED_ROUGHNESS = 0.25;

struct CapsuleVertex {
    // This is also its position on the unit sphere.
    @location(0) normal: vec3f,
    // 1 or 0.
    @location(1) is_upper_half: f32,
}

struct Varyings {
    @builtin(position) clip: vec4f,
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    @location(2) local: vec3f,
    // The radius and the height in cm, and how far the band of light has risen.
    @location(3) @interpolate(flat, either) sizes: vec3f,
    @location(4) @interpolate(flat, either) material: u32,
    @location(5) @interpolate(flat, either) color_and_toon_rim: vec4f,
    @location(6) @interpolate(flat, either) highlight_and_toon_softness: vec4f,
    @location(7) @interpolate(flat, either) toon_shade_and_steps: vec4f,
}

@vertex
fn vertex(sphere: CapsuleVertex, body: BodyInstance) -> Varyings {
    let sizes = vec3f(body.feet_and_radius.w, body.forward_and_height.w, body.up_and_band.w);
    let centre_z = mix(sizes.x, sizes.y - sizes.x, sphere.is_upper_half);
    var local = sphere.normal * sizes.x + vec3f(0.0, 0.0, centre_z);
    if body.indices.x == FLAME {
        local = vec3f(local.xy * (1.0 - FLAME_TAPER * local.z / sizes.y), local.z);
    } else if body.indices.x == RISER {
        // The sphere only rounds the rims, and its poles are the middles of the flat ends.
        let outward = sphere.normal.xy / max(length(sphere.normal.xy), 0.01);
        let rim = vec3f(outward * (sizes.x - RISER_BEVEL_CM), mix(RISER_BEVEL_CM, sizes.y - RISER_BEVEL_CM, sphere.is_upper_half));
        local = rim + sphere.normal * RISER_BEVEL_CM;
    }
    let position = body_position(body, local);
    let normal = world_from_local(body) * sphere.normal;
    let clip = body_to_clip(body, position, normal);
    return Varyings(clip, position, normal, local, sizes, body.indices.x, body.color_and_toon_rim, body.highlight_and_toon_softness, body.toon_shade_and_steps);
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
    let radius = in.sizes.x;
    let is_front = step(0.0, in.local.x);

    // This is in radii from the middle of the face, with its left mirrored onto its right.
    let on_face = vec2f(abs(in.local.y), in.local.z - (in.sizes.y - radius * 0.92)) / radius;
    let visor = is_front * coverage(length(vec2f(max(on_face.x - 0.36, 0.0), on_face.y)) - 0.25);
    let from_eye_x = on_face.x - 0.28;
    let scowl = select(0.0, from_eye_x * 0.5, in.material == ENEMY);
    let eyes = is_front * coverage(length(vec2f(from_eye_x, on_face.y - scowl)) - 0.095);

    let above_belt_cm = in.local.z - in.sizes.y * 0.4;
    let belt = coverage(abs(above_belt_cm) - radius * 0.09);
    let buckle = is_front * coverage(max(abs(above_belt_cm), abs(in.local.y) * 0.8) - radius * 0.13);
    return Costume(visor, eyes, belt, buckle, above_belt_cm < 0.0);
}

@fragment
fn flat_fragment(in: Varyings) -> @location(0) vec4f {
    return vec4f(in.color_and_toon_rim.rgb, AS_IT_IS);
}

@fragment
fn fragment(in: Varyings) -> @location(0) vec4f {
    // This takes screen derivatives, which must come before any branch.
    let costume = costume_at(in);
    let normal = normalize(in.normal);
    if in.material == FLAME {
        let core = saturate(dot(normal, normalize(-in.position)));
        return vec4f(mix(FLAME_EDGE_COLOR, FLAME_CORE_COLOR, core * core * core), AS_LIGHT);
    }

    var surface = Surface(in.position, in.clip.xy, normal, normal, in.color_and_toon_rim.rgb, vec3f(0.04), CLOTH_ROUGHNESS, 1.0, vec3f(0.0), Toon());
    surface.toon = toon_of(in.toon_shade_and_steps, in.highlight_and_toon_softness.w, in.color_and_toon_rim.w);
    surface.emission = select(vec3f(0.0), surface.diffuse * 3.0, in.material == GLOWING);
    let wears_costume = in.material <= ENEMY;
    if wears_costume {
        let buckle = select(0.0, costume.buckle, in.material == ALLY);
        surface.diffuse *= select(1.0, 0.5, costume.is_below_belt);
        surface.diffuse = mix(mix(mix(surface.diffuse, BELT_COLOR, costume.belt), BUCKLE_COLOR * 0.5, buckle), VISOR_COLOR, costume.visor);
        surface.specular = mix(surface.specular, BUCKLE_COLOR, buckle);
        surface.roughness = mix(CLOTH_ROUGHNESS, POLISHED_ROUGHNESS, max(buckle, costume.visor));
        surface.emission = costume.eyes * select(ALLY_EYE_GLOW, ENEMY_EYE_GLOW, in.material == ENEMY);
    }
    surface.emission += light_band_glow(in.local.z / in.sizes.y, in.sizes.z) + highlight_glow(in.highlight_and_toon_softness.rgb, in.position, normal);
    return vec4f(shade(surface), AS_LIGHT);
}
