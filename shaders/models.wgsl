// Levels and characters as they were authored. `rig.rs` poses a vertex in the same way for the rules.

// The variants of `KeptPixels`, in its order. A pipeline that never discards keeps its early depth test.
override kept_pixels = 0;
const WHOLE = 0;
const SEEN = 1;
const SOLID = 2;
const SEE_THROUGH = 3;

override is_unlit = false;

// The Rust constant of the same name.
const SOLID_ALPHA = 0.98;
// The tables below are wrapped into rows of this length.
const TABLE_WIDTH = 2048u;
const TEXELS_PER_JOINT = 3u;
const UNPAINTED_LEVEL = vec3f(0.4);

// For each character, the three rows of each joint's matrix, and then each morph target's weight.
@group(3) @binding(0) var poses: texture_2d<u32>;
// A joint, and its weight.
@group(3) @binding(1) var further_pulls: texture_2d<u32>;
// An offset, and the index of its weight.
@group(3) @binding(2) var morph_offsets: texture_2d<u32>;

struct MeshVertex {
    @location(0) position: vec3f,
    @location(1) uvs: vec4f,
    // Zero if the file gives none.
    @location(2) normal: vec4f,
    @location(3) color: vec4f,
}

struct VertexRigging {
    // From the strongest.
    @location(4) joints: vec4u,
    @location(5) weights: vec4f,
    // The start and the end of its run of further pulls, and of morph offsets.
    @location(6) runs: vec4u,
    // It is the same for all vertices in one place, so a toon's line does not split at a hard edge.
    @location(7) outward: vec4f,
}

struct Varyings {
    @builtin(position) clip: vec4f,
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    @location(2) uvs: vec4f,
    @location(3) color: vec4f,
        @location(4) glow: vec3f,
    @location(5) @interpolate(flat, either) color_and_toon_rim: vec4f,
    @location(6) @interpolate(flat, either) highlight_and_toon_softness: vec4f,
    @location(7) @interpolate(flat, either) toon_shade_and_steps: vec4f,
}

struct LevelVaryings {
    @builtin(position) clip: vec4f,
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    @location(2) uvs: vec4f,
    @location(3) color: vec4f,
}

@vertex
fn level_vertex(mesh: MeshVertex) -> LevelVaryings {
    let position = globals.ground_origin + mesh.position;
    let tint = vec4f(mix(vec3f(1.0), UNPAINTED_LEVEL, material.takes_outfit), 1.0);
    return LevelVaryings(to_clip(position), position, mesh.normal.xyz, mesh.uvs, mesh.color * tint);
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
    let count = u32(dot(sign(rigging.weights), vec4f(1.0))) + rigging.runs.y - rigging.runs.x;
    for (var index = 0u; index < count; index++) {
        var pull = vec2u(rigging.joints[index % 4u], bitcast<u32>(rigging.weights[index % 4u]));
        if index >= 4u {
            pull = textureLoad(further_pulls, table_texel(rigging.runs.x + index - 4u), 0).xy;
        }
        let texel = first_texel + pull.x * TEXELS_PER_JOINT;
        blended += mat3x4f(pose_texel(texel), pose_texel(texel + 1u), pose_texel(texel + 2u)) * bitcast<f32>(pull.y);
    }
    return blended;
}

@vertex
fn figure_vertex(mesh: MeshVertex, rigging: VertexRigging, body: BodyInstance) -> Varyings {
    var morphed = mesh.position;
    for (var index = rigging.runs.z; index < rigging.runs.w; index++) {
        let morph = textureLoad(morph_offsets, table_texel(index), 0);
        morphed += bitcast<vec3f>(morph.xyz) * pose_texel(body.indices.y + morph.w).x;
    }
    let joints = blended_joints(rigging, body.indices.x);
    let local = vec4f(morphed, 1.0) * joints;
    let normal = vec4f(mesh.normal.xyz, 0.0) * joints;
    let outward = vec4f(rigging.outward.xyz, 0.0) * joints;
    let position = body_position(body, local);
    return Varyings(
        body_to_clip(body, position, world_from_local(body) * outward / max(length(outward), 1e-12)),
        position,
        world_from_local(body) * normal / max(length(normal), 1e-12),
        mesh.uvs,
        mesh.color * vec4f(mix(vec3f(1.0), body.color_and_toon_rim.rgb, material.takes_outfit), 1.0),
        light_band_glow(local.z / body.forward_and_height.w, body.up_and_band.w),
        body.color_and_toon_rim,
        body.highlight_and_toon_softness,
        body.toon_shade_and_steps,
    );
}

fn is_left_out(alpha: f32) -> bool {
    return (kept_pixels == SEEN && alpha < material.least_seen) || (kept_pixels == SOLID && alpha < SOLID_ALPHA) || (kept_pixels == SEE_THROUGH && alpha >= SOLID_ALPHA);
}

@fragment
fn depth_fragment(in: LevelVaryings) {
    if is_left_out(base_color(in.uvs, in.color).a) {
        discard;
    }
}

@fragment
fn flat_fragment(in: Varyings) -> @location(0) vec4f {
    if is_left_out(base_color(in.uvs, in.color).a) {
        discard;
    }
    return vec4f(in.color_and_toon_rim.rgb, AS_IT_IS);
}

fn bare_surface(position: vec3f, pixel: vec2f, given_normal: vec3f) -> Surface {
    // The back of a face is lit as if it were the front.
    let face = face_normal(position);
    let along = dot(given_normal, face);
    let normal = normalize(select(given_normal * sign(along), face, abs(along) < 1e-3));
    return Surface(position, pixel, normal, normal, vec3f(0.0), vec3f(0.0), 1.0, 1.0, vec3f(0.0), Toon());
}

// The colour is premultiplied.
fn model_color(bare: Surface, uvs: vec4f, vertex_color: vec4f) -> vec4f {
    // These take screen derivatives, which must come before any pixel is discarded.
    let base = base_color(uvs, vertex_color);
    let surface = dressed(bare, uvs, base.rgb);
    if is_left_out(base.a) {
        discard;
    }
    let alpha = select(1.0, base.a, kept_pixels == SEE_THROUGH);
    if is_unlit {
        return vec4f((base.rgb + bare.emission) * alpha, select(AS_IT_IS, alpha, kept_pixels == SEE_THROUGH));
    }
    return vec4f(shade(surface), AS_LIGHT) * alpha;
}

@fragment
fn level_fragment(in: LevelVaryings) -> @location(0) vec4f {
    return model_color(bare_surface(in.position, in.clip.xy, in.normal), in.uvs, in.color);
}

@fragment
fn figure_fragment(in: Varyings) -> @location(0) vec4f {
    var surface = bare_surface(in.position, in.clip.xy, in.normal);
    surface.toon = toon_of(in.toon_shade_and_steps, in.highlight_and_toon_softness.w, in.color_and_toon_rim.w);
    surface.emission = in.glow + highlight_glow(in.highlight_and_toon_softness.rgb, in.position, surface.normal);
    return model_color(surface, in.uvs, in.color);
}
