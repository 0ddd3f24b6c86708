// Places and shades popups, for Curtain Call's window and for a game alike. It has only plain functions.
//
// Each popup has a line of quads for its text, after one for its shadow and one for its glow if any
// look has those. Every line has as many quads as the longest text needs, and a shorter text collapses
// the rest. Each layer is drawn in turn, and collapses the popups of every other. So a priority needs no sorting.
//
// The file that is joined to this one, such as `material.wgsl`, gives it four things:
//
// - `Table`, the type of a table's texture, and `load_words`, which reads one texel of four words from it.
// - `has_painted_glyphs`. If no glyph has colours of its own, pixels are spared a second texture.
// - `has_effects`, which is whether any look has a shadow, a glow, a flash, a tilt, a slant or a shake.
//
// `Projector` in `motion.rs` places popups in the same way, to spread them. Lengths with no unit in
// their name are in digit heights, with y up.

// The Rust constants of the same names.
const RECORDS_PER_ROW = 512u;
const TEXELS_PER_RECORD = 4u;
const GLYPHS_PER_WORD = 6u;
const BITS_PER_GLYPH = 5u;
const BITS_PER_LOOK = 12u;
const CURVE_SEGMENTS = 64u;
const FIRST_EXTRA_CODE = 19u;
const MAX_GROWTH = 2.0;
const MAX_NUDGE = 16.0;
const STACK_COLUMN_SPACING = 4.0;
const EDGE_MARGIN = 0.25;

// The texels in a look's row. `LookRow` in `look_row.rs` explains them.
const TOP_COLOR_AND_SIZE = 0u;
const BOTTOM_COLOR_AND_OUTLINE_WIDTH = 1u;
const OUTLINE_COLOR_AND_OPACITY = 2u;
const PATH = 3u;
const SHADOW_OFFSET_TRACKING_AND_PAINT = 4u;
const SHADOW_COLOR_AND_OPACITY = 5u;
const GLOW_COLOR_AND_OPACITY = 6u;
const FLASH_COLOR_AND_GLOW_WIDTH = 7u;
const TILT_SLANT_AND_SHAKE = 8u;
const FIRST_CURVE_SAMPLE = 9u;

// The texels in a glyph's row. `GlyphRow` in `glyph_row.rs` explains them.
const INK_BOUNDS = 0u;
const UV_ADVANCE_AND_PAINTING = 1u;
const PAINT_UVS = 2u;
const HARD_PAINTING = 1.0;
const SOFT_PAINTING = 2.0;

// What a quad's pixels are made of.
const FROM_FIELD = 0.0;
const FROM_PAINT = 1.0;
const FROM_PAINTS_SHAPE = 2.0;
const FROM_GLOW = -1.0;

// No text has this column.
const NO_COLUMN = 0xffu;

// `PopupFrame` in `frame.rs` explains the fields.
struct PopupFrame {
    clip_from_focus: mat4x4f,

    uv_per_height: vec2f,
    distance_scale: f32,
    distance_bias: f32,

    half_size_px: vec2f,
    focal_length_px: f32,
    fixed_px_per_unit: f32,

    min_height_px: f32,
    max_height_px: f32,
    stack_max_size: f32,
    stack_line_spacing: f32,

    first_serial: u32,
    slot_mask: u32,
    live_count: u32,
    now_ticks: u32,

    quads_per_line: u32,
    lines_per_popup: u32,
    shadow_line: u32,
    glow_line: u32,

    first_layer: u32,
    layer_count: u32,
    keeps_on_screen: u32,
    near_plane_cm: f32,
}

// `PopupRecord` in `record.rs` explains the fields.
struct PopupRecord {
    origin_from_focus: vec3f,
    birth_ticks: u32,
    height: f32,
    lift_cm: f32,
    drift: f32,
    growth: f32,
    glyph_count: u32,
    stack_line: u32,
    look: u32,
    layer: u32,
    glyph_codes: vec4u,
    nudge: vec2f,
    aside_cm: f32,
    alphabet: u32,
    extras: vec3u,
}

// One corner of one glyph's quad.
struct QuadCorner {
    place_among_live: u32,
    line: u32,
    column: u32,
    layer: u32,
    is_right: bool,
    is_top: bool,
}

// What a vertex hands to its pixels. There are millions of those, so all that can be is worked out per vertex.
struct Shading {
    // In the field's texels, and then in the paints.
    uvs: vec4f,
    // The fill's colour, and the glyph's depth in the scenery: the near plane's distance over its own.
    fill_color_and_depth: vec4f,
    // The outline's colour, and the whole glyph's opacity.
    outline_color_and_opacity: vec4f,
    // A texel of the field times x, plus y, is the fill's coverage, and plus z the outline's. What
    // the pixels are made of is in w. They share a vector, since each one costs every triangle.
    coverage_terms: vec4f,
}

