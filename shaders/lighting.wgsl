// The one way in which all scenery is shaded: glTF's model of a surface, or a toon's steps.
//
// With no graphics card this is most of a picture's time. A software rasteriser runs both sides of every branch and
// reads an indexed uniform once for each pixel, so there are no loops, and every choice is made when the pipeline is.
//
// A light's colour is that of a white wall that faces it.

override lamp_groups = 0;
override has_spots = false;
override has_toons = false;
override is_character = false;
// Rough stone mirrors nothing, so it need not pay for that.
override is_glossy = true;

// A smoother surface would have highlights smaller than a pixel, which flicker.
const LEAST_ROUGHNESS = 0.12;
// Contact shading is right only for the sky's light. A little on the rest stands in for lamps' shadows.
const CONTACT_ON_DIRECT = 0.75;

struct Toon {
    shade_color: vec3f,
    // With none, the surface is not a toon.
    steps: f32,
    softness: f32,
    rim: f32,
}

struct Surface {
    position: vec3f,
    pixel: vec2f,
    // The first may be bumped, and the second is not.
    normal: vec3f,
    smooth_normal: vec3f,
    diffuse: vec3f,
    // What it mirrors head on.
    specular: vec3f,
    roughness: f32,
    // The share of the sky that reaches it, by its own map.
    occlusion: f32,
    emission: vec3f,
    toon: Toon,
}

// What some lights give, before the surface's own colours.
struct Gathered {
    diffuse: vec3f,
    // Highlights take the specular colour, but for the part that is mirrored at a grazing angle.
    tinted: vec3f,
    grazing: vec3f,
}

// The normal of the triangle under this pixel, on the side that the eye sees.
fn face_normal(position: vec3f) -> vec3f {
    let normal = normalize(cross(dpdx(position), dpdy(position)));
    return normal * -sign(dot(normal, position));
}

// A surface, and how it is seen.
struct Seen {
    normal: vec3f,
    roughness: f32,
    to_eye: vec3f,
    // The cosine between those two ways.
    facing: f32,
}

// Highlights are GGX's, with Smith's shadowing and Schlick's Fresnel.
fn add_light(sum: Gathered, seen: Seen, to_light: vec3f, color: vec3f, strength: f32, has_highlight: bool) -> Gathered {
    let cosine = saturate(dot(seen.normal, to_light));
    let arriving = color * (cosine * strength);
    if !has_highlight {
        return Gathered(sum.diffuse + arriving, sum.tinted, sum.grazing);
    }
    let alpha = seen.roughness * seen.roughness;
    let along_view = dot(to_light, seen.to_eye);
    let per_halfway = inverseSqrt(max(2.0 + 2.0 * along_view, 1e-4));
    let halfway = saturate((cosine + seen.facing) * per_halfway);
    let spread = halfway * halfway * (alpha * alpha - 1.0) + 1.0;
    let shadowing = mix(2.0 * cosine * seen.facing, cosine + seen.facing, alpha);
    let highlight = 0.5 * alpha * alpha / (spread * spread * shadowing);
    let grazing = highlight * fresnel((1.0 + along_view) * per_halfway);
    return Gathered(sum.diffuse + arriving, sum.tinted + arriving * (highlight - grazing), sum.grazing + arriving * grazing);
}

fn fresnel(cosine: f32) -> f32 {
    let slant = 1.0 - saturate(cosine);
    return slant * slant * slant * slant * slant;
}

fn add_lamp(sum: Gathered, seen: Seen, position: vec3f, lamp: LampUniforms) -> Gathered {
    let way = lamp.position - position;
    let distance_squared = dot(way, way) + 1e-3;
    let to_lamp = way * inverseSqrt(distance_squared);
    var fade = saturate(1.0 - distance_squared * lamp.inverse_reach_squared);
    if has_spots {
        fade *= saturate(dot(vec4f(to_lamp, 1.0), lamp.cone));
    }
    return add_light(sum, seen, to_lamp, lamp.color, fade * fade / (distance_squared + lamp.radius_squared), is_sharp && is_glossy);
}

fn add_lamp_group(sum: Gathered, seen: Seen, position: vec3f, first: u32) -> Gathered {
    let two = add_lamp(add_lamp(sum, seen, position, globals.lamps[first]), seen, position, globals.lamps[first + 1u]);
    return add_lamp(add_lamp(two, seen, position, globals.lamps[first + 2u]), seen, position, globals.lamps[first + 3u]);
}

