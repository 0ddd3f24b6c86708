//! The light from all around: a picture of every direction, and what surfaces make of it.

use std::f32::consts::{PI, TAU};
use std::fmt;
use std::path::Path;
use std::sync::OnceLock;

use glam::{Mat4, UVec2, Vec3, Vec4, uvec2};
use image::imageops;
use palette::Srgb;
use rayon::prelude::*;

use crate::base::color::luminance;
use crate::base::language::text;
use crate::base::problem::{Problem, Result};
use crate::formats::picture;

/// The picture that a mirror shows is this wide. Each smaller one is for a surface that is a fifth rougher.
const MIRROR_WIDTH: u32 = 256;
const ROUGHEST_WIDTH: u32 = 8;
const MAX_WIDTH: u32 = 2048;
/// What is this many times brighter than the mean is a sun. The key light takes its place, and casts its shadows.
const SUN_BRIGHTNESS: f32 = 24.0;

/// Linear light by longitude and latitude. Its middle is toward +X.
#[derive(Clone)]
pub struct Panorama {
    pub size: UVec2,
    pub texels: Vec<Vec3>,
}

/// Its mean luminance is 1.
pub struct Sky {
    pub picture: Panorama,
    /// For red, green and blue, the light on a surface as a quadratic form in its normal with a 1 after it.
    pub irradiance: [Mat4; 3],
    /// The mean colour just above the horizon.
    pub horizon: Vec3,
    /// The way to it, and its tint.
    pub sun: Option<(Vec3, Vec3)>,
    by_roughness: OnceLock<Vec<Panorama>>,
}

impl Panorama {
    fn of(width: u32, color_toward: impl Fn(Vec3) -> Vec3 + Sync) -> Self {
        let size = uvec2(width, width / 2);
        Self {
            size,
            texels: (0..size.x * size.y)
                .into_par_iter()
                .map(|index| color_toward(way_of(size, index).0))
                .collect(),
        }
    }

    /// Each texel's direction, its share of the whole sphere, and its colour.
    fn samples(&self) -> impl Iterator<Item = (Vec3, f32, Vec3)> {
        self.texels.iter().zip(0..).map(|(&color, index)| {
            let (way, share) = way_of(self.size, index);
            (way, share, color)
        })
    }

    fn mean_luminance(&self) -> f32 {
        self.samples().map(|(_, share, color)| f64::from(share * luminance(color))).sum::<f64>()
            as f32
    }

    fn halved(&self) -> Self {
        let (size, width) = (self.size / 2, self.size.x as usize);
        let mean = |index: u32| {
            let first = 2 * (index / size.x * self.size.x + index % size.x) as usize;
            [0, 1, width, width + 1].iter().map(|step| self.texels[first + step]).sum::<Vec3>()
                / 4.0
        };
        Self { size, texels: (0..size.x * size.y).map(mean).collect() }
    }

    /// As a surface of this roughness mirrors it, seen head on.
    fn blurred(&self, width: u32, roughness: f32) -> Self {
        let (samples, alpha_squared): (Vec<_>, _) = (self.samples().collect(), roughness.powi(4));
        Self::of(width, |normal| {
            let weighted = samples.iter().map(|&(way, share, color)| {
                let cosine = way.dot(normal).max(0.0);
                color.extend(1.0)
                    * (share * cosine
                        / ((1.0 + cosine) / 2.0 * (alpha_squared - 1.0) + 1.0).powi(2))
            });
            let sum: Vec4 = weighted.sum();
            sum.truncate() / sum.w
        })
    }
}

/// The direction of a texel, and its share of the whole sphere.
fn way_of(size: UVec2, index: u32) -> (Vec3, f32) {
    let uv = (uvec2(index % size.x, index / size.x).as_vec2() + 0.5) / size.as_vec2();
    let ((right, ahead), (level, up)) = (((uv.x - 0.5) * TAU).sin_cos(), (uv.y * PI).sin_cos());
    (Vec3::new(ahead * level, right * level, up), level * PI / 2.0 / (size.x * size.y) as f32)
}

impl Sky {
    pub fn painted(color_toward: impl Fn(Vec3) -> Vec3 + Sync) -> Self {
        Self::new(Panorama::of(MIRROR_WIDTH, color_toward))
    }