struct PlacedCorner {
    // From -1 to 1 across the picture, with y up.
    spot: vec2f,
    shading: Shading,
    // The box around its whole quad, from the picture's middle.
    middle_px: vec2f,
    half_size_px: vec2f,
}

fn load_record(ring: Table, slot: u32) -> PopupRecord {
    let texel = vec2u(slot % RECORDS_PER_ROW * TEXELS_PER_RECORD, slot / RECORDS_PER_ROW);
    let first = load_words(ring, texel);
    let second = load_words(ring, texel + vec2u(1u, 0u));
    let fourth = load_words(ring, texel + vec2u(3u, 0u));
    let shares = unpack2x16snorm(second.z);

    var record: PopupRecord;
    record.origin_from_focus = bitcast<vec3f>(first.xyz);
    record.birth_ticks = first.w;
    record.height = bitcast<f32>(second.x);
    record.lift_cm = bitcast<f32>(second.y);
    record.drift = shares.x;
    record.growth = shares.y * MAX_GROWTH;
    record.glyph_count = second.w & 0xffu;
    record.stack_line = (second.w >> 8u) & 0xffu;
    record.look = (second.w >> 16u) & ((1u << BITS_PER_LOOK) - 1u);
    record.layer = second.w >> (16u + BITS_PER_LOOK);
    record.glyph_codes = load_words(ring, texel + vec2u(2u, 0u));
    record.nudge = unpack2x16snorm(fourth.x) * MAX_NUDGE;
    record.aside_cm = bitcast<f32>(fourth.y);
    record.alphabet = fourth.z & 0xffffu;
    record.extras = vec3u(fourth.z >> 16u, fourth.w & 0xffffu, fourth.w >> 16u);
    return record;
}

fn of_look(looks: Table, popup: PopupRecord, texel: u32) -> vec4f {
    return bitcast<vec4f>(load_words(looks, vec2u(texel, popup.look)));
}

fn of_tile(tiles: Table, glyph: u32, texel: u32) -> vec4f {
    return bitcast<vec4f>(load_words(tiles, vec2u(texel, glyph)));
}

fn glyph_in(popup: PopupRecord, column: u32) -> u32 {
    let shift = column % GLYPHS_PER_WORD * BITS_PER_GLYPH;
    let code = (popup.glyph_codes[column / GLYPHS_PER_WORD] >> shift) & ((1u << BITS_PER_GLYPH) - 1u);
    let word = select(popup.extras.z, popup.extras.y, code == FIRST_EXTRA_CODE + 1u);
    let extra = select(word, popup.extras.x, code == FIRST_EXTRA_CODE);
    return select(extra, popup.alphabet + code, code < FIRST_EXTRA_CODE);
}

// Where the pen is for a glyph, from the middle of its text, and half of the text's width.
fn pen_and_half_width(tiles: Table, popup: PopupRecord, column: u32, tracking: f32) -> vec2f {
    var before = 0.0;
    var whole = -tracking;
    for (var other = 0u; other < popup.glyph_count; other++) {
        let advance = of_tile(tiles, glyph_in(popup, other), UV_ADVANCE_AND_PAINTING).z + tracking;
        before += select(0.0, advance, other < column);
        whole += advance;
    }
    return vec2f(before - whole * 0.5, whole * 0.5);
}

fn limit_height(frame: PopupFrame, height_px: f32) -> f32 {
    return clamp(height_px, frame.min_height_px, frame.max_height_px);
}

// A stack fills upward to the screen's edge, then downward, and then the next column toward the middle.
fn stack_offset_px(frame: PopupFrame, line: u32, centre_px: vec2f, line_height_px: f32) -> vec2f {
    let line_px = line_height_px * frame.stack_line_spacing;
    let lines_to_edges = (frame.half_size_px.y + vec2f(-centre_px.y, centre_px.y)) / max(line_px, 1e-3);
    let above_and_below = max(floor(lines_to_edges + vec2f(0.5, -0.5)), vec2f(0.0));
    let above = above_and_below.x;
    let rows = max(above + above_and_below.y, 1.0);
    let column = floor((f32(line) + 0.5) / rows);
    let row = f32(line) - column * rows;
    let toward_middle = select(1.0, -1.0, centre_px.x > 0.0);
    return vec2f(column * STACK_COLUMN_SPACING * toward_middle, select(above - 1.0 - row, row, row < above)) * line_px;
}

fn kept_on_screen(frame: PopupFrame, popup: PopupRecord, centre_px: vec2f, half_size_px: vec2f) -> vec2f {
    let hit = frame.clip_from_focus * vec4f(popup.origin_from_focus, 1.0);
    let is_hit_seen = all(abs(hit.xy) <= hit.ww) & (hit.w >= frame.near_plane_cm);
    let room_px = max(frame.half_size_px - half_size_px - EDGE_MARGIN * 2.0 * half_size_px.y, vec2f(0.0));
    return select(centre_px, clamp(centre_px, -room_px, room_px), is_hit_seen & (frame.keeps_on_screen == 1u));
}

