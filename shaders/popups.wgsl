// Every live popup in one draw call. A vertex finds its popup and glyph from its index alone.

// Whether any tile is painted. Most are not, and their pixels are spared a second texture.
override painted = false;

const RECORDS_PER_ROW = 512u;
const GLYPHS_PER_WORD = 6u;
const CURVE_SAMPLES = 64u;
const STYLES = 5u;
const TILES = 30u;
const ICON = 29u;
const MAX_GROWTH = 2.0;

// Lengths are in digit heights, from the pen on the baseline.
struct Tile {
    ink_min: vec2f,
    ink_max: vec2f,
    uv_at_pen: vec2f,
    advance: f32,
    unused: f32,
}

struct Style {
    top: vec3f,
    size: f32,
    bottom: vec3f,
    outline_width: f32,
    outline: vec3f,
    opacity: f32,
    shadow: vec3f,
    shadow_opacity: f32,
    shadow_offset: vec2f,
    // Extra room between glyphs, so that one's outline does not cover the next one's fill.
    tracking: f32,
    paint: f32,
}

struct Uniforms {
    clip_from_focus: mat4x4f,
    clip_per_px: vec2f,
    uv_per_height: vec2f,
    first_slot: u32,
    slot_mask: u32,
    glyphs_per_popup: u32,
    // 2 if each popup's shadow is drawn before it.
    layers: u32,
    now_ticks: u32,
    lifetime_ticks: f32,
    // In cm, over a whole life.
    rise: f32,
    fall: f32,
    scatter: f32,
    focal_px: f32,
    // 0 for text that is sized in the world.
    px_per_unit: f32,
    near_plane: f32,
    px_limits: vec2f,
    // Turns a texel into a distance from the glyph's edge, in digit heights.
    distance_scale_bias: vec2f,
    // The largest that a stack's text gets, and the room that one line of it takes.
    stack_size: f32,
    stack_pitch: f32,
    unused: vec2f,
    styles: array<Style, STYLES>,
    // Scale and opacity over a popup's life, each followed by its next sample.
    curves: array<vec4f, CURVE_SAMPLES>,
    tiles: array<Tile, TILES>,
}

@group(0) @binding(0) var<uniform> u: Uniforms;
@group(0) @binding(1) var ring: texture_2d<u32>;
@group(0) @binding(2) var distances: texture_2d<f32>;
@group(0) @binding(3) var paints: texture_2d<f32>;
@group(0) @binding(4) var atlas_sampler: sampler;

// The fragment shader runs for millions of pixels, so all that can be is worked out per vertex.
struct Varyings {
    @builtin(position) clip: vec4f,
    @location(0) uv: vec2f,
    @location(1) fill: vec3f,
    @location(2) @interpolate(flat, either) outline_opacity: vec4f,
    // A texel times x, plus y, is the fill's coverage; plus z, the outline's. w is the paint's share.
    @location(3) @interpolate(flat, either) edges: vec4f,
}

fn glyph_at(text: vec4u, place: u32) -> u32 {
    return (text[place / GLYPHS_PER_WORD] >> (place % GLYPHS_PER_WORD * 5u)) & 31u;
}

// Where a glyph's pen is, from the middle of its text.
fn pen_at(text: vec4u, count: u32, place: u32, tracking: f32) -> f32 {
    var pen = tracking * 0.5;
    for (var other = 0u; other < count; other++) {
        pen += (u.tiles[glyph_at(text, other)].advance + tracking) * select(-0.5, 0.5, other < place);
    }
    return pen;
}

