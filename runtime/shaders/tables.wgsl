// Reads the tables that the runtime fills. With `letters.wgsl`, `popups.wgsl` and `shading.wgsl`, it is the popups'
// shader for Curtain Call's window and for a game alike. These have only plain functions.
//
// The file that is joined to them, such as `material.wgsl`, gives them a type, a function and some constants:
//
// - `Table`, the type of a table's texture, and `load_words`, which reads one texel of four words from it.
// - `has_painted_glyphs`. If no glyph has a picture of its own, pixels are spared a second texture.
// - `has_effects`, which is whether any look has an underlay, a flash, a tilt, a slant or a shake.
// - `has_parts`, which is whether any popup is more than a number of one size.
// - `has_glyph_motion`, which is whether any glyph moves by itself, or any total counts up.
// - `has_ramps`, which is whether any fill has more than two colours.
// - `has_lanes`.
//
// Lengths with no unit in their name are in digit heights, with y up.

// The Rust constants of the same names.
const RECORDS_PER_ROW = 512u;
const TEXELS_PER_RECORD = 4u;
const SLOTS_PER_ROW = 256u;
const BITS_PER_LOOK = 12u;
const CURVE_SEGMENTS = 64u;
const RAMP_SEGMENTS = 32u;
const MAX_GROWTH = 2.0;
const MAX_NUDGE = 16.0;
const FIRST_LANE = 128u;

// The texels in a look's row. `LookRow` in `look_row.rs` explains them.
const TOP_COLOR_AND_SIZE = 0u;
const BOTTOM_COLOR_AND_OWN_OUTLINE = 1u;
const OUTLINE_COLOR_AND_OPACITY = 2u;
const PATH = 3u;
const ALPHABET_TRACKING_PAINT_AND_RAMP = 4u;
const FIRST_UNDERLAY = 5u;
const SHADOW_OFFSET_AND_OUTLINE_WIDTHS = 9u;
const FLASH_COLOR_AND_GLOW_WIDTH = 10u;
const TILT_SLANT_AND_SHAKE = 11u;
const PART_SIZES = 12u;
const ICON_AND_LABEL_OFFSETS = 13u;
const PLATE_OFFSET_SIZE_AND_PLACE = 14u;
const LABEL_COLOR = 15u;
const DELAY_COUNT_PHASE_AND_PLATE_OPACITY = 16u;
const FIRST_CURVE_SAMPLE = 17u;
const FIRST_GLYPH_SAMPLE = FIRST_CURVE_SAMPLE + CURVE_SEGMENTS + 1u;
const FIRST_RAMP_SAMPLE = FIRST_GLYPH_SAMPLE + CURVE_SEGMENTS + 1u;

// The texels in a glyph's row. `GlyphRow` in `glyph_row.rs` explains them.
const INK_BOUNDS = 0u;
const UV_ADVANCE_AND_PAINTING = 1u;
const PAINT_UVS = 2u;
const SOFT_PAINTING = 2u;
const KEEPS_COLORS = 4u;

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
    first_layer: u32,
    layer_count: u32,

    underlay_lines: vec4u,

    keeps_on_screen: u32,
    near_plane_cm: f32,
    padding: vec2u,

    lane_places: mat4x4f,
    lane_line_counts: vec4u,
    lane_lags: vec4f,
    lane_lengths: vec4f,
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
    line_in_lane: u32,
    aside_cm: f32,
    phrase: u32,
    hit_count: u32,
    amount_length: u32,
    uncounted: f32,
    forward_cm: f32,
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
    record.line_in_lane = fourth.x;
    record.aside_cm = bitcast<f32>(fourth.y);
    record.phrase = fourth.z & 0xffffu;
    record.hit_count = (fourth.z >> 16u) + 1u;
    record.amount_length = fourth.w & 0xffu;
    record.uncounted = f32((fourth.w >> 8u) & 0xffu) / 255.0;
    record.forward_cm = f32(fourth.w >> 16u);
    return record;
}

fn of_row(table: Table, row: u32, texel: u32) -> vec4f {
    return bitcast<vec4f>(load_words(table, vec2u(texel, row)));
}

// What lies between a look's samples, at a share of the way from the first to the last.
fn between_samples(looks: Table, look: u32, first: u32, segments: u32, share: f32) -> vec4f {
    let along = clamp(share, 0.0, 0.99999) * f32(segments);
    let sample = first + u32(along);
    return mix(of_row(looks, look, sample), of_row(looks, look, sample + 1u), fract(along));
}

// `Slot` in `phrase.rs` explains its bits.
fn load_slot(phrases: Table, index: u32) -> u32 {
    return load_words(phrases, vec2u(index % SLOTS_PER_ROW / 4u, index / SLOTS_PER_ROW))[index % 4u];
}
