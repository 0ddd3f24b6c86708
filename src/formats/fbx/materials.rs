//! FBX's materials as glTF's. ufbx has already put each program's own shading model in common terms.

use std::collections::HashMap;
use std::path::Path;

use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::{Value, json};
use ufbx::{Material, MaterialMap, Texture, WrapMode};

use super::writer::GltfWriter;
use crate::base::language::text;
use crate::base::problem::Problem;
use crate::base::user_text::excerpt;

pub struct MaterialWriter<'a> {
    path: &'a Path,
    /// By the index of the picture's file, which many textures may share.
    images: HashMap<u32, usize>,
}

/// The way to a texture's picture from the FBX file's folder. The file has the artist's own paths,
/// so the usual places are tried too.
pub fn name_beside(texture: &Texture, fbx_path: &Path) -> String {
    let given =
        [&texture.relative_filename, &texture.filename].into_iter().find(|it| !it.is_empty());
    let given = given.map_or(String::new(), |it| it.replace('\\', "/"));
    let name = given.rsplit('/').next().unwrap_or_default();
    let stem = fbx_path.file_stem().unwrap_or_default().to_string_lossy();
    // A path to another machine is never followed.
    let relative = (!given.starts_with('/') && !given.contains(':')).then(|| given.clone());
    let mut places = relative.into_iter().chain([
        format!("{stem}.fbm/{name}"),
        format!("Textures/{name}"),
        format!("textures/{name}"),
    ]);
    places.find(|place| fbx_path.with_file_name(place).is_file()).unwrap_or_else(|| name.into())
}

fn number(map: &MaterialMap, usual: f64) -> f64 {
    if map.has_value { map.value_vec4.x.clamp(0.0, 1.0) } else { usual }
}

/// A texture takes the colour's place, where in glTF it would multiply it.
fn color(map: &MaterialMap, usual: f64, factor: f64) -> [f64; 3] {
    let ufbx::Vec4 { x, y, z, .. } = map.value_vec4;
    match (&map.texture, map.has_value) {
        (Some(_), _) => [1.0; 3],
        (None, true) => [x, y, z].map(|it| it * factor),
        (None, false) => [usual; 3],
    }
}

/// Programs disagree on which way transparency counts, so a wholly clear material is taken for an opaque one.
fn alpha_of(Material { fbx, pbr, .. }: &Material) -> f64 {
    let transparency = number(&fbx.transparency_factor, 0.0) * number(&fbx.transparency_color, 1.0);
    Some(number(&pbr.opacity, 1.0 - transparency)).filter(|&alpha| alpha > 0.01).unwrap_or(1.0)
}

impl<'a> MaterialWriter<'a> {
    pub fn new(path: &'a Path) -> Self {
        Self { path, images: HashMap::new() }
    }

    pub fn add(&mut self, gltf: &mut GltfWriter, material: &Material, warnings: &mut Vec<Problem>) {
        let Material { pbr, fbx, element, .. } = material;
        let file_of = |map: &MaterialMap| map.texture.as_ref().map(|it| it.file_index);
        let has_packed_maps =
            file_of(&pbr.metalness).is_some() && file_of(&pbr.metalness) == file_of(&pbr.roughness);
        if pbr.metalness.texture.is_some() && !has_packed_maps {
            let advice = text!(
                "the material {name} is drawn without its metal map; export it as glTF to keep that",
                name = excerpt(&element.name)
            );
            warnings.push(Problem::new(advice));
        }
        let [red, green, blue] = color(&pbr.base_color, 1.0, number(&pbr.base_factor, 1.0));
        let alpha = alpha_of(material);
        let alpha_file = [&pbr.opacity, &fbx.transparency_color, &fbx.transparency_factor]
            .into_iter()
            .find_map(file_of);
        let has_alpha_map = alpha_file.is_some();
        if has_alpha_map && alpha_file != file_of(&pbr.base_color) {
            let advice = text!(
                "the material {name} is drawn without its opacity map; put that in its colour texture's alpha",
                name = excerpt(&element.name)
            );
            warnings.push(Problem::new(advice));
        }
        let glow = number(&pbr.emission_factor, 1.0);
        let mut json = json!({
            "name": &*element.name,
            "pbrMetallicRoughness": {
                "baseColorFactor": [red, green, blue, if has_alpha_map { 1.0 } else { alpha }],
                "baseColorTexture": self.texture(gltf, &pbr.base_color),
                "metallicFactor": if has_packed_maps { 1.0 } else { number(&pbr.metalness, 0.0) },
                "roughnessFactor": if pbr.roughness.texture.is_some() { 1.0 } else { number(&pbr.roughness, 0.6) },
                "metallicRoughnessTexture": self.texture(gltf, &pbr.roughness),
            },
            "emissiveFactor": color(&pbr.emission_color, 0.0, 1.0).map(|it| it * glow),
            "alphaMode": if has_alpha_map || alpha < 1.0 { "BLEND" } else { "OPAQUE" },
            // FBX seldom says, and a cape with no back would be the worse mistake.
            "doubleSided": true,
        });
        for (key, map) in [
            ("normalTexture", &pbr.normal_map),
            ("emissiveTexture", &pbr.emission_color),
            ("occlusionTexture", &pbr.ambient_occlusion),
        ] {
            json[key] = self.texture(gltf, map).into();
        }
        gltf.add("materials", json);
    }

    fn texture(&mut self, gltf: &mut GltfWriter, map: &MaterialMap) -> Option<Value> {
        // glTF's codes for a sampler's wrapping.
        const REPEAT: u32 = 10497;
        const CLAMP: u32 = 33071;
        let texture = map.texture.as_ref()?.file_textures.first()?;
        let source = *self.images.entry(texture.file_index).or_insert_with(|| {
            let name = name_beside(texture, self.path);
            let image = match texture.content.is_empty() {
                true => json!({ "uri": utf8_percent_encode(&name, NON_ALPHANUMERIC).to_string() }),
                false => json!({ "name": name, "bufferView": gltf.view(&texture.content) }),
            };
            gltf.add("images", image)
        });
        let [across, down] = [texture.wrap_u, texture.wrap_v]
            .map(|it| if it == WrapMode::Clamp { CLAMP } else { REPEAT });
        let sampler = gltf.add("samplers", json!({ "wrapS": across, "wrapT": down }));
        let to_texture = &texture.uv_to_texture;
        let transform = json!({ "scale": [to_texture.m00, to_texture.m11], "offset": [to_texture.m03, 1.0 - to_texture.m11 - to_texture.m13] });
        let index = gltf.add("textures", json!({ "source": source, "sampler": sampler }));
        Some(json!({ "index": index, "extensions": { "KHR_texture_transform": transform } }))
    }
}
