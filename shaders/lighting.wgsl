// The one way in which all scenery is shaded: glTF's model of a surface, or a toon's steps.
//
// With no graphics card this is most of a picture's time. A software rasteriser runs both sides of every branch and
// reads an indexed uniform once for each pixel, so there are no loops, and every choice is made when the pipeline is.
//
// A light's colour is that of a white wall that faces it.

override lamp_groups = 0;
override has_spots = false;
override has_toons = false;
// Rough stone shows no lamp and no picture of the sky, so it need not pay for them.
override is_glossy = true;

// A smoother surface would have highlights smaller than a pixel, which flicker.
const LEAST_ROUGHNESS = 0.12;
// Contact shading is right only for the sky's light. A little on the rest stands in for lamps' shadows.
const CONTACT_ON_DIRECT = 0.6;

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
    // 1 or 0.
    is_character: f32,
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

// Adds four lights, by the cosines of the ways to them with the normal and with the way to the eye. The columns of
// `colors` are their reds, greens and blues. Highlights are GGX's, with Smith's shadowing and Schlick's Fresnel.
fn add_lights(sum: Gathered, surface: Surface, facing: f32, along_normal: vec4f, along_view: vec4f, strengths: vec4f, colors: mat3x4f, has_highlights: bool) -> Gathered {
    let cosines = saturate(along_normal);
    let arriving = cosines * strengths;
    if !has_highlights {
        return Gathered(sum.diffuse + arriving * colors, sum.tinted, sum.grazing);
    }
    let alpha = surface.roughness * surface.roughness;
    let per_halfway = inverseSqrt(max(2.0 + 2.0 * along_view, vec4f(1e-4)));
    let halfway = saturate((along_normal + facing) * per_halfway);
    let spread = halfway * halfway * (alpha * alpha - 1.0) + 1.0;
    let shadowing = mix(2.0 * cosines * facing, cosines + facing, alpha) + 1e-5;
    let highlight = arriving * (0.5 * alpha * alpha) / (spread * spread * shadowing);
    let slant = 1.0 - saturate((1.0 + along_view) * per_halfway);
    let grazing = highlight * slant * slant * slant * slant * slant;
    return Gathered(sum.diffuse + arriving * colors, sum.tinted + (highlight - grazing) * colors, sum.grazing + grazing * colors);
}

fn add_lamps(sum: Gathered, surface: Surface, to_eye: vec3f, facing: f32, lamps: LampGroup) -> Gathered {
    let ways = mat3x4f(lamps.places[0] - surface.position.x, lamps.places[1] - surface.position.y, lamps.places[2] - surface.position.z);
    let distance_squared = ways[0] * ways[0] + ways[1] * ways[1] + ways[2] * ways[2];
    let per_cm = inverseSqrt(distance_squared + 1e-3);
    var fade = saturate(1.0 - distance_squared * lamps.places[3]);
    if has_spots {
        fade *= saturate((ways[0] * lamps.cones[0] + ways[1] * lamps.cones[1] + ways[2] * lamps.cones[2]) * per_cm + lamps.cones[3]);
    }
    let strengths = fade * fade / (distance_squared + lamps.colors[3]);
    let colors = mat3x4f(lamps.colors[0], lamps.colors[1], lamps.colors[2]);
    return add_lights(sum, surface, facing, ways * surface.normal * per_cm, ways * to_eye * per_cm, strengths, colors, is_sharp && is_glossy);
}

fn lamplight(surface: Surface, to_eye: vec3f, facing: f32) -> Gathered {
    var sum = Gathered();
    if lamp_groups > 0 { sum = add_lamps(sum, surface, to_eye, facing, globals.lamps[0]); }
    if lamp_groups > 1 { sum = add_lamps(sum, surface, to_eye, facing, globals.lamps[1]); }
    if lamp_groups > 2 { sum = add_lamps(sum, surface, to_eye, facing, globals.lamps[2]); }
    if lamp_groups > 3 { sum = add_lamps(sum, surface, to_eye, facing, globals.lamps[3]); }
    if lamp_groups > 4 { sum = add_lamps(sum, surface, to_eye, facing, globals.lamps[4]); }
    if lamp_groups > 5 { sum = add_lamps(sum, surface, to_eye, facing, globals.lamps[5]); }
    if lamp_groups > 6 { sum = add_lamps(sum, surface, to_eye, facing, globals.lamps[6]); }
    if lamp_groups > 7 { sum = add_lamps(sum, surface, to_eye, facing, globals.lamps[7]); }
    return sum;
}