fn tilted_and_slanted(terms: vec4f) -> mat2x2f {
    return mat2x2f(terms.xy, terms.xy * terms.z + vec2f(-terms.y, terms.x));
}

// It dies away in the first third of the popup's life.
fn shake(popup: PopupRecord, strength: f32, life: f32, age_secs: f32) -> vec2f {
    // In radians a second. They differ, so that the path never repeats.
    const SHAKE_SPEEDS = vec2f(83.0, 61.0);
    return sin(SHAKE_SPEEDS * (age_secs + popup.drift)) * strength * max(1.0 - 3.0 * life, 0.0);
}

// A quad with nothing to show collapses to a point.
fn place_corner(frame: PopupFrame, ring: Table, looks: Table, tiles: Table, field_size: vec2f, quad: QuadCorner) -> PlacedCorner {
    let column = quad.column;
    let popup = load_record(ring, (frame.first_serial + quad.place_among_live) & frame.slot_mask);
    if column >= popup.glyph_count || popup.layer != quad.layer {
        return PlacedCorner();
    }
    let is_shadow = has_effects && quad.line == frame.shadow_line;
    let is_glow = has_effects && quad.line == frame.glow_line;

    // Animate it. The subtraction wraps, so only the low bits of the two times are needed.
    let path = of_look(looks, popup, PATH);
    let age_ticks = f32(frame.now_ticks - popup.birth_ticks);
    let life = age_ticks / path.x;
    let climb_cm = popup.lift_cm + (path.y - path.z * life) * life;
    let centre = frame.clip_from_focus * vec4f(popup.origin_from_focus + vec3f(0.0, 0.0, climb_cm), 1.0);
    let along_curves = min(life, 0.99999) * f32(CURVE_SEGMENTS);
    let sample = FIRST_CURVE_SAMPLE + u32(along_curves);
    let curves = mix(of_look(looks, popup, sample), of_look(looks, popup, sample + 1u), fract(along_curves));
    let scale = curves.x;

    // Choose its colours.
    let top = of_look(looks, popup, TOP_COLOR_AND_SIZE);
    let bottom = of_look(looks, popup, BOTTOM_COLOR_AND_OUTLINE_WIDTH);
    let lettering = of_look(looks, popup, SHADOW_OFFSET_TRACKING_AND_PAINT);
    var outline = of_look(looks, popup, OUTLINE_COLOR_AND_OPACITY);
    var flash = vec4f(0.0);
    if has_effects {
        flash = of_look(looks, popup, FLASH_COLOR_AND_GLOW_WIDTH);
        let underlay = of_look(looks, popup, select(GLOW_COLOR_AND_OPACITY, SHADOW_COLOR_AND_OPACITY, is_shadow));
        outline = select(outline, underlay, is_shadow || is_glow);
    }
    let opacity = curves.y * outline.a;
    if life >= 1.0 || centre.w < frame.near_plane_cm || min(opacity, scale) <= 0.0 {
        return PlacedCorner();
    }

    // Size the text, and place its middle.
    let px_per_cm = frame.focal_length_px / centre.w;
    let px_per_unit = select(frame.fixed_px_per_unit, px_per_cm, frame.fixed_px_per_unit == 0.0);
    let base_height_px = popup.height * px_per_unit;
    let resting_height_px = limit_height(frame, base_height_px * top.w * popup.growth);
    let height_px = resting_height_px * scale;
    let pen = pen_and_half_width(tiles, popup, column, lettering.z);
    var centre_px = centre.xy / centre.w * frame.half_size_px;
    centre_px += stack_offset_px(frame, popup.stack_line, centre_px, limit_height(frame, base_height_px * frame.stack_max_size));
    centre_px.x += (popup.aside_cm + popup.drift * path.w * life) * px_per_cm;
    centre_px = kept_on_screen(frame, popup, centre_px + popup.nudge * resting_height_px, vec2f(pen.y, 0.5) * height_px);

    // Place the corner. The quad has room for the outline and its soft edge, as far as the field goes.
    let glyph = glyph_in(popup, column);
    let ink = of_tile(tiles, glyph, INK_BOUNDS);
    let tile = of_tile(tiles, glyph, UV_ADVANCE_AND_PAINTING);
    let outline_width = select(bottom.w, 0.0, has_painted_glyphs && tile.w == SOFT_PAINTING);
    let margin = min(outline_width + select(0.5 / height_px, flash.w, is_glow), frame.distance_bias);
    // HLSL 2021 cannot choose by a vector of conditions in the way that naga writes it.
    let corner = vec2f(select(ink.x - margin, ink.z + margin, quad.is_right), select(ink.y - margin, ink.w + margin, quad.is_top));
    var from_centre = corner + vec2f(pen.x, -0.5);
    var middle = (ink.xy + ink.zw) * 0.5 + vec2f(pen.x, -0.5);
    var half_size = (ink.zw - ink.xy) * 0.5 + margin;
    if has_effects {
        let terms = of_look(looks, popup, TILT_SLANT_AND_SHAKE);
        let lean = tilted_and_slanted(terms);
        let shift = shake(popup, terms.w, life, age_ticks * 1e-6) + select(vec2f(0.0), lettering.xy, is_shadow);
        from_centre = lean * from_centre + shift;
        middle = lean * middle + shift;
        half_size = abs(lean[0]) * half_size.x + abs(lean[1]) * half_size.y;
    }
    // The popup comes forward by about its target's radius, so that the target does not hide it.
    let depth = frame.near_plane_cm / max(centre.w - abs(popup.lift_cm), frame.near_plane_cm);
    let spot = (centre_px + from_centre * height_px) / frame.half_size_px;
    var out: Shading;
    out.uvs = vec4f((tile.xy + corner * frame.uv_per_height) * field_size - 0.5, 0.0, 0.0);

    // Coverage is a half, plus the distance inside the edge in pixels.
    let fill_bias = -frame.distance_bias * height_px + 0.5;
    out.coverage_terms = vec4f(-frame.distance_scale * height_px, fill_bias, fill_bias + outline_width * height_px, FROM_FIELD);
    var fill_color = mix(mix(bottom.rgb, top.rgb, corner.y), flash.rgb, select(0.0, curves.z, has_effects));
    out.outline_color_and_opacity = vec4f(outline.rgb, opacity);

    if has_painted_glyphs && tile.w >= HARD_PAINTING {
        let paint_uvs = of_tile(tiles, glyph, PAINT_UVS);
        out.uvs = vec4f(out.uvs.xy, paint_uvs.xy + corner * paint_uvs.zw);
        out.coverage_terms.w = select(lettering.w, FROM_PAINTS_SHAPE, is_shadow);
        // With no outline, nothing may show through the paint.
        if outline_width == 0.0 {
            out.coverage_terms = vec4f(0.0, 0.0, 0.0, out.coverage_terms.w);
        }
        // The fill tints painted digits, but leaves an icon as it was painted.
        if glyph == popup.extras.x && lettering.w == FROM_PAINT {
            fill_color = vec3f(1.0);
        }
    }
    if is_shadow {
        fill_color = outline.rgb;
    }
    if is_glow {
        // It goes from 1 at the outline's edge to 0 at the glow's.
        let at_zero = 1.0 + (outline_width - frame.distance_bias) / flash.w;
        out.coverage_terms = vec4f(-frame.distance_scale / flash.w, 0.0, at_zero, FROM_GLOW);
    }
    out.fill_color_and_depth = vec4f(fill_color, depth);
    return PlacedCorner(spot, out, centre_px + middle * height_px, half_size * height_px);
}

