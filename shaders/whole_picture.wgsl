// What the passes over a whole picture share.

struct Varyings {
    @builtin(position) clip: vec4f,
    @location(0) uv: vec2f,
}

// One triangle that covers the target.
@vertex
fn vertex(@builtin(vertex_index) corner: u32) -> Varyings {
    let spot = vec2f(f32(corner & 1u), f32(corner >> 1u)) * 4.0 - 1.0;
    return Varyings(vec4f(spot, 0.0, 1.0), spot * vec2f(0.5, -0.5) + 0.5);
}

// Beyond its edges, a texture goes on as it ends.
fn texel_at(picture: texture_2d<f32>, texel: vec2i) -> vec4f {
    return textureLoad(picture, clamp(texel, vec2i(0), vec2i(textureDimensions(picture)) - 1), 0);
}

// One of so many points that fill a disc of radius 1 evenly, each a golden angle on from the last.
fn on_disc(index: f32, count: f32) -> vec2f {
    let angle = index * 2.39996323;
    return vec2f(cos(angle), sin(angle)) * sqrt((index + 0.5) / count);
}
