//! The textures that one picture is drawn into.

use std::cell::OnceCell;

use glam::UVec2;
use image::RgbImage;
use wgpu::TextureUsages;

use super::Gpu;
use super::resources::{COLOR_FORMAT, DEPTH_FORMAT, SAMPLES, extent};
use crate::base::language::text;
use crate::base::problem::{Problem, Result};
use crate::frame::Scenery;

const COLOR_USAGE: TextureUsages = TextureUsages::RENDER_ATTACHMENT
    .union(TextureUsages::TEXTURE_BINDING)
    .union(TextureUsages::COPY_SRC)
    .union(TextureUsages::COPY_DST);

pub struct Target {
    pub size: UVec2,
    pub(super) multisampled: wgpu::TextureView,
    pub(super) depth: wgpu::TextureView,
    /// The lit pass, and the world it shows. While only popups move, it is not drawn again.
    pub(super) lit: wgpu::TextureView,
    pub(super) lit_world: Option<Scenery>,
    /// `lit` with labels and popups over it.
    pub(super) picture: wgpu::TextureView,
    /// The picture's bytes in a format that is sampled without decoding, as egui expects.
    pub encoded: wgpu::TextureView,
    /// The world whose depth `flat_depth` holds.
    pub(super) depth_world: Option<Scenery>,
    /// Made only if some effect needs them.
    flat_depth: OnceCell<wgpu::TextureView>,
    spare: OnceCell<wgpu::TextureView>,
    quarter: OnceCell<wgpu::TextureView>,
}

impl Target {
    pub fn new(gpu: &Gpu, size: UVec2) -> Result<Self> {
        gpu.check_picture_size(size)?;
        let attachment = TextureUsages::RENDER_ATTACHMENT;
        let target = Self {
            size,
            multisampled: gpu.texture("multisampled", size, COLOR_FORMAT, SAMPLES, attachment),
            depth: gpu.texture("depth", size, DEPTH_FORMAT, SAMPLES, attachment),
            lit: gpu.texture("lit", size, COLOR_FORMAT, 1, COLOR_USAGE),
            lit_world: None,
            depth_world: None,
            flat_depth: OnceCell::new(),
            spare: OnceCell::new(),
            quarter: OnceCell::new(),
            picture: gpu.texture("picture", size, COLOR_FORMAT, 1, COLOR_USAGE),
            encoded: gpu.texture(
                "encoded",
                size,
                COLOR_FORMAT.remove_srgb_suffix(),
                1,
                COLOR_USAGE,
            ),
        };
        gpu.check().map(|()| target)
    }

    /// Depth with one sample a pixel, as the picture has.
    pub(super) fn flat_depth(&self, gpu: &Gpu) -> &wgpu::TextureView {
        self.flat_depth.get_or_init(|| {
            gpu.texture("flat depth", self.size, DEPTH_FORMAT, 1, TextureUsages::RENDER_ATTACHMENT)
        })
    }

    pub(super) fn spare(&self, gpu: &Gpu) -> &wgpu::TextureView {
        self.spare.get_or_init(|| gpu.texture("spare", self.size, COLOR_FORMAT, 1, COLOR_USAGE))
    }

    pub(super) fn quarter(&self, gpu: &Gpu) -> &wgpu::TextureView {
        self.quarter
            .get_or_init(|| gpu.texture("quarter", self.size / 4 + 1, COLOR_FORMAT, 1, COLOR_USAGE))
    }

    /// Waits for the picture and fetches it.
    pub fn read(&self, gpu: &Gpu) -> Result<RgbImage> {
        let row_bytes = (self.size.x * 4).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        let buffer = gpu.device.create_buffer(&wgpu::BufferDescriptor {
            label: Some("readback"),
            size: u64::from(row_bytes) * u64::from(self.size.y),
            usage: wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ,
            mapped_at_creation: false,
        });
        let layout =
            wgpu::TexelCopyBufferLayout { bytes_per_row: Some(row_bytes), ..Default::default() };
        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        encoder.copy_texture_to_buffer(
            self.encoded.texture().as_image_copy(),
            wgpu::TexelCopyBufferInfo { buffer: &buffer, layout },
            extent(self.size),
        );
        gpu.queue.submit([encoder.finish()]);
        // A failure to map shows below, when the range is asked for.
        buffer.map_async(wgpu::MapMode::Read, .., |_| {});
        gpu.wait()?;
        let bytes = buffer.get_mapped_range(..).map_err(|error| {
            Problem::new(text!(
                "cannot fetch the picture from the device: {error}",
                error = error.to_string()
            ))
        })?;
        Ok(RgbImage::from_fn(self.size.x, self.size.y, |x, y| {
            let at = y as usize * row_bytes as usize + x as usize * 4;
            image::Rgb([bytes[at], bytes[at + 1], bytes[at + 2]])
        }))
    }
}

pub fn copy(encoder: &mut wgpu::CommandEncoder, from: &wgpu::TextureView, to: &wgpu::TextureView) {
    let (from, to) = (from.texture(), to.texture());
    encoder.copy_texture_to_texture(from.as_image_copy(), to.as_image_copy(), from.size());
}
