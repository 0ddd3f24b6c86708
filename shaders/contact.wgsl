// How much of the sky is hidden from each pixel by what lies near it, found from a depth at half size.

// Things further apart than this do not shade each other.
const REACH_CM = 60.0;
// However near the camera, it looks no further than this share of the picture's height.
const WIDEST = 0.12;
const TAPS = 8;
const STRENGTH = 3.8;
// What rises less than this from a surface is taken for the surface itself.
const LEAST_SINE = 0.15;

struct ContactUniforms {
    // Of half the view's angles.
    tangents: vec2f,
    near_plane_cm: f32,
}

@group(0) @binding(0) var<uniform> uniforms: ContactUniforms;
// The depth for the first pass, and what that found for the second.
@group(0) @binding(1) var source: texture_2d<f32>;

fn view_position(texel: vec2i) -> vec3f {
    let spot = (vec2f(texel) + 0.5) / vec2f(textureDimensions(source)) * 2.0 - 1.0;
    return vec3f(spot * uniforms.tangents, 1.0) * (uniforms.near_plane_cm / max(texel_at(source, texel).r, 1e-7));
}

// Toward whichever neighbour is on the same surface.
fn slope(position: vec3f, texel: vec2i, step: vec2i) -> vec3f {
    let ahead = view_position(texel + step) - position;
    let behind = position - view_position(texel - step);
    return select(ahead, behind, abs(behind.z) < abs(ahead.z));
}

// It gives the openness, and the logarithm of the depth.
@fragment
fn find_fragment(in: Varyings) -> @location(0) vec4f {
    let texel = vec2i(in.clip.xy);
    let position = view_position(texel);
    let normal = normalize(cross(slope(position, texel, vec2i(0, 1)), slope(position, texel, vec2i(1, 0))));
    let radius_texels = min(REACH_CM / (2.0 * uniforms.tangents.y * position.z), WIDEST) * f32(textureDimensions(source).y);
    // Each pixel of a square of nine looks at other points, and the second pass averages that square.
    let variation = f32(texel.x % 3 + 3 * (texel.y % 3));
    let turn = vec2f(cos(variation * 2.79), sin(variation * 2.79));
    var hidden = 0.0;
    for (var tap = 0; tap < TAPS; tap++) {
        let way = normalize(on_disc(f32(tap), 1.0)) * (f32(tap) + (variation + 1.0) / 9.0) / f32(TAPS);
        let offset = vec2f(way.x * turn.x - way.y * turn.y, way.x * turn.y + way.y * turn.x) * radius_texels;
        let to_other = view_position(vec2i(in.clip.xy + offset)) - position;
        let distance_squared = dot(to_other, to_other) + 1e-2;
        let sine = dot(to_other, normal) * inverseSqrt(distance_squared);
        hidden += saturate(sine - LEAST_SINE) * saturate(1.0 - distance_squared / (2.0 * REACH_CM * REACH_CM));
    }
    return vec4f(exp(-STRENGTH * hidden / f32(TAPS)), log2(position.z), 0.0, 1.0);
}

@fragment
fn smooth_fragment(in: Varyings) -> @location(0) vec4f {
    let texel = vec2i(in.clip.xy);
    let own_depth = texel_at(source, texel).g;
    var sum = vec2f(0.0);
    for (var neighbour = 0; neighbour < 9; neighbour++) {
        let other = texel_at(source, texel + vec2i(neighbour % 3, neighbour / 3) - 1);
        sum += vec2f(other.r, 1.0) * saturate(1.5 - 16.0 * abs(other.g - own_depth));
    }
    return vec4f(sum.x / sum.y, 0.0, 0.0, 1.0);
}
