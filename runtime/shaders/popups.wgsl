// Places each corner of each glyph of each popup. `Projector` in `motion.rs` places popups in the same way, to spread them.
//
// Each popup has a line of quads for its text, after one for each kind of underlay that any look has: a shadow, a glow,
// a second outline and a merged one. Every line has as many quads as the longest text needs, and a shorter text collapses
// the rest. Each layer is drawn in turn, and collapses the popups of every other. So a priority needs no sorting.

// The Rust constants of the same names.
const STACK_COLUMN_SPACING = 4.0;
const EDGE_MARGIN = 0.25;
const REFERENCE_HEIGHT_PX = 1080.0;

// What a line of quads draws. The first four are in the order of a look's underlays.
const SHADOW = 0u;
const GLOW = 1u;
const SECOND_OUTLINE = 2u;
const MERGED_OUTLINE = 3u;
const TEXT = 4u;

// No text has this column.
const NO_COLUMN = 0xffu;

// One corner of one glyph's quad.
struct QuadCorner {
    place_among_live: u32,
    line: u32,
    column: u32,
    layer: u32,
    is_right: bool,
    is_top: bool,
}

struct PlacedCorner {
    // From -1 to 1 across the picture, with y up.
    spot: vec2f,
    shading: Shading,
    // The box around its whole quad, from the picture's middle.
    middle_px: vec2f,
    half_size_px: vec2f,
}

