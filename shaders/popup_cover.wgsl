// Skips what later popups cover. `cover.rs` explains the technique.

// Whether the main draw drops the glyphs that lie wholly on covered tiles.
override tests_tiles = false;

// The Rust constant of the same name.
const COVER_TILE_PX = 8;
// A larger glyph is seldom covered, and would take longer to test than to draw.
const MAX_TILES_TESTED = 256;
// What shows through this much is less than a tenth of a level, even over black.
const OPAQUE = 0.99997;

// For each tile, the bits of the least order among its pixels. The bits of such floats sort as the floats do.
@group(1) @binding(1) var tile_orders: texture_2d<u32>;
// The cover's depth, while the tiles are made from it.
@group(0) @binding(0) var pixel_orders: texture_2d<f32>;

// From 0 to 1. Of two glyphs, the one with the higher order is drawn later, and a popup's own glyphs share one.
fn draw_order(place_among_live: u32, layer: u32) -> f32 {
    return f32(layer * uniforms.frame.live_count + place_among_live + 1u) * uniforms.order_step;
}

// The box is in pixels from the picture's middle, with y up.
fn is_covered(middle_px: vec2f, half_size_px: vec2f, order: f32) -> bool {
    let from_top_left = uniforms.frame.half_size_px + middle_px * vec2f(1.0, -1.0);
    let last_pixel = 2.0 * uniforms.frame.half_size_px - 1.0;
    // Only a pixel whose middle is in the box is drawn.
    let first = vec2i(clamp(from_top_left - half_size_px + 0.49, vec2f(0.0), last_pixel)) / COVER_TILE_PX;
    let last = vec2i(clamp(from_top_left + half_size_px - 0.49, vec2f(0.0), last_pixel)) / COVER_TILE_PX;
    let size = last - first + 1;
    // OpenGL rounds a depth on its way, so a glyph could otherwise seem to cover itself.
    let later = bitcast<u32>(order + 1e-6);
    var is_hidden = size.x * size.y <= MAX_TILES_TESTED;
    var tile = first;
    while is_hidden & (tile.y <= last.y) {
        is_hidden = textureLoad(tile_orders, tile, 0).r > later;
        tile = select(vec2i(first.x, tile.y + 1), vec2i(tile.x + 1, tile.y), tile.x < last.x);
    }
    return is_hidden;
}

struct CoverVaryings {
    @builtin(position) clip: vec4f,
    @location(0) uv: vec2f,
    // A texel of the field times x, plus y, is the outline's coverage. The glyph's depth in the scenery is in z.
    @location(1) @interpolate(flat, either) terms: vec3f,
}

// It draws the newest first, so that the depth test spares it most of its own pixels too. And it draws only some of
// the popups: all of the newest, which cover the most, and ever fewer of the older.
@vertex
fn cover_vertex(@builtin(vertex_index) index: u32, @builtin(instance_index) instance: u32) -> CoverVaryings {
    let quad = find_quad(uniforms.cover_batches, index, instance);
    let share = f32(quad.line) / f32(uniforms.cover_count);
    let skipped = u32(f32(uniforms.cover_span - uniforms.cover_count) * share * share * share * share);
    let place = uniforms.frame.live_count - 1u - quad.line - skipped;
    let glyph = place_glyph(place, uniforms.frame.lines_per_popup - 1u, quad);
    let out = glyph.shading;
    let clip = select(COLLAPSED, vec4f(glyph.spot, draw_order(place, quad.layer), 1.0), out.outline_color_and_opacity.a > OPAQUE);
    return CoverVaryings(clip, out.uvs.xy, vec3f(out.coverage_terms.xz, out.fill_color_and_depth.w));
}

@fragment
fn cover_fragment(in: CoverVaryings) {
    let coverage = field_at(distances, in.uv) * in.terms.x + in.terms.y;
    if coverage < 1.0 || is_behind_scenery(in.clip.xy, in.terms.z) {
        discard;
    }
}

// One triangle that covers the target.
@vertex
fn tiles_vertex(@builtin(vertex_index) corner: u32) -> @builtin(position) vec4f {
    return vec4f(vec2f(f32(corner & 1u), f32(corner >> 1u)) * 4.0 - 1.0, 0.0, 1.0);
}

@fragment
fn tiles_fragment(@builtin(position) tile: vec4f) -> @location(0) u32 {
    let corner = vec2i(tile.xy) * COVER_TILE_PX;
    let last_pixel = vec2i(textureDimensions(pixel_orders)) - 1;
    var least = 1.0;
    for (var pixel = 0; pixel < COVER_TILE_PX * COVER_TILE_PX && least > 0.0; pixel++) {
        let place = min(corner + vec2i(pixel % COVER_TILE_PX, pixel / COVER_TILE_PX), last_pixel);
        least = min(least, textureLoad(pixel_orders, place, 0).r);
    }
    return bitcast<u32>(least);
}
