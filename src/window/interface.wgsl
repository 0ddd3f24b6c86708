// egui's triangles. Colours are premultiplied, and are blended as encoded sRGB, as egui expects.

// Whether the surface encodes what is written to it, which must then be undone in advance.
override surface_is_srgb = false;

@group(0) @binding(0) var image: texture_2d<f32>;
@group(0) @binding(1) var image_sampler: sampler;

struct Varyings {
    @builtin(position) clip: vec4f,
    @location(0) uv: vec2f,
    @location(1) color: vec4f,
}

@vertex
fn vertex(@location(0) clip: vec2f, @location(1) uv: vec2f, @location(2) color: vec4f) -> Varyings {
    return Varyings(vec4f(clip, 0.0, 1.0), uv, color);
}

@fragment
fn fragment(in: Varyings) -> @location(0) vec4f {
    let color = in.color * textureSampleLevel(image, image_sampler, in.uv, 0.0);
    if surface_is_srgb {
        let linear = select(pow((color.rgb + 0.055) / 1.055, vec3f(2.4)), color.rgb / 12.92, color.rgb < vec3f(0.04045));
        return vec4f(linear, color.a);
    }
    return color;
}
