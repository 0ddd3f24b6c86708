//! The key light's shadow map, which is drawn again only when something that casts a shadow has moved.

use glam::UVec2;

use super::characters::has_same_setting;
use crate::frame::{Character, Scenery};
use crate::render::Gpu;
use crate::render::gpu::resources::DEPTH_FORMAT;

/// In texels.
pub const SHADOW_MAP_SIDE: u32 = 2048;
/// A draft has too few pixels to show the difference.
pub const DRAFT_SHADOW_MAP_SIDE: u32 = 768;

pub struct ShadowMap {
    pub depth: wgpu::TextureView,
    pub bind_group: wgpu::BindGroup,
    drawn_for: Option<Scenery>,
}

impl ShadowMap {
    pub fn new(gpu: &Gpu, layout: &wgpu::BindGroupLayout, side: u32) -> Self {
        let depth = gpu.attachment("shadow", UVec2::splat(side), DEPTH_FORMAT);
        Self { bind_group: gpu.bind_group(layout, &[&depth]), depth, drawn_for: None }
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
