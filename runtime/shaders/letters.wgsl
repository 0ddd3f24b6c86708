// Lays out a popup's parts, and moves each glyph by itself. `layout.rs` and `glyph_motion.rs` do the same for the checks.

// The Rust constants of the same names.
const GLYPHS_PER_WORD = 6u;
const BITS_PER_GLYPH = 5u;
const COMMA = 10u;
const POINT = 11u;
const MINUS = 12u;
const LEAST_OF_ADVANCE = 0.5;

// `SlotRole`.
const AMOUNT = 0u;
const HITS = 1u;
const ICON = 3u;
const PLATE = 4u;

// `PlatePlace`.
const AT_START = 1.0;
const ACROSS = 2.0;

// `GlyphPhase`.
const ALTERNATE = 1.0;
const FAN = 2.0;

// It is blank.
const NO_GLYPH = 0u;

// One glyph of a popup, where it stands still. Places are from the middle of the main line.
struct Letter {
    glyph: u32,
    role: u32,
    is_label: bool,
    middle: vec2f,
    size: vec2f,
    // Its place in its number, and among the main line's glyphs.
    place_in_number: u32,
    place_in_line: f32,
    // Of the main line.
    line_width: f32,
    line_length: f32,
}

// Takes a glyph's own points, from its middle, to the popup's.
struct Placing {
    axes: mat2x2f,
    middle: vec2f,
    // How large it is drawn, leaving aside any squash.
    size: f32,
}

fn code_at(popup: PopupRecord, place: u32) -> u32 {
    let shift = place % GLYPHS_PER_WORD * BITS_PER_GLYPH;
    return (popup.glyph_codes[place / GLYPHS_PER_WORD % 4u] >> shift) & ((1u << BITS_PER_GLYPH) - 1u);
}

// One digit of a number, counted from the left, and how many digits there are.
fn digit_and_length(number: u32, place: u32) -> vec2u {
    var digit_count = 1u;
    var unit = 1u;
    for (var rest = number / 10u; rest > 0u; rest /= 10u) {
        unit *= select(1u, 10u, digit_count > place);
        digit_count++;
    }
    return vec2u(number / unit % 10u, digit_count);
}

// Every glyph is visited, since the lines are centred.
fn letter_at(looks: Table, glyphs: Table, phrases: Table, popup: PopupRecord, column: u32, alphabet: u32, tracking: f32) -> Letter {
    var sizes = vec4f(1.0);
    if has_parts {
        sizes = of_row(looks, popup.look, PART_SIZES);
    }
    let first_digit = u32(code_at(popup, 0u) == MINUS);

    var found: Letter;
    // These two have the main line's, and then the label's.
    var pens = vec2f(0.0);
    var widths = vec2f(0.0);
    var line_length = 0.0;
    var slot_index = popup.phrase;
    var within = 0u;
    for (var other = 0u; other < popup.glyph_count; other++) {
        var slot = alphabet;
        if has_parts {
            slot = load_slot(phrases, slot_index);
        }
        let role = select(AMOUNT, (slot >> 16u) & 0xffu, has_parts);
        let is_label = has_parts && slot >> 24u != 0u;
        var code_and_length = vec2u(0u, 1u);
        var size = select(sizes.y, sizes.x, role == ICON);
        if role == AMOUNT {
            code_and_length = vec2u(code_at(popup, within), popup.amount_length);
            size = select(1.0, sizes.z, within == first_digit);
        } else if role == HITS {
            code_and_length = digit_and_length(popup.hit_count, within);
        }
        size = select(size, sizes.w, is_label);

        let glyph = (slot & 0xffffu) + code_and_length.x;
        let advance = of_row(glyphs, glyph, UV_ADVANCE_AND_PAINTING).z;
        if other == column {
            let middle = vec2f(select(pens.x, pens.y, is_label) + advance * size * 0.5, 0.0);
            found = Letter(glyph, role, is_label, middle, vec2f(size), within, line_length, 0.0, 0.0);
        }
        let lines = vec2f(f32(!is_label && role != PLATE), f32(is_label));
        widths = mix(widths, pens + advance * size, lines);
        pens += lines * max(advance + tracking, advance * LEAST_OF_ADVANCE) * size;
        line_length += lines.x;

        within++;
        if has_parts && within == code_and_length.y {
            within = 0u;
            slot_index++;
        }
    }
    found.line_width = widths.x;
    found.line_length = line_length;
    found.middle.x -= select(widths.x, widths.y, found.is_label) * 0.5;
    if has_parts {
        return in_its_place(looks, glyphs, popup, found);
    }
    return found;
}