// Each texel holds the four that a bilinear filter needs.
fn field_at(distances: texture_2d<f32>, texel: vec2f) -> f32 {
    let four = textureLoad(distances, vec2i(texel), 0);
    let between = fract(texel);
    let rows = mix(four.xz, four.yw, between.x);
    return mix(rows.x, rows.y, between.y);
}

// A pixel's colour, in linear light and premultiplied.
fn shade(distances: texture_2d<f32>, paints: texture_2d<f32>, paint_sampler: sampler, at: Shading) -> vec4f {
    let field = field_at(distances, at.uvs.xy) * at.coverage_terms.x;
    let source = at.coverage_terms.w;
    var fill = vec4f(at.fill_color_and_depth.rgb, 1.0) * saturate(field + at.coverage_terms.y);
    // The outline's coverage includes the fill's.
    let coverage = saturate(field + at.coverage_terms.z);
    var outline_alpha = coverage - fill.a;

    if has_painted_glyphs {
        let paint = textureSample(paints, paint_sampler, at.uvs.zw);
        let painted = vec4f(at.fill_color_and_depth.rgb, 1.0) * select(paint, paint.aaaa, source == FROM_PAINTS_SHAPE);
        fill = select(fill, painted, source >= FROM_PAINT);
        outline_alpha = select(outline_alpha, coverage * (1.0 - painted.a), source >= FROM_PAINT);
    }
    var color = fill + vec4f(at.outline_color_and_opacity.rgb, 1.0) * outline_alpha;
    if has_effects {
        // Light falls off steeply, and adds more to the picture than it hides.
        let glow = vec4f(at.outline_color_and_opacity.rgb, 0.6) * coverage * coverage * coverage;
        color = select(color, glow, source == FROM_GLOW);
    }
    return color * at.outline_color_and_opacity.a;
}
