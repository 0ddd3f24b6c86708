//! The key light's shadow maps, which are drawn again only when something that casts a shadow has moved.
//!
//! A sharp picture has two side by side: a wide one, and a finer one for what is near the focus.

use glam::uvec2;

use super::characters::has_same_setting;
use crate::frame::{Character, Scenery};
use crate::render::Gpu;
use crate::render::gpu::resources::DEPTH_FORMAT;
use crate::render::target::Sharpness;

/// How far to each side of the focus the wide map reaches, and how many times narrower the near one is.
pub const SHADOW_REACH_CM: f32 = 2300.0;
pub const NEAR_ZOOM: f32 = 3.6;

pub struct ShadowMaps {
    pub depth: wgpu::TextureView,
    pub side_texels: u32,
    /// For each map, how many times narrower it is than the wide one.
    pub zooms: &'static [f32],
    drawn_for: Option<Scenery>,
}

impl ShadowMaps {
    pub fn new(gpu: &Gpu, sharpness: Sharpness) -> Self {
        let (side_texels, zooms): (_, &[_]) = match sharpness {
            Sharpness::Full => (1280, &[1.0, NEAR_ZOOM]),
            // A draft has too few pixels to show the difference.
            Sharpness::Draft => (768, &[1.0]),
        };
        let size = uvec2(zooms.len() as u32, 1) * side_texels;
        Self {
            depth: gpu.attachment("shadows", size, DEPTH_FORMAT),
            side_texels,
            zooms,
            drawn_for: None,
        }
    }

    /// Returns whether the map must be drawn for this scenery, and takes it that it then is.
    pub fn take_change(&mut self, scenery: &Scenery) -> bool {
        let has_changed =
            !self.drawn_for.as_ref().is_some_and(|last| has_same_shadows(last, scenery));
        if has_changed {
            self.drawn_for = Some(scenery.clone());
        }
        has_changed
    }
}

/// Highlights and colours may differ, so the pictures of one party share one map.
fn has_same_shadows(last: &Scenery, next: &Scenery) -> bool {
    let has_same_shape = |(last, next): (&Character, &Character)| {
        last.body == next.body
            && last.feet == next.feet
            && last.rotation == next.rotation
            && last.pose == next.pose
            && last.look == next.look
    };
    has_same_setting(last, next)
        && last.light.direction == next.light.direction
        && last.light.ceiling_z == next.light.ceiling_z
        && last.characters.len() == next.characters.len()
        && last.characters.iter().zip(&next.characters).all(has_same_shape)
}