fn in_its_place(looks: Table, glyphs: Table, popup: PopupRecord, in_line: Letter) -> Letter {
    var letter = in_line;
    let offsets = of_row(looks, popup.look, ICON_AND_LABEL_OFFSETS);
    if letter.role == PLATE {
        let plate = of_row(looks, popup.look, PLATE_OFFSET_SIZE_AND_PLACE);
        let aspect = max(of_row(glyphs, letter.glyph, UV_ADVANCE_AND_PAINTING).z, 1e-3);
        letter.middle = plate.xy - vec2f(select(0.0, letter.line_width * 0.5, plate.w == AT_START), 0.0);
        letter.size = vec2f(select(plate.z, (letter.line_width + plate.z - 1.0) / aspect, plate.w == ACROSS), plate.z);
    } else if letter.is_label {
        letter.middle += offsets.zw;
    } else if letter.role == ICON {
        letter.middle += offsets.xy;
    } else {
        // Digits and words of every size stand on one baseline.
        letter.middle.y = (letter.size.y - 1.0) * 0.5;
    }
    return letter;
}

// The glyph at one place of an amount while only `share` of it has been counted. The digits keep the places of the
// whole amount, so nothing jumps, and those in front of the count so far are blank.
fn counted_glyph(popup: PopupRecord, letter: Letter, share: f32) -> u32 {
    let own = code_at(popup, letter.place_in_number);
    var whole = 0.0;
    var unit = 1.0;
    var is_past_point = false;
    var may_be_blank = false;
    for (var place = 0u; place < popup.amount_length; place++) {
        let code = code_at(popup, place);
        is_past_point = is_past_point || code == POINT;
        if code < COMMA {
            let is_later = place > letter.place_in_number;
            whole = whole * 10.0 + f32(code);
            unit *= select(1.0, 10.0, is_later);
            may_be_blank = may_be_blank || (is_later && !is_past_point);
        }
    }
    let count = floor(whole * share / unit);
    let digit = u32(clamp(count - 10.0 * floor(count / 10.0), 0.0, 9.0));
    let shown = letter.glyph - own + select(own, digit, own < COMMA);
    return select(shown, NO_GLYPH, own <= COMMA && may_be_blank && count == 0.0);
}

// Until its delay is over, a glyph waits as its curves begin.
fn moved_by_itself(looks: Table, popup: PopupRecord, letter: Letter, delay: f32, phase: f32, life: f32) -> Placing {
    let own_life = life - letter.place_in_line * delay;
    let pose = between_samples(looks, popup.look, FIRST_GLYPH_SAMPLE, CURVE_SEGMENTS, own_life);
    let size = letter.size.y * between_samples(looks, popup.look, FIRST_CURVE_SAMPLE, CURVE_SEGMENTS, own_life).w;
    var ways = vec2f(1.0);
    if phase == ALTERNATE {
        ways = vec2f(1.0 - 2.0 * f32(u32(letter.place_in_line) % 2u));
    } else if phase == FAN {
        let last = letter.line_length - 1.0;
        ways.x = (2.0 * letter.place_in_line - last) / max(last, 1.0);
    }
    let squashed = exp2(vec2f(pose.z, -pose.z));
    let across = vec2f(cos(pose.w * ways.x), sin(pose.w * ways.x));
    let axes = mat2x2f(across * squashed.x * size, vec2f(-across.y, across.x) * squashed.y * size);
    // It is squashed onto its foot.
    let sinking = vec2f(0.0, (squashed.y - 1.0) * letter.size.y * 0.5);
    return Placing(axes, letter.middle + pose.xy * ways + sinking, size);
}
