// Every live popup in one draw call. A vertex finds its popup and glyph from its index alone.

const RECORDS_PER_ROW = 512u;
const GLYPHS_PER_WORD = 6u;
const CURVE_SAMPLES = 64u;
const STYLES = 5u;
const TILES = 19u;

// Lengths are in digit heights, from the pen on the baseline.
struct Tile {
    ink_min: vec2f,
    ink_max: vec2f,
    uv_at_pen: vec2f,
    advance: f32,
    unused: f32,
}

struct Uniforms {
    clip_from_focus: mat4x4f,
    // Clip units per cm along the picture's axes.
    clip_per_cm: vec2f,
    uv_per_height: vec2f,
    first_slot: u32,
    slot_mask: u32,
    quads_per_popup: u32,
    now_ticks: u32,
    lifetime_ticks: f32,
    rise: f32,
    scatter: f32,
    half_height_px: f32,
    // Turns a texel into a distance from the glyph's edge, in digit heights.
    distance_scale_bias: vec2f,
    outline_width: f32,
    near_plane: f32,
    outline_color: vec4f,
    fills: array<vec4f, STYLES>,
    // Scale and opacity over a popup's life, each followed by its next sample.
    curves: array<vec4f, CURVE_SAMPLES>,
    tiles: array<Tile, TILES>,
}

@group(0) @binding(0) var<uniform> u: Uniforms;
@group(0) @binding(1) var ring: texture_2d<u32>;
@group(0) @binding(2) var atlas: texture_2d<f32>;
@group(0) @binding(3) var atlas_sampler: sampler;

struct Varyings {
    @builtin(position) clip: vec4f,
    @location(0) uv: vec2f,
    @location(1) @interpolate(flat, either) fill_opacity: vec4f,
    @location(2) @interpolate(flat, either) height_px: f32,
}

fn glyph_at(text: vec4u, place: u32) -> u32 {
    return (text[place / GLYPHS_PER_WORD] >> (place % GLYPHS_PER_WORD * 5u)) & 31u;
}

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> Varyings {
    let quad = index / 6u;
    let popup = quad / u.quads_per_popup;
    let place = quad - popup * u.quads_per_popup;
    let slot = (u.first_slot + popup) & u.slot_mask;
    let texel = vec2u(slot % RECORDS_PER_ROW * 3u, slot / RECORDS_PER_ROW);
    let origin_birth = textureLoad(ring, texel, 0);
    let details = textureLoad(ring, texel + vec2u(1u, 0u), 0);
    let text = textureLoad(ring, texel + vec2u(2u, 0u), 0);
    let glyph_count = details.w;

    // The subtraction wraps, so only the low bits of the two times are needed.
    let life = f32(u.now_ticks - origin_birth.w) / u.lifetime_ticks;
    let position = bitcast<vec3f>(origin_birth.xyz) + vec3f(0.0, 0.0, u.rise * life);
    let centre = u.clip_from_focus * vec4f(position, 1.0);
    var out: Varyings;
    if place >= glyph_count || centre.w < u.near_plane {
        out.clip = vec4f(0.0, 0.0, 0.0, 1.0);
        return out;
    }

    var pen = 0.0;
    for (var other = 0u; other < glyph_count; other++) {
        pen += u.tiles[glyph_at(text, other)].advance * select(-0.5, 0.5, other < place);
    }
    let sample_at = life * f32(CURVE_SAMPLES);
    let samples = u.curves[min(u32(sample_at), CURVE_SAMPLES - 1u)];
    let scale_opacity = mix(samples.xy, samples.zw, fract(sample_at));
    let height = bitcast<f32>(details.x) * scale_opacity.x;
    out.height_px = height * u.clip_per_cm.y / centre.w * u.half_height_px;

    let tile = u.tiles[glyph_at(text, place)];
    let margin = min(u.outline_width + 0.5 / out.height_px, u.distance_scale_bias.y);
    // Two triangles' corners, as one bit per vertex for each axis.
    let is_far = ((vec2u(0x1au, 0x34u) >> vec2u(index - quad * 6u)) & vec2u(1u)) != vec2u(0u);
    let corner = select(tile.ink_min - margin, tile.ink_max + margin, is_far);
    let drift = bitcast<f32>(details.y) * u.scatter * life;
    let offset = (corner + vec2f(pen, -0.5)) * height + vec2f(drift, 0.0);

    out.clip = vec4f((centre.xy + offset * u.clip_per_cm) / centre.w, 0.0, 1.0);
    out.uv = tile.uv_at_pen + corner * u.uv_per_height;
    out.fill_opacity = vec4f(u.fills[details.z].rgb, scale_opacity.y);
    return out;
}

@fragment
fn fragment(in: Varyings) -> @location(0) vec4f {
    let texel = textureSampleLevel(atlas, atlas_sampler, in.uv, 0.0).r;
    let distance = texel * u.distance_scale_bias.x + u.distance_scale_bias.y;
    let fill = saturate(0.5 - distance * in.height_px);
    let cover = saturate(0.5 - (distance - u.outline_width) * in.height_px);
    let color = in.fill_opacity.rgb * fill + u.outline_color.rgb * (cover - fill);
    return vec4f(color, cover) * in.fill_opacity.a;
}
