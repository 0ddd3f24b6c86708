// Capsules, from one sphere mesh cut at the equator and pulled apart per instance, and models.

const ALLY = 0u;
const ENEMY = 1u;
const FLAME = 2u;
const PLAIN = 3u;
const GLOWING = 4u;
const MODEL = 5u;
const OUTLINE = 6u;
const MATTE = 7u;

const CLIPPED_AWAY = vec4f(0.0, 0.0, -1.0, 1.0);

struct Instance {
    // From the focus.
    @location(1) feet: vec3f,
    @location(2) radius_height: vec2f,
    @location(3) forward: vec3f,
    @location(4) outfit: vec3f,
    @location(5) highlight: vec3f,
    @location(6) kind: u32,
    @location(7) up: vec3f,
    // For a copy that makes an outline, in shares of half the picture's height.
    @location(8) shift: vec2f,
    // From 0 to 1, or negative for none.
    @location(9) flow: f32,
}

struct Varyings {
    @builtin(position) clip: vec4f,
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    // Forward, right and up from the feet.
    @location(2) local: vec3f,
    @location(3) @interpolate(flat, either) radius_height: vec2f,
    @location(4) @interpolate(flat, either) outfit: vec3f,
    @location(5) @interpolate(flat, either) highlight: vec3f,
    @location(6) @interpolate(flat, either) kind: u32,
    @location(7) @interpolate(flat, either) flow: f32,
}

fn turn(local: vec3f, instance: Instance) -> vec3f {
    return mat3x3f(instance.forward, cross(instance.up, instance.forward), instance.up) * local;
}

fn outline_clip(position: vec3f, instance: Instance) -> vec4f {
    let clip = to_clip(position * (1.0 + 0.8 * instance.radius_height.x / length(position)));
    let shift = instance.shift * vec2f(globals.size_px.y / max(globals.size_px.x, 1.0), 1.0);
    // The shadow map has no size in pixels, and wants no outline.
    return select(clip + vec4f(shift * clip.w, 0.0, 0.0), CLIPPED_AWAY, globals.size_px.x == 0.0);
}

fn place(local: vec3f, normal: vec3f, instance: Instance) -> Varyings {
    let position = globals.focus + instance.feet + turn(local, instance);
    return Varyings(
        select(to_clip(position), outline_clip(position, instance), instance.kind == OUTLINE),
        position,
        turn(normal, instance),
        local,
        instance.radius_height,
        instance.outfit,
        instance.highlight,
        instance.kind,
        instance.flow,
    );
}

// `sphere` is a unit normal, and 1 on the upper half or 0 on the lower.
@vertex
fn vertex(@location(0) sphere: vec4f, instance: Instance) -> Varyings {
    let radius = instance.radius_height.x;
    let centre = mix(radius, instance.radius_height.y - radius, sphere.w);
    var local = sphere.xyz * radius + vec3f(0.0, 0.0, centre);
    if instance.kind == FLAME {
        local = vec3f(local.xy * (1.0 - 0.85 * local.z / instance.radius_height.y), local.z);
    }
    return place(local, sphere.xyz, instance);
}

@vertex
fn model_vertex(@location(0) local: vec3f, instance: Instance) -> Varyings {
    return place(local, vec3f(0.0), instance);
}

// 1 where `distance` is negative, with an edge one pixel wide.
fn inside(distance: f32) -> f32 {
    return saturate(0.5 - distance / (fwidth(distance) + 1e-5));
}

fn shine(in: Varyings, albedo: vec3f, normal: vec3f) -> vec3f {
    let to_eye = normalize(-in.position);
    let facing = saturate(dot(normal, to_eye));
    let gloss = pow(saturate(dot(normal, normalize(to_eye + globals.to_moon))), 40.0) * 0.12;
    // A soft light from the camera keeps faces readable whichever way the party turns.
    let fill = vec3f(0.46, 0.38, 0.28) * facing;
    let rim = (1.0 - facing) * (1.0 - facing);
    return (albedo + gloss) * incoming_light(in.position, normal, normal) + albedo * fill
        + SKY * rim * 0.4 + in.highlight * rim * 3.0;
}

@fragment
fn fragment(in: Varyings) -> @location(0) vec4f {
    let radius = in.radius_height.x;
    let height = in.radius_height.y;
    // In radii, from the middle of the face.
    let face = vec2f(abs(in.local.y), in.local.z - (height - radius * 0.92)) / radius;
    let front = step(0.0, in.local.x);
    let visor = front * inside(length(vec2f(max(face.x - 0.36, 0.0), face.y)) - 0.25);
    let slant = select(0.0, (face.x - 0.28) * 0.5, in.kind == ENEMY);
    let eyes = front * inside(length(vec2f(face.x - 0.28, face.y - slant)) - 0.095);
    let from_belt = in.local.z - height * 0.4;
    let belt = inside(abs(from_belt) - radius * 0.09);
    let buckle = front * inside(max(abs(from_belt), abs(in.local.y) * 0.8) - radius * 0.13);
    let facet = face_normal(in.position);

    if in.kind == OUTLINE || in.kind == MATTE {
        return vec4f(in.outfit, 1.0);
    }
    let normal = normalize(select(in.normal, facet, in.kind == MODEL));
    if in.kind == FLAME {
        let core = pow(saturate(dot(normal, normalize(-in.position))), 2.0);
        return vec4f(mix(vec3f(1.0, 0.25, 0.02), vec3f(1.0, 0.85, 0.4), core), 1.0);
    }
    var albedo = in.outfit;
    var glow = select(vec3f(0.0), in.outfit * 1.5, in.kind == GLOWING);
    if in.kind <= ENEMY {
        albedo *= select(1.0, 0.5, from_belt < 0.0);
        albedo = mix(albedo, vec3f(0.045, 0.026, 0.016), belt);
        albedo = mix(albedo, vec3f(0.75, 0.55, 0.18), select(0.0, buckle, in.kind == ALLY));
        albedo = mix(albedo, vec3f(0.008, 0.01, 0.016), visor);
        glow = eyes * select(vec3f(1.6, 2.0, 2.4), vec3f(3.0, 0.25, 0.08), in.kind == ENEMY);
    }
    let from_band = (in.local.z / height - mix(-0.3, 1.3, in.flow)) / 0.14;
    glow += vec3f(2.4, 1.5, 1.3) * exp(-from_band * from_band);
    return finish(shine(in, albedo, normal) + glow, in.position);
}
