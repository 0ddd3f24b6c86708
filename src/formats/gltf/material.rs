//! glTF's materials, with the extensions that say what colour a surface is and how it shines.

use std::collections::BTreeSet;

use glam::{Vec2, Vec3, Vec4};
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::file::GltfFile;
use super::texture::Textures;
use crate::base::language::{Text, text};
use crate::base::problem::Problem;
use crate::base::user_text::excerpt;
use crate::formats::material::{
    MapKind, MaterialTexture, Opacity, SurfaceMaterial, USUAL_SPECULAR,
};

const SPECULAR_GLOSSY: &str = "KHR_materials_pbrSpecularGlossiness";
const EMISSIVE_STRENGTH: &str = "KHR_materials_emissive_strength";
const UNLIT: &str = "KHR_materials_unlit";
const SPECULAR: &str = "KHR_materials_specular";
const IOR: &str = "KHR_materials_ior";
const TRANSMISSION: &str = "KHR_materials_transmission";
pub const EXTENSIONS: [&str; 6] =
    [SPECULAR_GLOSSY, EMISSIVE_STRENGTH, UNLIT, SPECULAR, IOR, TRANSMISSION];

/// Nothing is refracted, so glass is drawn as a thin film with this alpha.
const GLASS_ALPHA: f32 = 0.2;

/// Which of a primitive's texture coordinates a texture uses, and how it moves them.
#[derive(Clone, Copy, PartialEq)]
pub struct UvSource {
    pub set: u32,
    scale: Vec2,
    radians: f32,
    offset: Vec2,
}

/// A vertex has room for two.
pub type UvSources = Vec<UvSource>;

impl UvSource {
    /// `texture` is the JSON by which a material names one.
    fn of(texture: &Value) -> Self {
        let transform = &texture["extensions"]["KHR_texture_transform"];
        Self {
            set: read(&transform["texCoord"]).or(read(&texture["texCoord"])).unwrap_or(0),
            scale: read(&transform["scale"]).map_or(Vec2::ONE, Vec2::from_array),
            radians: read(&transform["rotation"]).unwrap_or(0.0),
            offset: read(&transform["offset"]).map_or(Vec2::ZERO, Vec2::from_array),
        }
    }

    pub fn transform(&self, uv: Vec2) -> Vec2 {
        Vec2::from_angle(-self.radians).rotate(uv * self.scale) + self.offset
    }
}

pub(super) fn read<T: DeserializeOwned>(value: &Value) -> Option<T> {
    T::deserialize(value).ok()
}

/// The file's own, then one for a primitive that has none, and one for vertex colours alone.
pub fn read_all(
    file: &GltfFile,
    warnings: &mut Vec<Problem>,
) -> (Vec<SurfaceMaterial>, Vec<UvSources>) {
    let named =
        file.raw_materials.iter().flat_map(|raw| MapKind::ALL.map(|kind| texture_of(raw, kind)));
    let textures = Textures::read(file, named.filter_map(|it| read(&it["index"])), warnings);
    warnings.extend(undrawn_extensions(file));
    let mut all: Vec<_> =
        file.raw_materials.iter().map(|raw| surface(raw, &textures, warnings)).collect();

    let (mut unlisted, _) = surface(&Value::Null, &textures, warnings);
    // glTF's default is a rough white metal. A file with no material at all is a bare shape, for us to dress.
    let is_bare = all.is_empty();
    if is_bare {
        unlisted = SurfaceMaterial { metal: 0.0, roughness: 0.6, is_two_sided: true, ..unlisted };
    }
    all.extend(
        [SurfaceMaterial { takes_outfit: is_bare, ..unlisted.clone() }, unlisted]
            .map(|it| (it, Vec::new())),
    );
    all.into_iter().unzip()
}

fn undrawn_extensions(file: &GltfFile) -> Option<Problem> {
    let used = file
        .raw_materials
        .iter()
        .filter_map(|raw| raw["extensions"].as_object())
        .flat_map(|it| it.keys());
    let is_undrawn =
        |name: &&String| name.starts_with("KHR_materials") && !EXTENSIONS.contains(&name.as_str());
    let undrawn: BTreeSet<_> = used.filter(is_undrawn).take(8).collect();
    let names = Text::join(undrawn.iter().map(|name| excerpt(name)), ", ");
    (!undrawn.is_empty())
        .then(|| Problem::new(text!("its materials are drawn without {names}", names)))
}

