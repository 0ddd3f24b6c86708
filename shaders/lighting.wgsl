// A key light that casts shadows, warm torches that do not, ambient light and fog.
//
// With no graphics card this is most of a picture's time. A software rasteriser runs both sides of every
// branch and reads an indexed uniform once for each pixel, so there is neither branch nor loop here.

@group(1) @binding(0) var shadow_map: texture_2d<f32>;

const TORCHLIGHT = vec3f(7.0, 2.9, 0.75);
// A torch's light has fallen to about half at the first distance, and to nothing at the second.
const TORCH_HALF_CM = 190.0;
const TORCH_REACH_CM = 1150.0;

// Stepping this far off a surface keeps it from shadowing itself.
const SHADOW_NORMAL_OFFSET_CM = 4.0;


const EXPOSURE = 1.25;
// The weights of Rec. 709.
const LUMINANCE = vec3f(0.2126, 0.7152, 0.0722);

// The normal of the triangle under this pixel, on the side that the eye sees.
fn face_normal(position: vec3f) -> vec3f {
    let normal = normalize(cross(dpdx(position), dpdy(position)));
    return normal * -sign(dot(normal, position));
}

// From 0 in full shadow to 1 in none. It is filtered by hand, which costs less than a sampler's comparison.
fn key_visibility(position: vec3f, normal: vec3f) -> f32 {
    let from_focus = position - globals.focus + normal * SHADOW_NORMAL_OFFSET_CM;
    let shadow_clip = (globals.shadow_from_focus * vec4f(from_focus, 1.0)).xyz;
    let uv = clamp(shadow_clip.xy, vec2f(-0.99), vec2f(0.99)) * vec2f(0.5, -0.5) + 0.5;
    let place = uv * globals.shadow_side_texels - 0.5;
    let first = vec2i(place);
    let blockers = vec4f(
        textureLoad(shadow_map, first, 0).r,
        textureLoad(shadow_map, first + vec2i(1, 0), 0).r,
        textureLoad(shadow_map, first + vec2i(0, 1), 0).r,
        textureLoad(shadow_map, first + vec2i(1, 1), 0).r,
    );
    // Depth is reversed, so a point is lit if its own is the greater.
    let is_lit = step(blockers, vec4f(shadow_clip.z));
    let between = fract(place);
    let rows = mix(is_lit.xz, is_lit.yw, between.x);
    let visibility = mix(rows.x, rows.y, between.y);
    // Shadows fade out over the last tenth of the box that the map covers.
    let toward_edge = max(max(abs(shadow_clip.x), abs(shadow_clip.y)), abs(shadow_clip.z * 2.0 - 1.0));
    return mix(visibility, 1.0, smoothstep(0.9, 1.0, toward_edge));
}

// The light of four torches, whose x, y and z are the columns.
fn light_of_torches(torches: mat4x4f, position: vec3f, normal: vec3f) -> f32 {
    let to_x = torches[0] - position.x;
    let to_y = torches[1] - position.y;
    let to_z = torches[2] - position.z;
    let distance_squared = to_x * to_x + to_y * to_y + to_z * to_z;
    let cutoff = saturate(1.0 - distance_squared * (1.0 / (TORCH_REACH_CM * TORCH_REACH_CM)));
    let along_normal = to_x * normal.x + to_y * normal.y + to_z * normal.z;
    // Light wraps a little past the terminator, as it does from a broad flame.
    let facing = saturate(along_normal * inverseSqrt(distance_squared + 1.0) * 0.8 + 0.2);
    return dot(facing * cutoff, cutoff / (1.0 + distance_squared * (1.0 / (TORCH_HALF_CM * TORCH_HALF_CM))));
}

fn torchlight(position: vec3f, normal: vec3f) -> vec3f {
    return TORCHLIGHT * (light_of_torches(globals.torches[0], position, normal) + light_of_torches(globals.torches[1], position, normal));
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
