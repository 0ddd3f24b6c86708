// Every live popup in one draw call, with no vertex buffer.
//
// A vertex finds its popup and glyph from its index alone. Each popup has a line of quads for its
// text, after one for its shadow if any style has shadows. Every line has as many quads as the
// longest text needs, and a shorter text collapses the rest.
//
// Lengths with no unit in their name are in digit heights, with y up.

// Whether any glyph has colours of its own. If none has, pixels are spared a second texture.
override has_painted_glyphs = false;

// The Rust constants of the same names.
const RECORDS_PER_ROW = 512u;
const TEXELS_PER_RECORD = 3u;
const GLYPHS_PER_WORD = 6u;
const BITS_PER_GLYPH = 5u;
const VERTICES_PER_QUAD = 6u;
const CURVE_SEGMENTS = 64u;
const STYLE_COUNT = 5u;
const GLYPH_COUNT = 54u;
const ICON_CODE = 29u;
const MAX_GROWTH = 2.0;

// Where a glyph is, measured from the pen on the baseline.
struct GlyphTile {
    ink_min: vec2f,
    ink_max: vec2f,
    uv_at_pen: vec2f,
    advance: f32,
}

struct StyleUniforms {
    top_color: vec3f,
    // Multiplies the popup's height.
    size: f32,
    bottom_color: vec3f,
    outline_width: f32,
    outline_color: vec3f,
    opacity: f32,
    shadow_color: vec3f,
    shadow_opacity: f32,
    shadow_offset: vec2f,
    // Extra room between glyphs, so that one's outline does not cover the next one's fill.
    tracking: f32,
    // 1 to show the colours of painted glyphs, or 0 to ignore them.
    paint_share: f32,
}

// A straight piece of the two curves that animate a popup.
struct CurveSegment {
    start_scale: f32,
    start_opacity: f32,
    end_scale: f32,
    end_opacity: f32,
}

struct PopupUniforms {
    clip_from_focus: mat4x4f,
    styles: array<StyleUniforms, STYLE_COUNT>,
    // These divide a popup's life evenly.
    curve_segments: array<CurveSegment, CURVE_SEGMENTS>,
    tiles: array<GlyphTile, GLYPH_COUNT>,

    uv_per_height: vec2f,
    // A texel of the field times the scale, plus the bias, is the distance outside the glyph.
    distance_scale: f32,
    distance_bias: f32,

    // A popup's slot in the ring is its serial number, masked.
    first_serial: u32,
    slot_mask: u32,
    quads_per_line: u32,
    // 2 if each popup's shadow is drawn before it, and otherwise 1.
    lines_per_popup: u32,

    now_ticks: u32,
    lifetime_ticks: f32,
    // How far each of these moves a popup over its whole life.
    rise_cm: f32,
    fall_cm: f32,
    scatter_cm: f32,

    near_plane_cm: f32,
    clip_per_px: vec2f,
    focal_length_px: f32,
    // The pixels in a unit of a popup's height. Zero if that is in cm and shrinks with distance.
    fixed_px_per_unit: f32,
    min_height_px: f32,
    max_height_px: f32,

    // The most that style and value can enlarge a popup, which a stack leaves room for.
    stack_max_size: f32,
    // From one line of a stack to the next. Zero if popups are not stacked.
    stack_line_spacing: f32,
}

@group(0) @binding(0) var<uniform> uniforms: PopupUniforms;
@group(0) @binding(1) var ring: texture_2d<u32>;
@group(0) @binding(2) var distances: texture_2d<f32>;
@group(0) @binding(3) var paints: texture_2d<f32>;
@group(0) @binding(4) var atlas_sampler: sampler;

// `PopupRecord` in `record.rs` explains the fields.
struct PopupRecord {
    origin_from_focus: vec3f,
    birth_ticks: u32,
    height: f32,
    lift_cm: f32,
    drift: f32,
    growth: f32,
    glyph_count: u32,
    style: u32,
    stack_line: u32,
    first_code: u32,
    glyph_codes: vec4u,
}

