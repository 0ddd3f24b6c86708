// Every live popup in one draw call, with no vertex buffer. A popup's depth is its place in the drawing order.
//
// A vertex finds its popup and glyph from its index alone. The runtime's `popups.wgsl` places and shades it.

// The runtime's `tables.wgsl` explains all but the last.
override has_painted_glyphs = false;
override has_effects = false;
override has_parts = false;
override has_glyph_motion = false;
override has_ramps = false;
override has_lanes = false;
override is_hidden_by_scenery = false;

// The Rust constant of the same name.
const VERTICES_PER_QUAD = 4u;

const COLLAPSED = vec4f(0.0, 0.0, 0.0, 1.0);

alias Table = texture_2d<u32>;

fn load_words(table: Table, texel: vec2u) -> vec4u {
    return textureLoad(table, texel, 0);
}

// `quads.rs` explains the batches.
struct QuadBatches {
    quad_count: u32,
    batch_count: u32,
    quads_per_batch: u32,
    padding: u32,
}

struct PopupUniforms {
    frame: PopupFrame,
    batches: QuadBatches,
    cover_batches: QuadBatches,

    // From one popup's order to the next one's.
    order_step: f32,
    // This many popups are drawn into the cover, from among the span of the newest.
    cover_count: u32,
    cover_span: u32,
    padding: u32,
}

@group(0) @binding(0) var<uniform> uniforms: PopupUniforms;
@group(0) @binding(1) var ring: Table;
@group(0) @binding(2) var looks: Table;
@group(0) @binding(3) var tiles: Table;
@group(0) @binding(4) var distances: texture_2d<f32>;
@group(0) @binding(5) var paints: texture_2d<f32>;
@group(0) @binding(6) var paint_sampler: sampler;
@group(0) @binding(7) var phrases: Table;
@group(1) @binding(0) var scenery_depths: texture_2d<f32>;

// After its place come the fields of `Shading`.
struct Varyings {
    @builtin(position) clip: vec4f,
    @location(0) uvs: vec4f,
    @location(1) fill_color_and_depth: vec4f,
    @location(2) @interpolate(flat, either) outline_color_and_opacity: vec4f,
    @location(3) @interpolate(flat, either) coverage_terms: vec4f,
}

struct Quad {
    // Among the lines of all the popups in the draw.
    line: u32,
    column: u32,
    layer: u32,
    vertex: u32,
}

fn find_quad(batches: QuadBatches, vertex: u32, instance: u32) -> Quad {
    let layer = instance / batches.batch_count;
    let index = (instance - layer * batches.batch_count) * batches.quads_per_batch + vertex / VERTICES_PER_QUAD;
    let line = index / uniforms.frame.quads_per_line;
    // The last batch may run past the end.
    let column = select(NO_COLUMN, index - line * uniforms.frame.quads_per_line, index < batches.quad_count);
    return Quad(line, column, uniforms.frame.first_layer + layer, vertex);
}

fn place_glyph(place_among_live: u32, line: u32, quad: Quad) -> PlacedCorner {
    let corner = QuadCorner(place_among_live, line, quad.column, quad.layer, (quad.vertex & 1u) != 0u, (quad.vertex & 2u) != 0u);
    return place_corner(uniforms.frame, ring, looks, tiles, phrases, vec2f(textureDimensions(distances)), corner);
}

// Depth is reversed, so nearer is greater.
fn is_behind_scenery(pixel: vec2f, depth: f32) -> bool {
    return is_hidden_by_scenery && depth < textureLoad(scenery_depths, vec2i(pixel), 0).r;
}

@vertex
fn vertex(@builtin(vertex_index) index: u32, @builtin(instance_index) instance: u32) -> Varyings {
    let quad = find_quad(uniforms.batches, index, instance);
    let place = quad.line / uniforms.frame.lines_per_popup;
    let line = quad.line - place * uniforms.frame.lines_per_popup;
    let glyph = place_glyph(place, line, quad);
    // An underlay comes half a step before its own text, so that covers it too.
    let lead = select(0.5 * uniforms.order_step, 0.0, line + 1u == uniforms.frame.lines_per_popup);
    var clip = vec4f(glyph.spot, draw_order(place, quad.layer) - lead, 1.0);
    if tests_tiles && is_covered(glyph.middle_px, glyph.half_size_px, clip.z) {
        clip = COLLAPSED;
    }
    let out = glyph.shading;
    return Varyings(clip, out.uvs, out.fill_color_and_depth, out.outline_color_and_opacity, out.coverage_terms);
}

@fragment
fn fragment(in: Varyings) -> @location(0) vec4f {
    let opacity = select(in.outline_color_and_opacity.a, 0.0, is_behind_scenery(in.clip.xy, in.fill_color_and_depth.w));
    let outline = vec4f(in.outline_color_and_opacity.rgb, opacity);
    return shade(looks, distances, paints, paint_sampler, Shading(in.uvs, in.fill_color_and_depth, outline, in.coverage_terms));
}
