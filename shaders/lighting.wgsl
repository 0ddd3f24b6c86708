// Cool moonlight with cast shadows, warm torches without, and fog. All in linear light.

@group(1) @binding(0) var shadow_map: texture_depth_2d;
@group(1) @binding(1) var shadow_sampler: sampler_comparison;

const MOONLIGHT = vec3f(0.40, 0.52, 0.80);
const SKY = vec3f(0.06, 0.09, 0.18);
const BOUNCE = vec3f(0.05, 0.042, 0.05);
const TORCHLIGHT = vec3f(7.0, 2.9, 0.75);
const TORCH_REACH = 1150.0;
const TORCH_CORE = 190.0;
const FOG_DEPTH = 2600.0;

// The normal of the triangle under this pixel, on the side that the eye sees.
fn face_normal(position: vec3f) -> vec3f {
    let normal = normalize(cross(dpdx(position), dpdy(position)));
    return normal * -sign(dot(normal, position));
}

fn moon_visibility(position: vec3f, normal: vec3f) -> f32 {
    // Stepping off the surface keeps it from shadowing itself.
    let from_focus = position - globals.focus + normal * 4.0;
    let at = (globals.shadow_from_focus * vec4f(from_focus, 1.0)).xyz;
    let uv = at.xy * vec2f(0.5, -0.5) + 0.5;
    var lit = 0.0;
    for (var tap = 0u; tap < 4u; tap++) {
        let offset = (vec2f(f32(tap & 1u), f32(tap >> 1u)) - 0.5) * 1.2 * globals.shadow_texel;
        lit += 0.25 * textureSampleCompareLevel(shadow_map, shadow_sampler, uv + offset, at.z);
    }
    let outside = max(max(abs(at.x), abs(at.y)), abs(at.z * 2.0 - 1.0));
    return mix(lit, 1.0, smoothstep(0.9, 1.0, outside));
}

fn torchlight(position: vec3f, normal: vec3f) -> vec3f {
    var total = 0.0;
    for (var index = 0u; index < globals.torch_count; index++) {
        let to_torch = globals.torches[index].xyz - position;
        let squared = dot(to_torch, to_torch);
        let window = saturate(1.0 - squared / (TORCH_REACH * TORCH_REACH));
        // Light wraps a little past the terminator, as it does from a broad flame.
        let facing = saturate(dot(normal, to_torch) * inverseSqrt(squared + 1.0) * 0.8 + 0.2);
        total += facing * window * window / (1.0 + squared / (TORCH_CORE * TORCH_CORE));
    }
    return TORCHLIGHT * total;
}

// `normal` may be bumped; `face` is the true surface.
fn incoming_light(position: vec3f, normal: vec3f, face: vec3f) -> vec3f {
    let moon = saturate(dot(normal, globals.to_moon)) * moon_visibility(position, face);
    return mix(BOUNCE, SKY, normal.z * 0.5 + 0.5) + MOONLIGHT * moon + torchlight(position, normal);
}

// Rolls highlights off and adds fog.
fn finish(color: vec3f, position: vec3f) -> vec4f {
    let clear = exp(-max(length(position) - globals.fog_start, 0.0) / FOG_DEPTH);
    let fogged = mix(globals.fog_color, 1.0 - exp(-1.25 * color), clear);
    let grey = vec3f(dot(fogged, vec3f(0.2126, 0.7152, 0.0722)));
    return vec4f(mix(grey, fogged, globals.saturation), 1.0);
}