fn texture_of(raw: &Value, kind: MapKind) -> &Value {
    let (glossy, metal) = (&raw["extensions"][SPECULAR_GLOSSY], &raw["pbrMetallicRoughness"]);
    match (kind, glossy.is_object()) {
        (MapKind::Base, true) => &glossy["diffuseTexture"],
        (MapKind::Base, false) => &metal["baseColorTexture"],
        (MapKind::Finish, true) => &glossy["specularGlossinessTexture"],
        (MapKind::Finish, false) => &metal["metallicRoughnessTexture"],
        (MapKind::Emission, _) => &raw["emissiveTexture"],
        (MapKind::Normal, _) => &raw["normalTexture"],
        (MapKind::Occlusion, _) => &raw["occlusionTexture"],
    }
}

fn surface(
    raw: &Value,
    textures: &Textures,
    warnings: &mut Vec<Problem>,
) -> (SurfaceMaterial, UvSources) {
    let name = raw["name"].as_str().unwrap_or_default();
    let mut sources = UvSources::new();
    let maps = MapKind::ALL.map(|kind| {
        let named = texture_of(raw, kind);
        let (texture, source) = (textures.get(read(&named["index"])?)?, UvSource::of(named));
        let uv_set = sources.iter().position(|other| *other == source).unwrap_or(sources.len());
        if uv_set == 2 {
            let advice = text!("the material {name} lays its textures out in more than two ways, so one is left out", name = excerpt(name));
            warnings.push(Problem::new(advice));
            return None;
        }
        sources.extend((uv_set == sources.len()).then_some(source));
        Some(MaterialTexture { uv_set, ..texture })
    });

    let (extensions, pbr) = (&raw["extensions"], &raw["pbrMetallicRoughness"]);
    let number =
        |value: &Value, usual: f32| read(value).filter(|it: &f32| it.is_finite()).unwrap_or(usual);
    let share = |value: &Value| number(value, 1.0).clamp(0.0, 1.0);
    let color = |value: &Value, usual| {
        read(value).map_or(usual, Vec3::from_array).clamp(Vec3::ZERO, Vec3::ONE)
    };
    let with_alpha = |value: &Value| {
        read(value).map_or(Vec4::ONE, Vec4::from_array).clamp(Vec4::ZERO, Vec4::ONE)
    };
    // Without the texture that says where it glows, it would glow all over.
    let is_glow_lost =
        maps[MapKind::Emission as usize].is_none() && raw["emissiveTexture"].is_object();
    let glow = if is_glow_lost {
        0.0
    } else {
        number(&extensions[EMISSIVE_STRENGTH]["emissiveStrength"], 1.0)
    };
    let by_ior = read(&extensions[IOR]["ior"]).filter(|ior: &f32| (1.0..100.0).contains(ior));
    let mut material = SurfaceMaterial {
        base_color: with_alpha(&pbr["baseColorFactor"]),
        takes_outfit: name.eq_ignore_ascii_case("outfit"),
        emission: color(&raw["emissiveFactor"], Vec3::ZERO) * glow.clamp(0.0, 1e3),
        metal: share(&pbr["metallicFactor"]),
        roughness: share(&pbr["roughnessFactor"]),
        specular: color(&extensions[SPECULAR]["specularColorFactor"], Vec3::ONE)
            * share(&extensions[SPECULAR]["specularFactor"])
            * by_ior.map_or(USUAL_SPECULAR, |ior| ((ior - 1.0) / (ior + 1.0)).powi(2)),
        is_specular_glossy: extensions[SPECULAR_GLOSSY].is_object(),
        normal_scale: number(&raw["normalTexture"]["scale"], 1.0),
        occlusion_strength: share(&raw["occlusionTexture"]["strength"]),
        maps,
        opacity: match raw["alphaMode"].as_str() {
            Some("MASK") => Opacity::Cut(number(&raw["alphaCutoff"], 0.5)),
            Some("BLEND") => Opacity::Blended,
            _ => Opacity::Opaque,
        },
        is_two_sided: raw["doubleSided"] == true,
        is_unlit: extensions[UNLIT].is_object(),
    };
    if material.is_specular_glossy {
        let glossy = &extensions[SPECULAR_GLOSSY];
        material.base_color = with_alpha(&glossy["diffuseFactor"]);
        // The usual factor is a perfect mirror, which nobody means who gives a colour and says nothing of the shine.
        let usual = if material.map(MapKind::Finish).is_some() { 1.0 } else { USUAL_SPECULAR };
        material.specular = color(&glossy["specularFactor"], Vec3::splat(usual));
        (material.metal, material.roughness) = (0.0, 1.0 - share(&glossy["glossinessFactor"]));
    }
    let passed = number(&extensions[TRANSMISSION]["transmissionFactor"], 0.0).clamp(0.0, 1.0);
    // Where a map says which parts are glass, any part may be solid and hide somebody.
    if passed > 0.0 && extensions[TRANSMISSION]["transmissionTexture"].is_null() {
        material.base_color.w *= 1.0 - passed * (1.0 - GLASS_ALPHA);
        material.opacity = Opacity::Blended;
    }
    (material, sources)
}
