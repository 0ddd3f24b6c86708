// A glTF material at one pixel. A map that it lacks is not sampled.

override has_base_map = false;
override has_emission_map = false;
override has_normal_map = false;
override has_finish_map = false;
override has_occlusion_map = false;

struct MaterialUniforms {
    base_color: vec4f,
    emission: vec3f,
    metal: f32,
    specular: vec3f,
    roughness: f32,
    normal_scale: f32,
    occlusion_strength: f32,
    // From this alpha on it casts a shadow, and a cut-out is drawn.
    least_seen: f32,
    // Each of the rest is 1 or 0.
    is_specular_glossy: f32,
    takes_outfit: f32,
    // Whether each map uses the second pair of coordinates.
    base_uses_second: f32,
    emission_uses_second: f32,
    normal_uses_second: f32,
    finish_uses_second: f32,
    occlusion_uses_second: f32,
}

@group(2) @binding(0) var<uniform> material: MaterialUniforms;
@group(2) @binding(1) var base_map: texture_2d<f32>;
@group(2) @binding(2) var base_sampler: sampler;
@group(2) @binding(3) var emission_map: texture_2d<f32>;
@group(2) @binding(4) var emission_sampler: sampler;
@group(2) @binding(5) var normal_map: texture_2d<f32>;
@group(2) @binding(6) var normal_sampler: sampler;
@group(2) @binding(7) var finish_map: texture_2d<f32>;
@group(2) @binding(8) var finish_sampler: sampler;
@group(2) @binding(9) var occlusion_map: texture_2d<f32>;
@group(2) @binding(10) var occlusion_sampler: sampler;

fn chosen(uvs: vec4f, uses_second: f32) -> vec2f {
    return mix(uvs.xy, uvs.zw, uses_second);
}

fn base_color(uvs: vec4f, vertex_color: vec4f) -> vec4f {
    var color = vertex_color * material.base_color;
    if has_base_map {
        color *= textureSample(base_map, base_sampler, chosen(uvs, material.base_uses_second));
    }
    return color;
}

// The ways in which the texture's U and V run are read from the screen, so a skinned or mirrored mesh needs no tangents.
fn bumped(normal: vec3f, position: vec3f, uv: vec2f) -> vec3f {
    let across = dpdx(uv);
    let down = dpdy(uv);
    let winding = sign(across.x * down.y - across.y * down.x);
    let along_u = (dpdx(position) * down.y - dpdy(position) * across.y) * winding;
    let along_v = (dpdy(position) * across.x - dpdx(position) * down.x) * winding;
    let flattened = along_u - normal * dot(along_u, normal);
    let tangent = flattened * inverseSqrt(max(dot(flattened, flattened), 1e-30));
    let sideways = cross(normal, tangent);
    // A normal map's green points up the picture, against V.
    let up = sideways * -sign(dot(sideways, along_v));
    let bump = textureSample(normal_map, normal_sampler, uv).xyz * 2.0 - 1.0;
    return normalize((tangent * bump.x + up * bump.y) * material.normal_scale + normal * max(bump.z, 0.01));
}

// `surface` has its place and its normals, and is given the rest.
fn dressed(bare: Surface, uvs: vec4f, base: vec3f) -> Surface {
    var surface = bare;
    var metal = material.metal;
    var specular = material.specular;
    surface.roughness = material.roughness;
    if has_finish_map {
        let finish = textureSample(finish_map, finish_sampler, chosen(uvs, material.finish_uses_second));
        metal *= finish.b;
        specular *= mix(vec3f(1.0), finish.rgb, material.is_specular_glossy);
        surface.roughness = mix(material.roughness * finish.g, 1.0 - (1.0 - material.roughness) * finish.a, material.is_specular_glossy);
    }
    let mirrored = mix(metal, max(specular.r, max(specular.g, specular.b)), material.is_specular_glossy);
    // A toon has no metal, and shows the colour that it was painted.
    surface.diffuse = base * select(1.0 - mirrored, 1.0, has_toons && surface.toon.steps > 0.0);
    surface.specular = mix(specular, base, metal);
    var emission = material.emission;
    if has_emission_map {
        emission *= textureSample(emission_map, emission_sampler, chosen(uvs, material.emission_uses_second)).rgb;
    }
    surface.emission += emission;
    if has_normal_map {
        surface.normal = bumped(surface.normal, surface.position, chosen(uvs, material.normal_uses_second));
    }
    if has_occlusion_map {
        let open = textureSample(occlusion_map, occlusion_sampler, chosen(uvs, material.occlusion_uses_second)).r;
        surface.occlusion = mix(1.0, open, material.occlusion_strength);
    }
    return surface;
}