// The fragment shader runs for millions of pixels, so all that can be is worked out per vertex.
struct Varyings {
    @builtin(position) clip: vec4f,
    @location(0) uv: vec2f,
    @location(1) fill_color: vec3f,
    // The outline's colour, and the whole glyph's opacity.
    @location(2) @interpolate(flat, either) outline_color_and_opacity: vec4f,
    // A texel of the field times x, plus y, is the fill's coverage, and plus z the outline's. The
    // style's `paint_share` is in w. They share a location, since each one costs every triangle.
    @location(3) @interpolate(flat, either) coverage_terms: vec4f,
}

fn load_record(serial: u32) -> PopupRecord {
    let slot = serial & uniforms.slot_mask;
    let texel = vec2u(slot % RECORDS_PER_ROW * TEXELS_PER_RECORD, slot / RECORDS_PER_ROW);
    let first = textureLoad(ring, texel, 0);
    let second = textureLoad(ring, texel + vec2u(1u, 0u), 0);
    let shares = unpack2x16snorm(second.z);

    var record: PopupRecord;
    record.origin_from_focus = bitcast<vec3f>(first.xyz);
    record.birth_ticks = first.w;
    record.height = bitcast<f32>(second.x);
    record.lift_cm = bitcast<f32>(second.y);
    record.drift = shares.x;
    record.growth = shares.y * MAX_GROWTH;
    record.glyph_count = second.w & 0xffu;
    record.style = (second.w >> 8u) & 0xffu;
    record.stack_line = (second.w >> 16u) & 0xffu;
    record.first_code = second.w >> 24u;
    record.glyph_codes = textureLoad(ring, texel + vec2u(2u, 0u), 0);
    return record;
}

fn glyph_code(popup: PopupRecord, column: u32) -> u32 {
    let shift = column % GLYPHS_PER_WORD * BITS_PER_GLYPH;
    return popup.first_code + ((popup.glyph_codes[column / GLYPHS_PER_WORD] >> shift) & ((1u << BITS_PER_GLYPH) - 1u));
}

// Where the pen is for a glyph, from the middle of its text. Each glyph before it moves it right
// by half an advance, and each of the rest moves it left by half.
fn pen_x(popup: PopupRecord, column: u32, tracking: f32) -> f32 {
    var x = tracking * 0.5;
    for (var other = 0u; other < popup.glyph_count; other++) {
        let advance = uniforms.tiles[glyph_code(popup, other)].advance + tracking;
        x += advance * select(-0.5, 0.5, other < column);
    }
    return x;
}

fn limit_height(height_px: f32) -> f32 {
    return clamp(height_px, uniforms.min_height_px, uniforms.max_height_px);
}

