// Levels and characters as they were authored. `rig.rs` poses a vertex in the same way for the rules.

// A pipeline that never discards keeps its early depth test.
override cuts_out = false;

// The tables below are wrapped into rows of this length.
const TABLE_WIDTH = 2048u;
const TEXELS_PER_JOINT = 3u;
// A soft light from the camera keeps faces readable whichever way the party turns.
const CAMERA_LIGHT = vec3f(0.34, 0.31, 0.27);
const UNPAINTED_LEVEL = vec3f(0.4);

// How an instance is shaded.
const LIT = 0u;
const OUTLINE = 1u;
const MATTE = 2u;

struct MaterialUniforms {
    base_color: vec4f,
    emission: vec3f,
    alpha_cutoff: f32,
    // Each is 1 or 0.
    is_unlit: f32,
    takes_outfit: f32,
}

@group(2) @binding(0) var<uniform> material: MaterialUniforms;
@group(2) @binding(1) var base_texture: texture_2d<f32>;
@group(2) @binding(2) var base_sampler: sampler;
@group(2) @binding(3) var emission_texture: texture_2d<f32>;
@group(2) @binding(4) var emission_sampler: sampler;

// For each character, the three rows of each joint's matrix, and then each morph target's weight.
@group(3) @binding(0) var poses: texture_2d<u32>;
// An offset, and the index of its weight.
@group(3) @binding(1) var morph_offsets: texture_2d<u32>;

struct MeshVertex {
    @location(0) position: vec3f,
    @location(1) uv: vec2f,
    // Zero if the file gives none.
    @location(2) normal: vec4f,
    @location(3) color: vec4f,
}

struct VertexRigging {
    // Eight of 16 bits each, from the strongest.
    @location(4) joints: vec4u,
    @location(5) first_weights: vec4f,
    @location(6) last_weights: vec4f,
    // The start and the end of its run.
    @location(7) morph_offsets: vec2u,
}

struct FigureInstance {
    @location(8) feet_from_focus: vec3f,
    @location(9) forward: vec3f,
    @location(10) up: vec3f,
    // The radius and the height in cm, and how far a band of light has risen.
    @location(11) sizes: vec3f,
    @location(12) color: vec3f,
    @location(13) rim_color: vec3f,
    @location(14) outline_shift: vec2f,
    // Where its joints and its weights start among the poses, and how it is shaded.
    @location(15) starts_and_shading: vec3u,
}

struct Varyings {
    @builtin(position) clip: vec4f,
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    @location(2) uv: vec2f,
    @location(3) color: vec4f,
    @location(4) glow: vec3f,
    @location(5) @interpolate(flat, either) rim_color: vec3f,
    @location(6) @interpolate(flat, either) camera_light: f32,
    @location(7) @interpolate(flat, either) shading: u32,
}

@vertex
fn level_vertex(mesh: MeshVertex) -> Varyings {
    let position = globals.ground_origin + mesh.position;
    let tint = vec4f(mix(vec3f(1.0), UNPAINTED_LEVEL, material.takes_outfit), 1.0);
    let none = vec3f(0.0);
    return Varyings(to_clip(position), position, mesh.normal.xyz, mesh.uv, mesh.color * tint, none, none, 0.0, LIT);
}

fn table_texel(index: u32) -> vec2u {
    return vec2u(index % TABLE_WIDTH, index / TABLE_WIDTH);
}

fn pose_texel(index: u32) -> vec4f {
    return bitcast<vec4f>(textureLoad(poses, table_texel(index), 0));
}

// A row vector times this is a position in the body's own axes.
fn blended_joints(rigging: VertexRigging, first_texel: u32) -> mat3x4f {
    var blended = mat3x4f();
    for (var pull = 0u; pull < 8u; pull++) {
        let weight = select(rigging.first_weights, rigging.last_weights, pull >= 4u)[pull % 4u];
        if weight == 0.0 {
            break;
        }
        let joint = (rigging.joints[pull / 2u] >> (16u * (pull % 2u))) & 0xffffu;
        let texel = first_texel + joint * TEXELS_PER_JOINT;
        blended += mat3x4f(pose_texel(texel), pose_texel(texel + 1u), pose_texel(texel + 2u)) * weight;
    }
    return blended;
}

@vertex
fn figure_vertex(mesh: MeshVertex, rigging: VertexRigging, instance: FigureInstance) -> Varyings {
    var morphed = mesh.position;
    for (var index = rigging.morph_offsets.x; index < rigging.morph_offsets.y; index++) {
        let morph = textureLoad(morph_offsets, table_texel(index), 0);
        morphed += bitcast<vec3f>(morph.xyz) * pose_texel(instance.starts_and_shading.y + morph.w).x;
    }
    let joints = blended_joints(rigging, instance.starts_and_shading.x);
    let local = vec4f(morphed, 1.0) * joints;
    let normal = vec4f(mesh.normal.xyz, 0.0) * joints;

    let world_from_local = mat3x3f(instance.forward, cross(instance.up, instance.forward), instance.up);
    let position = globals.focus + instance.feet_from_focus + world_from_local * local;
    let shading = instance.starts_and_shading.z;
    let outline = outline_to_clip(position, instance.sizes.x, instance.outline_shift);
    let painted = mesh.color.rgb * mix(vec3f(1.0), instance.color, material.takes_outfit);
    return Varyings(
        select(to_clip(position), outline, shading == OUTLINE),
        position,
        world_from_local * normal / max(length(normal), 1e-12),
        mesh.uv,
        vec4f(select(instance.color, painted, shading == LIT), mesh.color.a),
        light_band_glow(local.z / instance.sizes.y, instance.sizes.z),
        instance.rim_color,
        1.0,
        shading,
    );
}

fn base_color(in: Varyings) -> vec4f {
    return in.color * material.base_color * textureSample(base_texture, base_sampler, in.uv);
}

@fragment
fn depth_fragment(in: Varyings) {
    if base_color(in).a < material.alpha_cutoff {
        discard;
    }
}

@fragment
fn fragment(in: Varyings) -> @location(0) vec4f {
    // These three take screen derivatives, which must come before any branch.
    let base = base_color(in);
    let emission = material.emission * textureSample(emission_texture, emission_sampler, in.uv).rgb;
    let true_normal = face_normal(in.position);
    if cuts_out && base.a < material.alpha_cutoff {
        discard;
    }
    if in.shading != LIT {
        return vec4f(in.color.rgb, 1.0);
    }

    // The back of a face is lit as if it were the front.
    let along = dot(in.normal, true_normal);
    let normal = normalize(select(in.normal * sign(along), true_normal, abs(along) < 1e-3));
    let facing = saturate(dot(normal, normalize(-in.position)));
    let light = incoming_light(in.position, normal, true_normal) + CAMERA_LIGHT * facing * in.camera_light;
    let glow = emission + in.glow + rim_glow(in.rim_color * RIM_STRENGTH, facing);
    // An unlit colour is given the light that comes out of the tone curve as that colour.
    let unlit = -log(1.0 - min(base.rgb, vec3f(0.998))) / EXPOSURE;
    return to_pixel(mix(base.rgb * light, unlit, material.is_unlit) + glow, in.position);
}
