//! The flat shapes and the pictures of the HUD, in one instanced draw for each run with the same picture.
//!
//! Each is a quad whose fragments measure their distance to the shape, so edges are smooth at any
//! size. A shape is textured too, with one white texel.

use bytemuck::{Pod, Zeroable};
use glam::{UVec2, Vec2};
use image::{Rgba, RgbaImage};

use super::Gpu;
use super::gpu::pipeline::{DrawMode, PipelineSpec, vertex_layout};
use super::gpu::resources::{COLOR_FORMAT, FLOAT_TEXTURE_BINDING, SAMPLER_BINDING};
use super::gpu::shader::Shader;
use super::gpu::uploads::Uploads;
use crate::base::shared::Shared;
use crate::formats::overlay::Overlay;
use crate::frame::{Mark, Shape};

// The shader's constants of the same names.
const PLATE: u32 = 0;
const RING: u32 = 1;
const HEART: u32 = 2;

/// Mirrors `MarkInstance` in `marks.wgsl`, which explains the fields.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct MarkInstance {
    centre_px: Vec2,
    half_size_px: Vec2,
    picture_size_px: Vec2,
    color: [f32; 4],
    shape: u32,
    corner_radius_px: f32,
    ring_width_px: f32,
    ring_filled_share: f32,
}

impl MarkInstance {
    const LAYOUT: Option<wgpu::VertexBufferLayout<'static>> = vertex_layout::<Self>(
        wgpu::VertexStepMode::Instance,
        &wgpu::vertex_attr_array![
            0 => Float32x2, 1 => Float32x2, 2 => Float32x2, 3 => Float32x4,
            4 => Uint32, 5 => Float32, 6 => Float32, 7 => Float32,
        ],
    );

    fn new(mark: &Mark, picture_size_px: UVec2) -> Self {
        let common = Self {
            centre_px: mark.area.centre(),
            half_size_px: mark.area.size / 2.0,
            picture_size_px: picture_size_px.as_vec2(),
            color: (mark.color.linear().extend(1.0) * mark.opacity).to_array(),
            ..Self::zeroed()
        };
        match mark.shape {
            Shape::Plate { corner } => Self { shape: PLATE, corner_radius_px: corner, ..common },
            Shape::Ring { width, share } => {
                Self { shape: RING, ring_width_px: width, ring_filled_share: share, ..common }
            }
            Shape::Picture(_) => Self { shape: PLATE, ..common },
            Shape::Heart => Self { shape: HEART, ..common },
        }
    }
}

pub struct MarkPainter {
    pipeline: wgpu::RenderPipeline,
    layout: wgpu::BindGroupLayout,
    sampler: wgpu::Sampler,
    white: Shared<Overlay>,
    pictures: Uploads<Overlay, wgpu::BindGroup>,
}

impl MarkPainter {
    pub fn new(gpu: &Gpu) -> Self {
        let layout = gpu.bind_group_layout("marks", &[FLOAT_TEXTURE_BINDING, SAMPLER_BINDING]);
        let layouts = [&layout];
        let spec = PipelineSpec {
            vertex_buffers: &[MarkInstance::LAYOUT],
            topology: wgpu::PrimitiveTopology::TriangleStrip,
            ..PipelineSpec::new(Shader::MARKS, &layouts)
        };
        Self {
            pipeline: spec.build(gpu, DrawMode::Overlay),
            sampler: gpu.linear_sampler(wgpu::MipmapFilterMode::Linear),
            white: Shared::new(Overlay::new(RgbaImage::from_pixel(1, 1, Rgba([u8::MAX; 4])))),
            pictures: Uploads::default(),
            layout,
        }
    }

    pub fn draw(&mut self, gpu: &Gpu, pass: &mut wgpu::RenderPass, marks: &[Mark], size_px: UVec2) {
        if marks.is_empty() {
            return;
        }
        let instances: Vec<_> = marks.iter().map(|mark| MarkInstance::new(mark, size_px)).collect();
        let buffer = gpu.buffer("marks", &instances, wgpu::BufferUsages::VERTEX);
        pass.set_pipeline(&self.pipeline);
        pass.set_vertex_buffer(0, buffer.slice(..));
        let picture_of = |mark: &Mark| {
            if let Shape::Picture(picture) = &mark.shape {
                picture.clone()
            } else {
                self.white.clone()
            }
        };
        let mut first = 0;
        for run in marks.chunk_by(|a, b| picture_of(a) == picture_of(b)) {
            let picture = picture_of(&run[0]);
            let upload = || {
                let max_side_px = gpu.device.limits().max_texture_dimension_2d;
                let fitting: Vec<_> = picture
                    .mipmaps
                    .iter()
                    .filter(|it| it.width().max(it.height()) <= max_side_px)
                    .collect();
                gpu.bind_group(
                    &self.layout,
                    &[&gpu.image_texture("overlay", COLOR_FORMAT, &fitting), &self.sampler],
                )
            };
            pass.set_bind_group(0, self.pictures.get_or_upload(&picture, upload), &[]);
            pass.draw(0..4, first..first + run.len() as u32);
            first += run.len() as u32;
        }
    }
}
