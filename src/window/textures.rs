//! A copy of egui's textures. egui sends each only once, and a new device needs them again.

use std::collections::HashMap;

use egui::epaint::ImageDelta;
use egui::epaint::textures::TexturesDelta;
use egui::{ImageData, TextureId};
use image::{RgbaImage, imageops};

use crate::render::Gpu;
use crate::render::gpu::resources::ENCODED_FORMAT;

#[derive(Default)]
pub struct KeptTextures {
    images: HashMap<TextureId, RgbaImage>,
    /// Those that are on the device as they now are.
    pub uploaded: HashMap<TextureId, wgpu::TextureView>,
    /// Those that the last pass freed. They go at the next, as it could still draw them.
    freed: Vec<TextureId>,
}

impl KeptTextures {
    pub fn on_device(&mut self, gpu: &Gpu, id: TextureId) -> Option<wgpu::TextureView> {
        let image = self.images.get(&id)?;
        let upload = || gpu.image_texture("interface", ENCODED_FORMAT, &[image]);
        Some(self.uploaded.entry(id).or_insert_with(upload).clone())
    }

    pub fn update(&mut self, mut changes: TexturesDelta) {
        for id in std::mem::replace(&mut self.freed, changes.free.drain().collect()) {
            self.images.remove(&id);
            self.uploaded.remove(&id);
        }
        for (id, deltas) in changes.set.drain() {
            deltas.iter().for_each(|delta| self.apply(id, delta));
        }
    }

    fn apply(&mut self, id: TextureId, delta: &ImageDelta) {
        self.uploaded.remove(&id);
        let ImageData::Color(patch) = &delta.image;
        let bytes = bytemuck::cast_slice(patch.pixels()).to_vec();
        let patch = RgbaImage::from_raw(patch.width() as u32, patch.height() as u32, bytes)
            .expect("each pixel is four bytes");
        match (delta.pos, self.images.get_mut(&id)) {
            (Some([x, y]), Some(whole)) => imageops::replace(whole, &patch, x as i64, y as i64),
            _ => _ = self.images.insert(id, patch),
        }
    }
}