// Where a popup's middle is at one moment, from the picture's middle, and how tall its digits are.
struct PlacedPopup {
    middle_px: vec2f,
    height_px: f32,
    opacity: f32,
    // As `Shading` has it. It is 0 for a popup that is behind the camera.
    depth: f32,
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

// `Lane` in `lane.rs` explains the sums.
fn in_lane(frame: PopupFrame, popup: PopupRecord, size: f32, scale: f32, width: f32) -> PlacedPopup {
    let is_own = vec4f(vec4u(popup.stack_line - FIRST_LANE) == vec4u(0u, 1u, 2u, 3u));
    let lane = frame.lane_places * is_own;
    let pushed = dot(vec4f(frame.lane_line_counts - popup.line_in_lane) - frame.lane_lags, is_own);
    let px_per_unit = 2.0 * frame.half_size_px.y / REFERENCE_HEIGHT_PX;
    let height_px = limit_height(frame, popup.height * px_per_unit * size * popup.growth) * scale;
    let opacity = saturate(min(pushed + 1.0, dot(frame.lane_lengths, is_own) - pushed));
    return PlacedPopup(lane.xy + vec2f(lane.w * width * height_px * 0.5, pushed * lane.z), height_px, opacity, 1.0);
}

fn over_target(frame: PopupFrame, popup: PopupRecord, path: vec4f, life: f32, size: f32, scale: f32, width: f32) -> PlacedPopup {
    let climb_cm = popup.lift_cm + (path.y - path.z * life) * life;
    let centre = frame.clip_from_focus * vec4f(popup.origin_from_focus + vec3f(0.0, 0.0, climb_cm), 1.0);
    let px_per_cm = frame.focal_length_px / centre.w;
    let px_per_unit = select(frame.fixed_px_per_unit, px_per_cm, frame.fixed_px_per_unit == 0.0);
    let base_height_px = popup.height * px_per_unit;
    let resting_height_px = limit_height(frame, base_height_px * size * popup.growth);
    let height_px = resting_height_px * scale;

    var centre_px = centre.xy / centre.w * frame.half_size_px;
    centre_px += stack_offset_px(frame, popup.stack_line, centre_px, limit_height(frame, base_height_px * frame.stack_max_size));
    centre_px.x += (popup.aside_cm + popup.drift * path.w * life) * px_per_cm;
    centre_px = kept_on_screen(frame, popup, centre_px + popup.nudge * resting_height_px, vec2f(width, 1.0) * 0.5 * height_px);
    let depth = frame.near_plane_cm / max(centre.w - popup.forward_cm, frame.near_plane_cm);
    return PlacedPopup(centre_px, height_px, 1.0, select(depth, 0.0, centre.w < frame.near_plane_cm));
}

fn kind_of_line(frame: PopupFrame, line: u32) -> u32 {
    let lines = frame.underlay_lines;
    let outline = select(select(TEXT, MERGED_OUTLINE, line == lines.w), SECOND_OUTLINE, line == lines.z);
    return select(TEXT, select(select(outline, GLOW, line == lines.y), SHADOW, line == lines.x), has_effects);
}

// A quad with nothing to show collapses to a point.
fn place_corner(frame: PopupFrame, ring: Table, looks: Table, glyphs: Table, phrases: Table, field_size: vec2f, quad: QuadCorner) -> PlacedCorner {
    let popup = load_record(ring, (frame.first_serial + quad.place_among_live) & frame.slot_mask);
    if quad.column >= popup.glyph_count || popup.layer != quad.layer {
        return PlacedCorner();
    }

    // The subtraction wraps, so only the low bits of the two times are needed.
    let age_ticks = f32(frame.now_ticks - popup.birth_ticks);
    let path = of_row(looks, popup.look, PATH);
    let life = age_ticks / path.x;
    let curves = between_samples(looks, popup.look, FIRST_CURVE_SAMPLE, CURVE_SEGMENTS, life);
    var kind = kind_of_line(frame, quad.line);
    var outline = of_row(looks, popup.look, select(FIRST_UNDERLAY + kind, OUTLINE_COLOR_AND_OPACITY, kind == TEXT));
    // The plate lies under all else, so it is drawn in the first line, whichever that is.
    let is_plate = has_parts && quad.column == 0u && (load_slot(phrases, popup.phrase) >> 16u) == PLATE;
    if is_plate {
        kind = TEXT;
        outline.a = select(0.0, of_row(looks, popup.look, DELAY_COUNT_PHASE_AND_PLATE_OPACITY).w, quad.line == 0u);
    }
    // An outline that lies under the fill would show through it as both fade, so it fades sooner.
    outline.a *= curves.y * select(select(1.0, curves.y, kind == MERGED_OUTLINE), curves.y * curves.y, kind == SECOND_OUTLINE);
    if life >= 1.0 || min(outline.a, curves.x) <= 0.0 {
        return PlacedCorner();
    }

    let lettering = of_row(looks, popup.look, ALPHABET_TRACKING_PAINT_AND_RAMP);
    var letter = letter_at(looks, glyphs, phrases, popup, quad.column, u32(lettering.x), lettering.y);
    var placing = Placing(mat2x2f(letter.size.x, 0.0, 0.0, letter.size.y), letter.middle, letter.size.y);
    if has_glyph_motion {
        let timing = of_row(looks, popup.look, DELAY_COUNT_PHASE_AND_PLATE_OPACITY);
        if letter.role == AMOUNT && life < timing.y && popup.uncounted > 0.0 {
            letter.glyph = counted_glyph(popup, letter, 1.0 - popup.uncounted * (1.0 - life / timing.y));
        }
        if !is_plate && !letter.is_label {
            placing = moved_by_itself(looks, popup, letter, timing.x, timing.z, life);
        }
    }
    var flash = vec4f(0.0);
    var shadow_and_widths = vec4f(0.0);
    if has_effects {
        flash = of_row(looks, popup.look, FLASH_COLOR_AND_GLOW_WIDTH);
        shadow_and_widths = of_row(looks, popup.look, SHADOW_OFFSET_AND_OUTLINE_WIDTHS);
        let terms = of_row(looks, popup.look, TILT_SLANT_AND_SHAKE);
        // Only characters are slanted.
        let lean = tilted_and_slanted(vec4f(terms.xy, select(terms.z, 0.0, is_plate), 0.0));
        let shift = shake(popup, terms.w, life, age_ticks * 1e-6) + select(vec2f(0.0), shadow_and_widths.xy, kind == SHADOW);
        placing = Placing(lean * placing.axes, lean * placing.middle + shift, placing.size);
    }
    let top = of_row(looks, popup.look, TOP_COLOR_AND_SIZE);
    var placed: PlacedPopup;
    if has_lanes && popup.stack_line >= FIRST_LANE {
        placed = in_lane(frame, popup, top.w, curves.x, letter.line_width);
    } else {
        placed = over_target(frame, popup, path, life, top.w, curves.x, letter.line_width);
    }
    outline.a *= placed.opacity;
    let glyph_px = placed.height_px * placing.size;

    // A soft painting has no edge for an outline to follow.
    let tile = of_row(glyphs, letter.glyph, UV_ADVANCE_AND_PAINTING);
    let painting = select(0u, u32(tile.w), has_painted_glyphs);
    let has_edge = (painting & SOFT_PAINTING) == 0u && !is_plate;
    if min(min(placed.depth, placed.opacity), glyph_px) <= 0.0 || (!has_edge && (kind == SECOND_OUTLINE || kind == MERGED_OUTLINE)) {
        return PlacedCorner();
    }
    let bottom = of_row(looks, popup.look, BOTTOM_COLOR_AND_OWN_OUTLINE);
    let underlay_width = select(shadow_and_widths.w, shadow_and_widths.z, kind == MERGED_OUTLINE);
    let outline_width = select(0.0, select(underlay_width, bottom.w, kind == TEXT), has_edge);

    // The quad has room for the outline and its soft edge, as far as the field goes.
    let ink = of_row(glyphs, letter.glyph, INK_BOUNDS);
    let margin = min(outline_width + select(0.5 / glyph_px, flash.w, kind == GLOW), frame.distance_bias);
    // HLSL 2021 cannot choose by a vector of conditions in the way that naga writes it.
    let corner = vec2f(select(ink.x - margin, ink.z + margin, quad.is_right), select(ink.y - margin, ink.w + margin, quad.is_top));
    let own_middle = vec2f(tile.z, 1.0) * 0.5;
    let spot = (placed.middle_px + (placing.middle + placing.axes * (corner - own_middle)) * placed.height_px) / frame.half_size_px;
    let middle = placing.middle + placing.axes * ((ink.xy + ink.zw) * 0.5 - own_middle);
    let half_ink = (ink.zw - ink.xy) * 0.5 + margin;
    let half_size = abs(placing.axes[0]) * half_ink.x + abs(placing.axes[1]) * half_ink.y;

    // Coverage is a half, plus the distance inside the edge in pixels.
    let fill_bias = -frame.distance_bias * glyph_px + 0.5;
    var terms = vec4f(-frame.distance_scale * glyph_px, fill_bias, fill_bias + outline_width * glyph_px, FROM_FIELD);
    var uvs = vec4f((tile.xy + corner * frame.uv_per_height) * field_size - 0.5, 0.0, 0.0);
    let flashed = select(0.0, curves.z, has_effects);
    var fill_color = mix(bottom.rgb, top.rgb, corner.y);
    var has_ramp = has_ramps && lettering.w > 0.0 && kind == TEXT;
    if letter.is_label {
        let own = of_row(looks, popup.look, LABEL_COLOR);
        fill_color = mix(fill_color, own.rgb, own.a);
        has_ramp = has_ramp && own.a == 0.0;
    }
    fill_color = select(outline.rgb, mix(fill_color, flash.rgb, flashed), kind == TEXT);

    // A shadow follows a painting's own alpha only where no outline gives it a wider shape.
    if painting != 0u && (kind == TEXT || (kind == SHADOW && outline_width == 0.0)) {
        let paint_uvs = of_row(glyphs, letter.glyph, PAINT_UVS);
        uvs = vec4f(uvs.xy, paint_uvs.xy + corner * paint_uvs.zw);
        // With no outline, nothing may show through the paint.
        terms = vec4f(terms.xyz * f32(outline_width > 0.0), select(FROM_PAINT_AND_FILL, lettering.z, kind == TEXT));
        if is_plate || (terms.w == FROM_PAINT && (letter.role == ICON || (painting & KEEPS_COLORS) != 0u)) {
            let own_flash = select(flashed, 0.0, letter.role >= ICON);
            terms = vec4f(terms.x, 1.0 - own_flash, terms.z, FROM_PAINT_AND_FILL);
            fill_color = flash.rgb * own_flash;
            has_ramp = false;
        } else if terms.w == FROM_PAINT_AND_FILL {
            terms.y = 0.0;
        }
    }
    if has_ramp {
        terms.w += WITH_RAMP;
        fill_color = vec3f(corner.y, f32(popup.look), flashed);
    }
    if kind == GLOW {
        // It goes from 1 at the outline's edge to 0 at the quad's.
        let reach = max(margin - outline_width, 1e-3);
        terms = vec4f(-frame.distance_scale / reach, 0.0, 1.0 + (outline_width - frame.distance_bias) / reach, FROM_GLOW);
    }
    let shading = Shading(uvs, vec4f(fill_color, placed.depth), outline, terms);
    return PlacedCorner(spot, shading, placed.middle_px + middle * placed.height_px, half_size * placed.height_px);
}
