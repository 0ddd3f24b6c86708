//! What a surface is made of, in glTF's terms.

use glam::{UVec2, Vec2, Vec3, Vec4};
use image::RgbaImage;

use crate::base::shared::Shared;

/// The share of light that most things but metals mirror, seen head on.
pub const USUAL_SPECULAR: f32 = 0.04;

/// Colours are in linear light, and each value multiplies its texture.
#[derive(Clone)]
pub struct SurfaceMaterial {
    pub base_color: Vec4,
    /// Whether a character's outfit tints it.
    pub takes_outfit: bool,
    pub emission: Vec3,
    pub metal: f32,
    pub roughness: f32,
    /// What it mirrors head on, where it is not metal.
    pub specular: Vec3,
    /// Whether its finish map has the specular colour and the gloss, and not the roughness and the metal.
    pub is_specular_glossy: bool,
    pub normal_scale: f32,
    pub occlusion_strength: f32,
    /// By [`MapKind`].
    pub maps: [Option<MaterialTexture>; MapKind::ALL.len()],
    pub opacity: Opacity,
    pub is_two_sided: bool,
    pub is_unlit: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MapKind {
    Base,
    Emission,
    Normal,
    Finish,
    Occlusion,
}

impl MapKind {
    pub const ALL: [Self; 5] =
        [Self::Base, Self::Emission, Self::Normal, Self::Finish, Self::Occlusion];
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Opacity {
    Opaque,
    /// Whatever has a lower alpha is cut away.
    Cut(f32),
    Blended,
}

impl Opacity {
    /// From this alpha on, a surface hides what is behind it and casts a shadow. Clear glass does neither.
    pub fn least_seen(self) -> f32 {
        match self {
            Self::Opaque => 0.0,
            Self::Cut(alpha) => alpha,
            Self::Blended => 0.3,
        }
    }
}

#[derive(Clone)]
pub struct MaterialTexture {
    /// Each is half the size of the one before.
    pub mipmaps: Shared<Vec<RgbaImage>>,
    /// Which of a vertex's two pairs of coordinates it uses.
    pub uv_set: usize,
    /// Along U and along V.
    pub wrap: [TextureWrap; 2],
    /// Whether it shows square texels when it is magnified.
    pub is_blocky: bool,
}

#[derive(Clone, Copy)]
pub enum TextureWrap {
    Repeat,
    Mirror,
    Clamp,
}

impl SurfaceMaterial {
    pub fn map(&self, kind: MapKind) -> Option<&MaterialTexture> {
        self.maps[kind as usize].as_ref()
    }

    /// Whether a map holds colours, in sRGB, and not plain numbers.
    pub fn has_colors_in(&self, kind: MapKind) -> bool {
        matches!(kind, MapKind::Base | MapKind::Emission)
            || (kind == MapKind::Finish && self.is_specular_glossy)
    }
}

impl MaterialTexture {
    pub fn alpha_at(&self, uv: Vec2) -> f32 {
        let wrapped = |axis: usize| match self.wrap[axis] {
            TextureWrap::Repeat => uv[axis].rem_euclid(1.0),
            TextureWrap::Mirror => 1.0 - (uv[axis].rem_euclid(2.0) - 1.0).abs(),
            TextureWrap::Clamp => uv[axis],
        };
        let size = UVec2::from(self.mipmaps[0].dimensions());
        let texel = (Vec2::new(wrapped(0), wrapped(1)) * size.as_vec2()).as_uvec2().min(size - 1);
        f32::from(self.mipmaps[0][(texel.x, texel.y)][3]) / 255.0
    }
}
