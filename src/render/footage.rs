//! The texture that holds the frame of a backdrop that was last drawn.

use glam::UVec2;
use wgpu::TextureView;

use super::Gpu;
use super::gpu::resources::COLOR_FORMAT;
use crate::base::problem::Result;
use crate::formats::footage::{Footage, FrameReader};

pub struct FootageTexture {
    texture: TextureView,
    reader: FrameReader,
    frame: Option<u32>,
}

impl FootageTexture {
    pub fn new(gpu: &Gpu, footage: &Footage) -> Self {
        Self {
            texture: gpu.data_texture("backdrop", footage.size(), COLOR_FORMAT),
            reader: FrameReader::default(),
            frame: None,
        }
    }

    /// `footage` must be what it was made for.
    pub fn of_frame(&mut self, gpu: &Gpu, footage: &Footage, frame: u32) -> Result<TextureView> {
        if self.frame != Some(frame) {
            gpu.write_texels(
                &self.texture,
                UVec2::ZERO,
                footage.size(),
                &self.reader.picture(footage, frame)?,
            );
            self.frame = Some(frame);
        }
        Ok(self.texture.clone())
    }
}
