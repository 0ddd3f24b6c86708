//! The parts of glTF's materials that say what colour a surface is. Gloss and metal are left out.

use glam::{Vec2, Vec3, Vec4};
use gltf::json::Material;
use gltf::json::material::AlphaMode;
use gltf::json::validation::Checked::Valid;
use serde_json::Value;

use super::file::GltfFile;
use super::texture::Textures;
use crate::base::problem::Problem;
use crate::formats::mesh::SurfaceMaterial;

/// glTF's default for a cut-out. A blended material is cut out there too.
const HALF_CLEAR: f32 = 0.5;

/// Which of a primitive's texture coordinates a material uses, and how it moves them.
#[derive(Clone, Copy)]
pub struct UvSource {
    pub set: u32,
    scale: Vec2,
    radians: f32,
    offset: Vec2,
}

impl UvSource {
    /// `texture` is the JSON by which a material names one.
    fn of(texture: &Value) -> Self {
        let transform = &texture["extensions"]["KHR_texture_transform"];
        let pair =
            |key: &str| serde_json::from_value(transform[key].clone()).ok().map(Vec2::from_array);
        Self {
            set: transform["texCoord"].as_u64().or(texture["texCoord"].as_u64()).unwrap_or(0)
                as u32,
            scale: pair("scale").unwrap_or(Vec2::ONE),
            radians: transform["rotation"].as_f64().unwrap_or(0.0) as f32,
            offset: pair("offset").unwrap_or(Vec2::ZERO),
        }
    }

    pub fn transform(&self, uv: Vec2) -> Vec2 {
        Vec2::from_angle(-self.radians).rotate(uv * self.scale) + self.offset
    }
}

/// The file's own, then one for a primitive that has none, and one for vertex colours alone.
pub fn read_all(
    file: &GltfFile,
    warnings: &mut Vec<Problem>,
) -> (Vec<SurfaceMaterial>, Vec<UvSource>) {
    let materials = &file.root.materials;
    let used = materials
        .iter()
        .flat_map(|it| [&it.pbr_metallic_roughness.base_color_texture, &it.emissive_texture]);
    let textures = Textures::read(file, used.flatten().map(|info| info.index), warnings);

    let white = SurfaceMaterial {
        is_two_sided: true,
        ..surface(&Material::default(), &Value::Null, &textures)
    };
    let unlisted = [SurfaceMaterial { base_color: None, ..white.clone() }, white];
    let listed = materials.iter().zip(&file.raw_materials).map(|(material, raw)| {
        let base = &raw["pbrMetallicRoughness"]["baseColorTexture"];
        (
            surface(material, raw, &textures),
            UvSource::of(if base.is_null() { &raw["emissiveTexture"] } else { base }),
        )
    });
    listed.chain(unlisted.map(|material| (material, UvSource::of(&Value::Null)))).unzip()
}

fn surface(material: &Material, raw: &Value, textures: &Textures) -> SurfaceMaterial {
    let extensions = &raw["extensions"];
    let strength = extensions["KHR_materials_emissive_strength"]["emissiveStrength"].as_f64();
    let pbr = &material.pbr_metallic_roughness;
    let emission_texture = material.emissive_texture.as_ref().map(|info| textures.get(info.index));
    // Without the texture that says where it glows, it would glow all over.
    let is_glow_lost = matches!(emission_texture, Some(None));
    let strength = if is_glow_lost { 0.0 } else { strength.unwrap_or(1.0) as f32 };
    SurfaceMaterial {
        base_color: Some(Vec4::from_array(pbr.base_color_factor.0)),
        base_texture: pbr.base_color_texture.as_ref().and_then(|info| textures.get(info.index)),
        emission: Vec3::from_array(material.emissive_factor.0) * strength,
        emission_texture: emission_texture.flatten(),
        alpha_cutoff: match material.alpha_mode {
            Valid(AlphaMode::Mask) => material.alpha_cutoff.map_or(HALF_CLEAR, |cutoff| cutoff.0),
            Valid(AlphaMode::Blend) => HALF_CLEAR,
            _ => 0.0,
        },
        is_two_sided: material.double_sided,
        is_unlit: extensions["KHR_materials_unlit"].is_object(),
    }
}