// Whether a vertex of a quad's two triangles is on its right, and whether it is on its top.
fn is_max_corner(vertex_in_quad: u32) -> vec2<bool> {
    // Each axis has one bit for each of the six vertices.
    return ((vec2u(0x1au, 0x34u) >> vec2u(vertex_in_quad)) & vec2u(1u)) != vec2u(0u);
}

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> Varyings {
    // Find the popup, and the glyph within it.
    let quad = index / VERTICES_PER_QUAD;
    let line = quad / uniforms.quads_per_line;
    let column = quad - line * uniforms.quads_per_line;
    let is_shadow = line % uniforms.lines_per_popup + 1u < uniforms.lines_per_popup;
    let popup = load_record(uniforms.first_serial + line / uniforms.lines_per_popup);
    let style = uniforms.styles[popup.style];

    // Animate it. The subtraction wraps, so only the low bits of the two times are needed.
    let life = f32(uniforms.now_ticks - popup.birth_ticks) / uniforms.lifetime_ticks;
    let climb_cm = popup.lift_cm + (uniforms.rise_cm - uniforms.fall_cm * life) * life;
    let centre = uniforms.clip_from_focus * vec4f(popup.origin_from_focus + vec3f(0.0, 0.0, climb_cm), 1.0);
    let along_curves = min(life, 0.99999) * f32(CURVE_SEGMENTS);
    let segment = uniforms.curve_segments[u32(along_curves)];
    let scale = mix(segment.start_scale, segment.end_scale, fract(along_curves));
    let fade = mix(segment.start_opacity, segment.end_opacity, fract(along_curves));
    let opacity = fade * select(style.opacity, style.shadow_opacity, is_shadow);

    // Collapse the quad to a point if there is nothing to show.
    var out: Varyings;
    if column >= popup.glyph_count || life >= 1.0 || centre.w < uniforms.near_plane_cm || min(opacity, scale) <= 0.0 {
        out.clip = vec4f(0.0, 0.0, 0.0, 1.0);
        return out;
    }

    // Size the text.
    let px_per_cm = uniforms.focal_length_px / centre.w;
    let px_per_unit = select(uniforms.fixed_px_per_unit, px_per_cm, uniforms.fixed_px_per_unit == 0.0);
    let base_height_px = popup.height * px_per_unit;
    let height_px = limit_height(base_height_px * style.size * popup.growth) * scale;

    // Place the corner. The quad has room for the outline and its soft edge, as far as the field goes.
    let code = glyph_code(popup, column);
    let tile = uniforms.tiles[code];
    let margin = min(style.outline_width + 0.5 / height_px, uniforms.distance_bias);
    let corner = select(tile.ink_min - margin, tile.ink_max + margin, is_max_corner(index - quad * VERTICES_PER_QUAD));
    let pen = vec2f(pen_x(popup, column, style.tracking), -0.5);
    let drift_px = popup.drift * uniforms.scatter_cm * life * px_per_cm;
    let stack_px = f32(popup.stack_line) * limit_height(base_height_px * uniforms.stack_max_size) * uniforms.stack_line_spacing;
    let from_centre = corner + pen + select(vec2f(0.0), style.shadow_offset, is_shadow);
    let offset_px = from_centre * height_px + vec2f(drift_px, stack_px);
    // The popup comes forward by about its target's radius, so that the target does not hide it.
    let depth = uniforms.near_plane_cm / max(centre.w - popup.lift_cm, uniforms.near_plane_cm);
    out.clip = vec4f(centre.xy / centre.w + offset_px * uniforms.clip_per_px, depth, 1.0);
    out.uv = tile.uv_at_pen + corner * uniforms.uv_per_height;

    // Colour it. The fill tints painted digits, but leaves the icon as it was painted.
    let is_untinted = code == ICON_CODE && style.paint_share > 0.0;
    let fill_color = select(mix(style.bottom_color, style.top_color, corner.y), vec3f(1.0), is_untinted);
    out.fill_color = select(fill_color, style.shadow_color, is_shadow);
    out.outline_color_and_opacity = vec4f(select(style.outline_color, style.shadow_color, is_shadow), opacity);
    // Coverage is a half, plus the distance inside the edge in pixels.
    let px_per_texel_value = -uniforms.distance_scale * height_px;
    let fill_bias = -uniforms.distance_bias * height_px + 0.5;
    let outline_bias = fill_bias + style.outline_width * height_px;
    out.coverage_terms = vec4f(px_per_texel_value, fill_bias, outline_bias, select(style.paint_share, 0.0, is_shadow));
    return out;
}

@fragment
fn fragment(in: Varyings) -> @location(0) vec4f {
    let outline_color = in.outline_color_and_opacity.rgb;
    let opacity = in.outline_color_and_opacity.a;
    let field_px = textureSampleLevel(distances, atlas_sampler, in.uv, 0.0).r * in.coverage_terms.x;
    let fill_alpha = saturate(field_px + in.coverage_terms.y) * opacity;
    // The outline's coverage includes the fill's.
    let alpha = saturate(field_px + in.coverage_terms.z) * opacity;

    var fill_color = in.fill_color;
    if has_painted_glyphs {
        let paint = textureSampleLevel(paints, atlas_sampler, in.uv, 0.0).rgb;
        fill_color *= mix(vec3f(1.0), paint, in.coverage_terms.w);
    }
    return vec4f(fill_color * fill_alpha + outline_color * (alpha - fill_alpha), alpha);
}
