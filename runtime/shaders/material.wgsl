// What a game's material calls. `popups.ush` is made from this file and the others beside it, with `cc_` before each name.

// One material serves every look, so that tuning never rebuilds a shader.
const has_painted_glyphs = true;
const has_effects = true;
const has_parts = true;
const has_glyph_motion = true;
const has_ramps = true;
const has_lanes = true;

// A material can only read floats, so a texel of four words comes as two pixels of four 16-bit channels.
alias Table = texture_2d<f32>;

fn load_word_pair(table: Table, pixel: vec2u) -> vec2u {
    let halves = vec4u(textureLoad(table, vec2i(pixel), 0) * 65535.0 + 0.5);
    return halves.xz | (halves.yw << vec2u(16u));
}

fn load_words(table: Table, texel: vec2u) -> vec4u {
    let pixel = vec2u(2u * texel.x, texel.y);
    return vec4u(load_word_pair(table, pixel), load_word_pair(table, pixel + vec2u(1u, 0u)));
}

fn of_frame(table: Table, texel: u32) -> vec4f {
    return of_row(table, 0u, texel);
}

fn load_frame(table: Table) -> PopupFrame {
    let field = of_frame(table, 4u);
    let lens = of_frame(table, 5u);
    let sizes = of_frame(table, 6u);
    let live = load_words(table, vec2u(7u, 0u));
    let lines = load_words(table, vec2u(8u, 0u));
    let rest = load_words(table, vec2u(10u, 0u));
    return PopupFrame(
        mat4x4f(of_frame(table, 0u), of_frame(table, 1u), of_frame(table, 2u), of_frame(table, 3u)),
        field.xy, field.z, field.w,
        lens.xy, lens.z, lens.w,
        sizes.x, sizes.y, sizes.z, sizes.w,
        live.x, live.y, live.z, live.w,
        lines.x, lines.y, lines.z, lines.w,
        load_words(table, vec2u(9u, 0u)),
        rest.x, bitcast<f32>(rest.y), rest.zw,
        mat4x4f(of_frame(table, 11u), of_frame(table, 12u), of_frame(table, 13u), of_frame(table, 14u)),
        load_words(table, vec2u(15u, 0u)), of_frame(table, 16u), of_frame(table, 17u),
    );
}

// One corner of the quad of this number. `corner` is 0 or 1 each way, with y up. A mesh may have more
// quads than a frame needs, since those collapse.
fn popup_vertex(
    frame_table: Table,
    records: Table,
    looks: Table,
    glyphs: Table,
    phrases: Table,
    distances: texture_2d<f32>,
    quad: u32,
    corner: vec2f,
) -> PlacedCorner {
    let frame = load_frame(frame_table);
    let quads_per_popup = frame.lines_per_popup * frame.quads_per_line;
    let quads_per_layer = max(frame.live_count * quads_per_popup, 1u);
    let layer = quad / quads_per_layer;
    let in_popup = quad % max(quads_per_popup, 1u);
    let found = QuadCorner(
        quad % quads_per_layer / max(quads_per_popup, 1u),
        in_popup / max(frame.quads_per_line, 1u),
        select(NO_COLUMN, in_popup % max(frame.quads_per_line, 1u), layer < frame.layer_count),
        frame.first_layer + layer,
        corner.x > 0.5,
        corner.y > 0.5,
    );
    return place_corner(frame, records, looks, glyphs, phrases, vec2f(textureDimensions(distances)), found);
}

// A pixel's colour, in linear light and premultiplied, from the four vectors of its vertices' `shading`.
// `scenery_cm` is how far along the view the scenery is there. With 0, nothing hides the popup.
fn popup_pixel(
    frame_table: Table,
    looks: Table,
    distances: texture_2d<f32>,
    paints: texture_2d<f32>,
    paint_sampler: sampler,
    uvs: vec4f,
    fill_color_and_depth: vec4f,
    outline_color_and_opacity: vec4f,
    coverage_terms: vec4f,
    scenery_cm: f32,
) -> vec4f {
    // A material interpolates everything, so a whole number may arrive a little off.
    let terms = vec4f(coverage_terms.xyz, round(coverage_terms.w));
    let color = shade(looks, distances, paints, paint_sampler, Shading(uvs, fill_color_and_depth, outline_color_and_opacity, terms));
    let is_hidden = (scenery_cm > 0.0) & (scenery_cm * fill_color_and_depth.w < load_frame(frame_table).near_plane_cm);
    return color * select(1.0, 0.0, is_hidden);
}
