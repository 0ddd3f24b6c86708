// One texture over a whole target, through a colour matrix and perhaps a blur.

// How many taps a blur takes on each side. Zero for none.
override taps = 0;

struct Uniforms {
    color: mat4x4f,
    // Added to the result.
    bias: vec4f,
    uv_scale: vec2f,
    // Between a blur's taps.
    blur_step: vec2f,
}

@group(0) @binding(0) var<uniform> u: Uniforms;
@group(0) @binding(1) var source: texture_2d<f32>;
@group(0) @binding(2) var source_sampler: sampler;

struct Varyings {
    @builtin(position) clip: vec4f,
    @location(0) uv: vec2f,
}

// One triangle that covers the target.
@vertex
fn vertex(@builtin(vertex_index) corner: u32) -> Varyings {
    let clip = vec2f(f32(corner & 1u), f32(corner >> 1u)) * 4.0 - 1.0;
    return Varyings(vec4f(clip, 0.0, 1.0), clip * vec2f(0.5, -0.5) * u.uv_scale + 0.5);
}

@fragment
fn fragment(in: Varyings) -> @location(0) vec4f {
    var sum = vec4f(0.0);
    var total = 0.0;
    for (var tap = -taps; tap <= taps; tap++) {
        let weight = exp(-3.0 * f32(tap * tap) / f32(max(taps * taps, 1)));
        sum += weight * textureSampleLevel(source, source_sampler, in.uv + u.blur_step * f32(tap), 0.0);
        total += weight;
    }
    return u.color * (sum / total) + u.bias;
}