fn limited(height_px: f32) -> f32 {
    return clamp(height_px, u.px_limits.x, u.px_limits.y);
}

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> Varyings {
    let quad = index / 6u;
    let line = quad / u.glyphs_per_popup;
    let place = quad - line * u.glyphs_per_popup;
    let is_shadow = line % u.layers + 1u < u.layers;
    let slot = (u.first_slot + line / u.layers) & u.slot_mask;
    let texel = vec2u(slot % RECORDS_PER_ROW * 3u, slot / RECORDS_PER_ROW);
    let origin_birth = textureLoad(ring, texel, 0);
    let details = textureLoad(ring, texel + vec2u(1u, 0u), 0);
    let text = textureLoad(ring, texel + vec2u(2u, 0u), 0);
    let height_lift = bitcast<vec2f>(details.xy);
    let drift_growth = unpack2x16snorm(details.z) * vec2f(1.0, MAX_GROWTH);
    let count_style_lane = (vec3u(details.w) >> vec3u(0u, 8u, 16u)) & vec3u(255u);
    let style = u.styles[count_style_lane.y];

    // The subtraction wraps, so only the low bits of the two times are needed.
    let life = f32(u.now_ticks - origin_birth.w) / u.lifetime_ticks;
    let climb = height_lift.y + (u.rise - u.fall * life) * life;
    let centre = u.clip_from_focus * vec4f(bitcast<vec3f>(origin_birth.xyz) + vec3f(0.0, 0.0, climb), 1.0);
    let sample_at = min(life, 0.99999) * f32(CURVE_SAMPLES);
    let samples = u.curves[u32(sample_at)];
    let scale_opacity = mix(samples.xy, samples.zw, fract(sample_at));
    let opacity = scale_opacity.y * select(style.opacity, style.shadow_opacity, is_shadow);

    var out: Varyings;
    if place >= count_style_lane.x || life >= 1.0 || centre.w < u.near_plane || min(opacity, scale_opacity.x) <= 0.0 {
        out.clip = vec4f(0.0, 0.0, 0.0, 1.0);
        return out;
    }

    let px_per_cm = u.focal_px / centre.w;
    let unit_px = height_lift.x * select(u.px_per_unit, px_per_cm, u.px_per_unit == 0.0);
    let height_px = limited(unit_px * style.size * drift_growth.y) * scale_opacity.x;
    let glyph = glyph_at(text, place);
    let tile = u.tiles[glyph];
    let margin = min(style.outline_width + 0.5 / height_px, u.distance_scale_bias.y);
    // Two triangles' corners, as one bit per vertex for each axis.
    let is_far = ((vec2u(0x1au, 0x34u) >> vec2u(index - quad * 6u)) & vec2u(1u)) != vec2u(0u);
    let corner = select(tile.ink_min - margin, tile.ink_max + margin, is_far);
    let pen = vec2f(pen_at(text, count_style_lane.x, place, style.tracking), -0.5);
    let moved_px = vec2f(
        drift_growth.x * u.scatter * life * px_per_cm,
        f32(count_style_lane.z) * limited(unit_px * u.stack_size) * u.stack_pitch,
    );
    let offset_px = (corner + pen + select(vec2f(0.0), style.shadow_offset, is_shadow)) * height_px + moved_px;
    // Brought forward by about its target's radius, so that the target itself does not hide it.
    let depth = u.near_plane / max(centre.w - height_lift.y, u.near_plane);

    out.clip = vec4f(centre.xy / centre.w + offset_px * u.clip_per_px, depth, 1.0);
    out.uv = tile.uv_at_pen + corner * u.uv_per_height;
    let keeps_own_colors = glyph == ICON && style.paint > 0.0;
    let fill = select(mix(style.bottom, style.top, corner.y), vec3f(1.0), keeps_own_colors);
    out.fill = select(fill, style.shadow, is_shadow);
    out.outline_opacity = vec4f(select(style.outline, style.shadow, is_shadow), opacity);
    let inside = -u.distance_scale_bias * height_px + vec2f(0.0, 0.5);
    out.edges = vec4f(inside, inside.y + style.outline_width * height_px, select(style.paint, 0.0, is_shadow));
    return out;
}

@fragment
fn fragment(in: Varyings) -> @location(0) vec4f {
    let depth_px = textureSampleLevel(distances, atlas_sampler, in.uv, 0.0).r * in.edges.x;
    let cover = saturate(depth_px + in.edges.yz) * in.outline_opacity.a;
    var fill = in.fill;
    if painted {
        fill *= mix(vec3f(1.0), textureSampleLevel(paints, atlas_sampler, in.uv, 0.0).rgb, in.edges.w);
    }
    return vec4f(fill * cover.x + in.outline_opacity.rgb * (cover.y - cover.x), cover.y);
}
