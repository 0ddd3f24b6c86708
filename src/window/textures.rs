//! A copy of egui's textures. egui sends each only once, and a new device needs them again.

use std::collections::HashMap;
use std::sync::Arc;

use egui::epaint::ImageDelta;
use egui::{ImageData, TextureId};
use image::RgbaImage;

use crate::render::Gpu;

#[derive(Default)]
pub struct KeptTextures {
    images: HashMap<TextureId, ImageDelta>,
    /// Those that are on the device as they now are.
    uploaded: HashMap<TextureId, wgpu::TextureView>,
}

impl KeptTextures {
    pub fn on_device(&mut self, gpu: &Gpu, id: TextureId) -> Option<wgpu::TextureView> {
        let ImageData::Color(image) = &self.images.get(&id)?.image;
        let upload = || {
            let bytes = bytemuck::cast_slice(image.pixels()).to_vec();
            let picture = RgbaImage::from_raw(image.width() as u32, image.height() as u32, bytes)
                .expect("each pixel is four bytes");
            gpu.image_texture("interface", &picture, wgpu::TextureFormat::Rgba8Unorm)
        };
        Some(self.uploaded.entry(id).or_insert_with(upload).clone())
    }

    pub fn forget_device(&mut self) {
        self.uploaded.clear();
    }

    pub fn remove(&mut self, id: TextureId) {
        self.images.remove(&id);
        self.uploaded.remove(&id);
    }

    pub fn apply(&mut self, id: TextureId, delta: &ImageDelta) {
        self.uploaded.remove(&id);
        let (Some([left, top]), Some(whole)) = (delta.pos, self.images.get_mut(&id)) else {
            self.images.insert(id, delta.clone());
            return;
        };
        let ImageData::Color(whole) = &mut whole.image;
        let ImageData::Color(patch) = &delta.image;
        let whole = Arc::make_mut(whole);
        for (row, y) in patch.pixels().chunks(patch.width().max(1)).zip(top..) {
            let start = y * whole.width() + left;
            whole.pixels_mut()[start..start + row.len()].copy_from_slice(row);
        }
    }
}