// The key, the fill and the rim.
fn add_far_lights(sum: Gathered, surface: Surface, to_eye: vec3f, facing: f32, key_share: f32) -> Gathered {
    let none = vec3f(0.0);
    let ways = transpose(mat4x3f(globals.to_key_light, globals.to_rim_light, none, none));
    let colors = transpose(mat4x3f(globals.key_light, globals.rim_light, none, none));
    // The rim light keeps to the silhouette, where a real one would flood the side of a face.
    let strengths = vec4f(key_share, surface.is_character * (1.0 - facing) * (1.0 - facing), 0.0, 0.0);
    var lit = add_lights(sum, surface, facing, ways * surface.normal, ways * to_eye, strengths, colors, is_sharp || is_glossy);
    // The fill is as broad as a photographer's reflector, and so makes no highlight.
    let fill = globals.fill_light * (facing * surface.is_character);
    return Gathered(lit.diffuse + fill, lit.tinted + fill, lit.grazing);
}

fn real_shading(surface: Surface, to_eye: vec3f, facing: f32, key_share: f32, lamps: Gathered) -> vec3f {
    let direct = add_far_lights(lamps, surface, to_eye, facing, key_share);
    let from_sky = sky_light_on(surface.normal);
    let mirrored_way = reflect(-to_eye, surface.normal);
    var mirrored = from_sky;
    if is_glossy && is_sharp {
        // A rough surface mirrors what lies nearer its normal.
        mirrored = sky_mirrored(normalize(mix(mirrored_way, surface.normal, surface.roughness * surface.roughness * 0.9)), surface.roughness);
    } else if is_glossy {
        mirrored = sky_light_on(mirrored_way);
    }
    let slant = 1.0 - facing;
    let at_grazing = max(vec3f(1.0 - surface.roughness), surface.specular);
    let mirrors = mix(surface.specular, at_grazing, slant * slant * slant * slant * slant);
    let open = openness(surface.pixel);
    let of_sky = (surface.diffuse * (1.0 - mirrors) * from_sky + mirrors * mirrored) * open * surface.occlusion;
    return of_sky + (surface.diffuse * direct.diffuse + surface.specular * direct.tinted + direct.grazing) * mix(1.0, open, CONTACT_ON_DIRECT);
}

fn soft_step(edge: f32, softness: f32, value: f32) -> f32 {
    return saturate((value - edge) / softness + 0.5);
}

// The light is the same all over, so that painted colours stay flat. Only the steps follow the form.
fn toon_shading(surface: Surface, to_eye: vec3f, facing: f32, key_share: f32, lamps: Gathered) -> vec3f {
    let toon = surface.toon;
    let steps = max(toon.steps, 1.0);
    let toward_key = dot(surface.smooth_normal, globals.to_key_light);
    let stair = saturate(toward_key * 0.9 + 0.4) * steps;
    let level = (floor(stair) + soft_step(0.5, min(toon.softness * steps, 1.0), fract(stair))) / steps;
    let lit = min(level, soft_step(0.5, 0.3 + toon.softness, key_share));
    let light = globals.key_light * 0.5 + sky_light_on(to_eye) + globals.fill_light + lamps.diffuse * 0.6;
    let edge = (1.0 - facing) * saturate(dot(surface.smooth_normal, globals.to_rim_light) + 0.6);
    let rim = soft_step(0.62, toon.softness, edge) * toon.rim * (light + globals.rim_light * 0.2);
    return surface.diffuse * mix(toon.shade_color, vec3f(1.0), lit) * light + rim * (surface.diffuse + 0.25);
}

// The light that reaches the eye from a surface.
fn shade(given: Surface) -> vec3f {
    var surface = given;
    surface.roughness = max(given.roughness, LEAST_ROUGHNESS);
    let distance_cm = length(surface.position);
    let to_eye = -surface.position / distance_cm;
    let facing = clamp(dot(surface.normal, to_eye), 1e-3, 1.0);
    let key_share = key_visibility(surface.position, surface.smooth_normal);
    let lamps = lamplight(surface, to_eye, facing);
    var light = real_shading(surface, to_eye, facing, key_share, lamps);
    if has_toons {
        light = select(light, toon_shading(surface, to_eye, facing, key_share, lamps), surface.toon.steps > 0.0);
    }
    let transmittance = exp(-max(distance_cm - globals.fog_start_cm, 0.0) * globals.fog_per_cm);
    // A glint that is brighter than this would leave an edge jagged.
    return mix(globals.fog_color, min(light, vec3f(12.0)) + surface.emission, transmittance);
}