fn lamplight(seen: Seen, position: vec3f) -> Gathered {
    var sum = Gathered();
    if lamp_groups > 0 { sum = add_lamp_group(sum, seen, position, 0u); }
    if lamp_groups > 1 { sum = add_lamp_group(sum, seen, position, 4u); }
    if lamp_groups > 2 { sum = add_lamp_group(sum, seen, position, 8u); }
    if lamp_groups > 3 { sum = add_lamp_group(sum, seen, position, 12u); }
    if lamp_groups > 4 { sum = add_lamp_group(sum, seen, position, 16u); }
    if lamp_groups > 5 { sum = add_lamp_group(sum, seen, position, 20u); }
    if lamp_groups > 6 { sum = add_lamp_group(sum, seen, position, 24u); }
    if lamp_groups > 7 { sum = add_lamp_group(sum, seen, position, 28u); }
    return sum;
}

fn add_fill_and_rim(sum: Gathered, seen: Seen) -> Gathered {
    // The rim light keeps to the silhouette, where a real one would flood the side of a face.
    let lit = add_light(sum, seen, globals.to_rim_light, globals.rim_light, (1.0 - seen.facing) * (1.0 - seen.facing), is_sharp);
    // The fill is as broad as a photographer's reflector, and so makes no highlight.
    let fill = globals.fill_light * seen.facing;
    return Gathered(lit.diffuse + fill, lit.tinted + fill, lit.grazing);
}

// What a surface gives back of the sky's light.
fn skylight(surface: Surface, seen: Seen) -> vec3f {
    if !is_glossy {
        return surface.diffuse * coarse_sky_light_on(seen.normal);
    }
    let mirrors = mix(surface.specular, max(vec3f(1.0 - seen.roughness), surface.specular), fresnel(seen.facing));
    let way = reflect(-seen.to_eye, seen.normal);
    if !is_sharp {
        return surface.diffuse * (1.0 - mirrors) * coarse_sky_light_on(seen.normal) + mirrors * coarse_sky_light_on(way);
    }
    // A rough surface mirrors what lies nearer its normal.
    let mirrored = sky_mirrored(normalize(mix(way, seen.normal, seen.roughness * seen.roughness * 0.9)), seen.roughness);
    return surface.diffuse * (1.0 - mirrors) * sky_light_on(seen.normal) + mirrors * mirrored;
}

fn real_shading(surface: Surface, seen: Seen, key_share: f32, lamps: Gathered) -> vec3f {
    var direct = add_light(lamps, seen, globals.to_key_light, globals.key_light, key_share, is_glossy);
    if is_character {
        direct = add_fill_and_rim(direct, seen);
    }
    let of_lights = surface.diffuse * direct.diffuse + surface.specular * direct.tinted + direct.grazing;
    let open = openness(surface.pixel);
    return skylight(surface, seen) * (open * surface.occlusion) + of_lights * mix(1.0, open, CONTACT_ON_DIRECT);
}

fn soft_step(edge: f32, softness: f32, value: f32) -> f32 {
    return saturate((value - edge) / softness + 0.5);
}

// The light is the same all over, so that painted colours stay flat. Only the steps follow the form.
fn toon_shading(surface: Surface, seen: Seen, key_share: f32, lamps: Gathered) -> vec3f {
    let toon = surface.toon;
    let steps = max(toon.steps, 1.0);
    let toward_key = dot(surface.smooth_normal, globals.to_key_light);
    let stair = saturate(toward_key * 0.9 + 0.4) * steps;
    let level = (floor(stair) + soft_step(0.5, min(toon.softness * steps, 1.0), fract(stair))) / steps;
    let lit = min(level, soft_step(0.5, 0.3 + toon.softness, key_share));
    let light = globals.key_light * 0.5 + coarse_sky_light_on(seen.to_eye) + globals.fill_light + lamps.diffuse * 0.6;
    let edge = (1.0 - seen.facing) * saturate(dot(surface.smooth_normal, globals.to_rim_light) + 0.6);
    let rim = soft_step(0.62, toon.softness, edge) * toon.rim * (light + globals.rim_light * 0.2);
    return surface.diffuse * mix(toon.shade_color, vec3f(1.0), lit) * light + rim * (surface.diffuse + 0.25);
}

// The light that reaches the eye from a surface.
fn shade(surface: Surface) -> vec3f {
    let distance_cm = length(surface.position);
    let to_eye = surface.position * (-1.0 / distance_cm);
    let seen = Seen(surface.normal, max(surface.roughness, LEAST_ROUGHNESS), to_eye, clamp(dot(surface.normal, to_eye), 1e-3, 1.0));
    let key_share = key_visibility(surface.position, surface.smooth_normal);
    let lamps = lamplight(seen, surface.position);
    var light = real_shading(surface, seen, key_share, lamps);
    if has_toons {
        light = select(light, toon_shading(surface, seen, key_share, lamps), surface.toon.steps > 0.0);
    }
    let transmittance = exp(-max(distance_cm - globals.fog_start_cm, 0.0) * globals.fog_per_cm);
    // A glint that is brighter than this would leave an edge jagged.
    return mix(globals.fog_color, min(light, vec3f(5.0)) + surface.emission, transmittance);
}