    pub fn read(path: &Path) -> Result<Self> {
        let picture = picture::read(path)?;
        let (width, height) = (picture.width(), picture.height());
        if width.abs_diff(2 * height) > width / 50 {
            return Err(Problem::new(text!(
                "is {width}x{height}; a sky must be a whole panorama, twice as wide as it is tall",
                width,
                height
            )));
        }
        let is_linear = picture.as_rgb32f().is_some();
        let mut picture = picture.into_rgb32f();
        // Resizing clamps to 1, so the light is scaled down to fit that. Its own scale does not matter.
        let peak = picture.iter().copied().filter(|it| it.is_finite()).fold(0.0, f32::max);
        if peak == 0.0 {
            return Err(Problem::new(text!(
                "is black, and so gives no light; choose another picture"
            )));
        }
        for pixel in picture.pixels_mut() {
            let color = Vec3::from(pixel.0).max(Vec3::ZERO).min(Vec3::splat(peak));
            pixel.0 = if is_linear {
                (color / peak).into()
            } else {
                Srgb::from(color.to_array()).into_linear().into()
            };
        }
        let width = width.next_power_of_two().clamp(MIRROR_WIDTH, MAX_WIDTH);
        let resized = imageops::resize(&picture, width, width / 2, imageops::FilterType::Triangle);
        Ok(Self::new(Panorama {
            size: resized.dimensions().into(),
            texels: resized.pixels().map(|it| it.0.into()).collect(),
        }))
    }

    fn new(mut picture: Panorama) -> Self {
        let mut mean = picture.mean_luminance();
        let brightest = picture.samples().max_by(|a, b| luminance(a.2).total_cmp(&luminance(b.2)));
        let glare = brightest.filter(|&(.., color)| luminance(color) > SUN_BRIGHTNESS * mean);
        let sun = glare.filter(|(way, ..)| way.z > 0.0);
        // A very bright sun raises the mean that limits it, so it is dimmed more than once.
        let dimmings = if glare.is_some() { 4 } else { 0 };
        for _ in 0..dimmings {
            for color in &mut picture.texels {
                *color *= (SUN_BRIGHTNESS * mean / luminance(*color)).min(1.0);
            }
            mean = picture.mean_luminance();
        }
        let mean = mean.max(f32::MIN_POSITIVE);
        picture.texels.iter_mut().for_each(|color| *color /= mean);

        let coarse = std::iter::successors(Some(picture.halved()), |it| Some(it.halved()))
            .find(|it| it.size.x <= 64)
            .expect("it keeps shrinking");
        let mut irradiance = [Mat4::ZERO; 3];
        for (way, share, color) in coarse.samples() {
            // These are the first three terms of the clamped cosine as a series of Legendre polynomials.
            let column = |part: f32| (way * part * 15.0 / 8.0).extend(part);
            let form =
                Mat4::from_cols(column(way.x), column(way.y), column(way.z), way.extend(3.0 / 8.0));
            irradiance
                .iter_mut()
                .zip(color.to_array())
                .for_each(|(sum, light)| *sum += form * (light * share));
        }
        let above_horizon = coarse
            .texels
            .chunks(coarse.size.x as usize)
            .nth(coarse.size.y as usize / 2 - 1)
            .unwrap_or_default();
        Self {
            irradiance,
            horizon: above_horizon.iter().sum::<Vec3>() / coarse.size.x as f32,
            sun: sun.map(|(way, _, color)| (way, color / color.max_element())),
            picture,
            by_roughness: OnceLock::new(),
        }
    }

    /// Its mipmaps, of which those after the [mirror's](Self::mirror_level) are blurred for ever rougher surfaces.
    pub fn by_roughness(&self) -> &[Panorama] {
        self.by_roughness.get_or_init(|| {
            let mut levels: Vec<_> = std::iter::successors(Some(self.picture.clone()), |it| {
                (it.size.x > ROUGHEST_WIDTH).then(|| it.halved())
            })
            .collect();
            // Up to a roughness of a fifth, a texel is as wide as the blur would be.
            let first = self.mirror_level() + 2;
            let source = levels[first].clone();
            for (level, fifths) in levels[first..].iter_mut().zip(2_u8..) {
                *level = source.blurred(level.size.x, f32::from(fifths) / 5.0);
            }
            levels
        })
    }

    pub fn mirror_level(&self) -> usize {
        (self.picture.size.x / MIRROR_WIDTH).ilog2() as usize
    }
}

impl fmt::Debug for Sky {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Sky of {}", self.picture.size)
    }
}
