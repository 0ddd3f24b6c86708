// From the scenery's light to its picture: depth of field, bloom, exposure and the tone curve.

override has_bloom = false;
override has_blur = false;

// The Rust constants of the same names.
const TONE_TABLE_SIDE = 40.0;
const DARKEST_STOP = -9.0;
const STOP_COUNT = 14.0;

// Only light that is brighter than this blooms.
const BLOOM_FROM = 1.0;
const BLUR_TAPS = 32;
// The weights of Rec. 709.
const LUMINANCE = vec3f(0.2126, 0.7152, 0.0722);

struct LensUniforms {
    // It multiplies the light.
    exposure: f32,
    bloom: f32,
    // 1 keeps colours as they are, and 0 turns them grey.
    saturation: f32,
    // The nearest and the furthest that is sharp, as multiples of the near plane's distance.
    sharp_range: vec2f,
    // The blur of what is infinitely far away, in texels at half size.
    blur_radius: f32,
}

@group(0) @binding(0) var<uniform> uniforms: LensUniforms;
@group(0) @binding(1) var source: texture_2d<f32>;
@group(0) @binding(2) var depths: texture_2d<f32>;
@group(0) @binding(3) var bloom: texture_2d<f32>;
@group(0) @binding(4) var blur: texture_2d<f32>;
@group(0) @binding(5) var tone_table: texture_3d<f32>;
@group(0) @binding(6) var linear_sampler: sampler;

fn source_at(uv: vec2f) -> vec4f {
    return textureSampleLevel(source, linear_sampler, uv, 0.0);
}

// The mean of sixteen texels.
fn softened(uv: vec2f) -> vec4f {
    let step = vec3f(1.0 / vec2f(textureDimensions(source)), 0.0);
    return (source_at(uv + step.xy) + source_at(uv - step.xy) + source_at(uv + step.xz - step.zy) + source_at(uv - step.xz + step.zy)) / 4.0;
}

@fragment
fn bright_fragment(in: Varyings) -> @location(0) vec4f {
    let light = softened(in.uv);
    let exposed = light.rgb * light.a * uniforms.exposure;
    let peak = max(exposed.r, max(exposed.g, exposed.b));
    return vec4f(exposed * smoothstep(0.5 * BLOOM_FROM, 2.0 * BLOOM_FROM, peak), 0.0);
}

// Its alpha of 0 makes blending add it.
@fragment
fn soften_fragment(in: Varyings) -> @location(0) vec4f {
    return vec4f(softened(in.uv).rgb, 0.0);
}

// The light at half size, with the radius of its blur in alpha. That is negative in front of what is sharp.
@fragment
fn halve_fragment(in: Varyings) -> @location(0) vec4f {
    let texel = vec2i(in.clip.xy);
    // A texel that has any of a sharp silhouette in it must not smear that over the background.
    let beside = vec4f(texel_at(depths, texel + vec2i(1, 0)).r, texel_at(depths, texel - vec2i(1, 0)).r, texel_at(depths, texel + vec2i(0, 1)).r, texel_at(depths, texel - vec2i(0, 1)).r);
    let ratios = uniforms.sharp_range * max(max(max(beside.x, beside.y), max(beside.z, beside.w)), texel_at(depths, texel).r);
    return vec4f(source_at(in.uv).rgb, (saturate(1.0 - ratios.y) - saturate(ratios.x - 1.0)) * uniforms.blur_radius);
}

// Gathers the light of each texel whose blur reaches this one. It is premultiplied by how much of it is to show.
@fragment
fn blur_fragment(in: Varyings) -> @location(0) vec4f {
    let own = source_at(in.uv);
    let area_of_tap = uniforms.blur_radius * uniforms.blur_radius / f32(BLUR_TAPS) + 0.25;
    var weights = min(area_of_tap / (own.a * own.a + 0.25), 1.0);
    var sum = vec4f(own.rgb, abs(own.a)) * weights;
    for (var tap = 0; tap < BLUR_TAPS; tap++) {
        let offset = on_disc(f32(tap), f32(BLUR_TAPS)) * uniforms.blur_radius;
        let other = source_at(in.uv + offset / vec2f(textureDimensions(source)));
        // What is behind a texel shows only as far as that is blurred itself.
        let reach = select(abs(other.a), min(abs(other.a), abs(own.a)), other.a > own.a);
        let weight = saturate(reach - length(offset) + 0.5) * min(area_of_tap / (reach * reach + 0.25), 1.0);
        sum += vec4f(other.rgb, reach) * weight;
        weights += weight;
    }
    return vec4f(sum.rgb / weights, 1.0) * smoothstep(0.25, 1.0, sum.a / weights);
}

fn encoded(linear: vec3f) -> vec3f {
    return select(1.055 * pow(linear, vec3f(1.0 / 2.4)) - 0.055, 12.92 * linear, linear < vec3f(0.0031308));
}

// It gives sRGB, as the table does.
@fragment
fn fragment(in: Varyings) -> @location(0) vec4f {
    let lit = textureLoad(source, vec2i(in.clip.xy), 0);
    var color = max(lit.rgb, vec3f(0.0));
    if has_blur {
        let blurred = textureSampleLevel(blur, linear_sampler, in.uv, 0.0);
        color = color * (1.0 - blurred.a) + blurred.rgb;
    }
    color = mix(vec3f(dot(color, LUMINANCE)), color, uniforms.saturation);
    var light = color * uniforms.exposure;
    if has_bloom {
        light += textureSampleLevel(bloom, linear_sampler, in.uv, 0.0).rgb * (uniforms.bloom * uniforms.saturation);
    }
    let along = (log2(light + exp2(DARKEST_STOP)) - DARKEST_STOP) / STOP_COUNT;
    let toned = textureSampleLevel(tone_table, linear_sampler, (along * (TONE_TABLE_SIDE - 1.0) + 0.5) / TONE_TABLE_SIDE, 0.0).rgb;
    return vec4f(mix(encoded(saturate(color)), toned, lit.a), 1.0);
}
