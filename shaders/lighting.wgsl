// A key light that casts shadows, warm torches that do not, ambient light and fog.

@group(1) @binding(0) var shadow_map: texture_depth_2d;
@group(1) @binding(1) var shadow_sampler: sampler_comparison;

const TORCHLIGHT = vec3f(7.0, 2.9, 0.75);
// A torch's light has fallen to about half at the first distance, and to nothing at the second.
const TORCH_HALF_CM = 190.0;
const TORCH_REACH_CM = 1150.0;

// Stepping this far off a surface keeps it from shadowing itself.
const SHADOW_NORMAL_OFFSET_CM = 4.0;
const SHADOW_TAP_SPACING_TEXELS = 1.2;

const EXPOSURE = 1.25;
// The weights of Rec. 709.
const LUMINANCE = vec3f(0.2126, 0.7152, 0.0722);

// The normal of the triangle under this pixel, on the side that the eye sees.
fn face_normal(position: vec3f) -> vec3f {
    let normal = normalize(cross(dpdx(position), dpdy(position)));
    return normal * -sign(dot(normal, position));
}

// From 0 in full shadow to 1 in none. Four filtered taps in a square soften the edge.
fn key_visibility(position: vec3f, normal: vec3f) -> f32 {
    let from_focus = position - globals.focus + normal * SHADOW_NORMAL_OFFSET_CM;
    let shadow_clip = (globals.shadow_from_focus * vec4f(from_focus, 1.0)).xyz;
    let uv = shadow_clip.xy * vec2f(0.5, -0.5) + 0.5;
    var visibility = 0.0;
    for (var tap = 0u; tap < 4u; tap++) {
        let corner = vec2f(f32(tap & 1u), f32(tap >> 1u)) - 0.5;
        let offset = corner * SHADOW_TAP_SPACING_TEXELS * globals.shadow_texel_uv;
        visibility += 0.25 * textureSampleCompareLevel(shadow_map, shadow_sampler, uv + offset, shadow_clip.z);
    }
    // Shadows fade out over the last tenth of the box that the map covers.
    let toward_edge = max(max(abs(shadow_clip.x), abs(shadow_clip.y)), abs(shadow_clip.z * 2.0 - 1.0));
    return mix(visibility, 1.0, smoothstep(0.9, 1.0, toward_edge));
}

fn torchlight(position: vec3f, normal: vec3f) -> vec3f {
    var total = 0.0;
    for (var torch = 0u; torch < globals.torch_count; torch++) {
        let to_torch = globals.torches[torch] - position;
        let distance_squared = dot(to_torch, to_torch);
        let cutoff = saturate(1.0 - distance_squared / (TORCH_REACH_CM * TORCH_REACH_CM));
        // Light wraps a little past the terminator, as it does from a broad flame.
        let facing = saturate(dot(normal, to_torch) * inverseSqrt(distance_squared + 1.0) * 0.8 + 0.2);
        total += facing * cutoff * cutoff / (1.0 + distance_squared / (TORCH_HALF_CM * TORCH_HALF_CM));
    }
    return TORCHLIGHT * total;
}

// All the diffuse light on a surface. `shading_normal` may be bumped, and `true_normal` is not.
fn incoming_light(position: vec3f, shading_normal: vec3f, true_normal: vec3f) -> vec3f {
    let key = saturate(dot(shading_normal, globals.to_key_light)) * key_visibility(position, true_normal);
    let ambient = mix(globals.bounce_light, globals.sky_light, shading_normal.z * 0.5 + 0.5);
    return ambient + globals.key_light * key + torchlight(position, shading_normal);
}

// Turns the light that leaves a surface into its pixel: rolls highlights off, adds fog and
// applies the saturation.
fn to_pixel(light: vec3f, position: vec3f) -> vec4f {
    let transmittance = exp(-max(length(position) - globals.fog_start_cm, 0.0) * globals.fog_per_cm);
    let tone_mapped = 1.0 - exp(-EXPOSURE * light);
    let fogged = mix(globals.fog_color, tone_mapped, transmittance);
    let grey = vec3f(dot(fogged, LUMINANCE));
    return vec4f(mix(grey, fogged, globals.saturation), 1.0);
}
