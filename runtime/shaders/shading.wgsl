// Colours one pixel of a glyph.

// What a quad's pixels are made of.
const FROM_GLOW = -1.0;
const FROM_FIELD = 0.0;
// The paint, tinted by the fill.
const FROM_PAINT = 1.0;
// A share of the paint as it is, plus the fill in the paint's shape.
const FROM_PAINT_AND_FILL = 2.0;
// It is added to one of those if the fill is the look's ramp.
const WITH_RAMP = 4.0;

// What a vertex hands to its pixels. There are millions of those, so all that can be is worked out per vertex.
struct Shading {
    // In the field's texels, and then in the paints.
    uvs: vec4f,
    // The fill's colour, and the glyph's depth in the scenery: the near plane's distance over its own. With a ramp, the
    // colour's place has the height up the glyph, the look and the flash.
    fill_color_and_depth: vec4f,
    // The outline's colour, and the whole glyph's opacity.
    outline_color_and_opacity: vec4f,
    // A texel of the field times x, plus y, is the fill's coverage, and plus z the outline's. What the pixels are made
    // of is in w, and for `FROM_PAINT_AND_FILL` the share is in y. They share a vector, since each one costs every triangle.
    coverage_terms: vec4f,
}

// Each texel holds the four that a bilinear filter needs.
fn field_at(distances: texture_2d<f32>, texel: vec2f) -> f32 {
    let four = textureLoad(distances, vec2i(texel), 0);
    let between = fract(texel);
    let rows = mix(four.xz, four.yw, between.x);
    return mix(rows.x, rows.y, between.y);
}

fn ramp_color(looks: Table, height_look_and_flash: vec3f) -> vec3f {
    let look = u32(height_look_and_flash.y + 0.5);
    let color = between_samples(looks, look, FIRST_RAMP_SAMPLE, RAMP_SEGMENTS, height_look_and_flash.x).rgb;
    return mix(color, of_row(looks, look, FLASH_COLOR_AND_GLOW_WIDTH).rgb, height_look_and_flash.z);
}

// A pixel's colour, in linear light and premultiplied.
fn shade(looks: Table, distances: texture_2d<f32>, paints: texture_2d<f32>, paint_sampler: sampler, at: Shading) -> vec4f {
    var source = at.coverage_terms.w;
    var fill_color = at.fill_color_and_depth.rgb;
    if has_ramps && source >= WITH_RAMP {
        source -= WITH_RAMP;
        fill_color = ramp_color(looks, fill_color);
    }
    let field = field_at(distances, at.uvs.xy) * at.coverage_terms.x;
    var fill = vec4f(fill_color, 1.0) * saturate(field + at.coverage_terms.y);
    // The outline's coverage includes the fill's.
    let coverage = saturate(field + at.coverage_terms.z);
    var outline_alpha = coverage - fill.a;

    if has_painted_glyphs {
        let paint = textureSample(paints, paint_sampler, at.uvs.zw);
        let with_fill = paint.rgb * at.coverage_terms.y + fill_color * paint.a;
        fill = select(fill, vec4f(select(paint.rgb * fill_color, with_fill, source == FROM_PAINT_AND_FILL), paint.a), source >= FROM_PAINT);
        outline_alpha = select(outline_alpha, coverage * (1.0 - paint.a), source >= FROM_PAINT);
    }
    var color = fill + vec4f(at.outline_color_and_opacity.rgb, 1.0) * outline_alpha;
    if has_effects {
        // Light falls off steeply, and adds more to the picture than it hides.
        let glow = vec4f(at.outline_color_and_opacity.rgb, 0.6) * coverage * coverage * coverage;
        color = select(color, glow, source == FROM_GLOW);
    }
    return color * at.outline_color_and_opacity.a;
}
