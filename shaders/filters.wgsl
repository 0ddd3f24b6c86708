// One texture over a whole target, through a colour matrix and perhaps a blur along one axis.

// Zero for no blur.
override taps_per_side = 0;

// The blur is a Gaussian whose outermost taps weigh e to the minus this.
const BLUR_FALLOFF = 3.0;

struct FilterUniforms {
    // Multiplies the source's premultiplied RGBA.
    color_matrix: mat4x4f,
    // Added to the result.
    color_bias: vec4f,
    // The share of the source that is shown, about its middle.
    uv_scale: vec2f,
    // From one of the blur's taps to the next.
    blur_step_uv: vec2f,
}

@group(0) @binding(0) var<uniform> uniforms: FilterUniforms;
@group(0) @binding(1) var source: texture_2d<f32>;
@group(0) @binding(2) var source_sampler: sampler;

fn source_uv(in: Varyings) -> vec2f {
    return (in.uv - 0.5) * uniforms.uv_scale + 0.5;
}

@fragment
fn fragment(in: Varyings) -> @location(0) vec4f {
    var weighted_sum = vec4f(0.0);
    var total_weight = 0.0;
    for (var tap = -taps_per_side; tap <= taps_per_side; tap++) {
        let weight = exp(-BLUR_FALLOFF * f32(tap * tap) / f32(max(taps_per_side * taps_per_side, 1)));
        let uv = source_uv(in) + uniforms.blur_step_uv * f32(tap);
        weighted_sum += weight * textureSampleLevel(source, source_sampler, uv, 0.0);
        total_weight += weight;
    }
    return uniforms.color_matrix * (weighted_sum / total_weight) + uniforms.color_bias;
}

@fragment
fn copy_fragment(in: Varyings) -> @location(0) vec4f {
    return textureSampleLevel(source, source_sampler, in.uv, 0.0);
}
