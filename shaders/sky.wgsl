// The sky, wherever nothing else has been drawn.

struct Varyings {
    @builtin(position) clip: vec4f,
    @location(0) way: vec3f,
}

// One triangle that covers the picture, infinitely far away.
@vertex
fn vertex(@builtin(vertex_index) corner: u32) -> Varyings {
    let spot = vec2f(f32(corner & 1u), f32(corner >> 1u)) * 4.0 - 1.0;
    return Varyings(vec4f(spot, 0.0, 1.0), (globals.way_from_spot * vec4f(spot, 1.0, 0.0)).xyz);
}

@fragment
fn fragment(in: Varyings) -> @location(0) vec4f {
    let way = normalize(in.way);
    // It meets the fog at the horizon, where an endless plane fades into that.
    let fog = select(0.0, 1.0 - smoothstep(0.0, 0.08, way.z), globals.fog_per_cm > 0.0);
    return vec4f(mix(sky_toward(way, 0.0) * globals.sky_shown, globals.fog_color, fog), AS_LIGHT);
}
