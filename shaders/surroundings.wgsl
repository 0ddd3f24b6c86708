// What reaches a surface from around it: the key light past its shadows, and the sky.

// A draft has one small shadow map, no contact shading and no picture of the sky in its reflections.
override is_sharp = true;

// In a sharp picture, the wide map is on the left and the near one on the right.
@group(1) @binding(0) var shadow_maps: texture_2d<f32>;
@group(1) @binding(1) var contact_shading: texture_2d<f32>;
@group(1) @binding(2) var sky: texture_2d<f32>;
@group(1) @binding(3) var screen_sampler: sampler;
@group(1) @binding(4) var sky_sampler: sampler;

const PI = 3.14159265;
// Stepping this far off a surface keeps it from shadowing itself.
const SHADOW_OFFSET_TEXELS = 1.6;
// From the mipmap that a mirror shows to the one for the roughest surface.
const SKY_ROUGHNESS_LEVELS = 5.0;

// Depth is reversed, so a point is lit if its own is the greater.
fn is_lit(texel: vec2i, depth: f32) -> f32 {
    return step(textureLoad(shadow_maps, texel, 0).r, depth);
}

fn lit_row(first: vec2i, depth: f32) -> vec4f {
    return vec4f(is_lit(first, depth), is_lit(first + vec2i(1, 0), depth), is_lit(first + vec2i(2, 0), depth), is_lit(first + vec2i(3, 0), depth));
}

// The cubic B-spline's, under which no texel's corner shows.
fn spline_weights(t: f32) -> vec4f {
    let near = vec2f(t, 1.0 - t);
    let inner = (3.0 * near - 6.0) * near * near + 4.0;
    let outer = near * near * near;
    return vec4f(outer.y, inner, outer.x) / 6.0;
}

// From 0 in full shadow to 1 in none. The maps stay put in the world, so shadows do not crawl as the camera moves.
// They are filtered by hand, which a software rasteriser does faster than a sampler's comparison.
fn key_visibility(position: vec3f, normal: vec3f) -> f32 {
    let wide = (globals.shadow_from_focus * vec4f(position - globals.focus, 1.0)).xyz;
    let from_middle = max(abs(wide.x), abs(wide.y));
    let is_near = is_sharp && from_middle * globals.near_shadow_zoom < 0.98;
    let zoom = select(1.0, globals.near_shadow_zoom, is_near);
    let offset = normal * (select(0.7, SHADOW_OFFSET_TEXELS, is_sharp) * globals.shadow_texel_cm / zoom);
    let point = wide + (globals.shadow_from_focus * vec4f(offset, 0.0)).xyz;
    let uv = clamp(point.xy * zoom, vec2f(-0.99), vec2f(0.99)) * vec2f(0.5, -0.5) + vec2f(0.5 + f32(is_near), 0.5);
    let place = uv * globals.shadow_side_texels - 0.5;
    let first = vec2i(place);
    let between = fract(place);

    var visibility: f32;
    if is_sharp {
        let rows = mat4x4f(lit_row(first - 1, point.z), lit_row(first + vec2i(-1, 0), point.z), lit_row(first + vec2i(-1, 1), point.z), lit_row(first + vec2i(-1, 2), point.z));
        visibility = dot(spline_weights(between.x), rows * spline_weights(between.y));
    } else {
        let left = vec2f(is_lit(first, point.z), is_lit(first + vec2i(0, 1), point.z));
        let rows = mix(left, vec2f(is_lit(first + vec2i(1, 0), point.z), is_lit(first + 1, point.z)), between.x);
        visibility = mix(rows.x, rows.y, between.y);
    }
    // Shadows fade out over the last tenth of the box that the wide map covers.
    return mix(visibility, 1.0, smoothstep(0.9, 1.0, max(from_middle, abs(wide.z * 2.0 - 1.0))));
}

// The share of the sky that nothing nearby hides from what is at this pixel.
fn openness(pixel: vec2f) -> f32 {
    if is_sharp {
        return textureSampleLevel(contact_shading, screen_sampler, pixel / globals.picture_size_px, 0.0).r;
    }
    return 1.0;
}

fn sky_light_on(normal: vec3f) -> vec3f {
    let n = vec4f(normal, 1.0);
    return max(vec3f(dot(n, globals.irradiance[0] * n), dot(n, globals.irradiance[1] * n), dot(n, globals.irradiance[2] * n)), vec3f(0.0));
}

fn coarse_sky_light_on(normal: vec3f) -> vec3f {
    return max((globals.coarse_irradiance * vec4f(normal, 1.0)).rgb, vec3f(0.0));
}

fn sky_toward(way: vec3f, level: f32) -> vec3f {
    let angles = vec2f(atan2(way.y, way.x + 1e-9), acos(clamp(way.z, -1.0, 1.0)));
    let uv = angles / vec2f(2.0 * PI, PI) + vec2f(0.5 - globals.sky_turn, 0.0);
    return textureSampleLevel(sky, sky_sampler, uv, level).rgb * globals.ambient;
}

fn sky_mirrored(way: vec3f, roughness: f32) -> vec3f {
    return sky_toward(way, globals.sky_mirror_level + SKY_ROUGHNESS_LEVELS * roughness);
}
