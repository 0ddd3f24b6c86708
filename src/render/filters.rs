//! Whole-picture passes: the backdrop, bloom and colour vision.
//!
//! All are one shader that blends a texture over the target. An alpha of 1 replaces what is there,
//! and an alpha of 0 adds to it.

use bytemuck::{Pod, Zeroable};
use glam::{Mat3, Mat4, UVec2, Vec2, Vec3, Vec4};
use image::RgbaImage;
use wgpu::{BindingResource, CommandEncoder, LoadOp, TextureView};

use super::pipeline::{Output, Pipeline, Shader};
use super::resources::{COLOR_BINDING, COLOR_FORMAT, SAMPLER_BINDING, UNIFORM_BINDING, flat_pass};
use super::{Gpu, Target};
use crate::base::color::Vision;
use crate::base::shared::Shared;
use crate::frame::Backdrop;

/// The share of the picture's height between a bloom's taps.
const BLOOM_STEP: f32 = 0.003;
const BLUR_TAPS: f64 = 8.0;

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct Uniforms {
    color: Mat4,
    bias: Vec4,
    uv_scale: Vec2,
    blur_step: Vec2,
}

const COPY: Uniforms = Uniforms {
    color: Mat4::IDENTITY,
    bias: Vec4::ZERO,
    uv_scale: Vec2::ONE,
    blur_step: Vec2::ZERO,
};

impl Uniforms {
    fn adding(color: Mat3) -> Self {
        Self { color: Mat4 { w_axis: Vec4::ZERO, ..Mat4::from_mat3(color) }, ..COPY }
    }

    fn replacing(color: Mat3) -> Self {
        Self { bias: Vec4::W, ..Self::adding(color) }
    }
}

pub struct Filters {
    plain: wgpu::RenderPipeline,
    blurring: wgpu::RenderPipeline,
    layout: wgpu::BindGroupLayout,
    sampler: wgpu::Sampler,
    /// The two that were last used: the current one and a pinned one.
    pictures: Vec<(Shared<RgbaImage>, TextureView)>,
}

impl Filters {
    pub fn new(gpu: &Gpu) -> Self {
        let layout = gpu.layout("filters", &[UNIFORM_BINDING, COLOR_BINDING, SAMPLER_BINDING]);
        let [plain, blurring] = [0.0, BLUR_TAPS].map(|taps| {
            Pipeline { constants: &[("taps", taps)], ..Pipeline::new(Shader::FILTERS, &[&layout]) }
                .build(gpu, Output::Flat)
        });
        Self { plain, blurring, layout, sampler: gpu.linear_sampler(None), pictures: Vec::new() }
    }

    fn run(
        &self,
        gpu: &Gpu,
        encoder: &mut CommandEncoder,
        [from, to]: [&TextureView; 2],
        uniforms: Uniforms,
    ) {
        let buffer = gpu.buffer("filter", &[uniforms], wgpu::BufferUsages::UNIFORM);
        let resources = [
            buffer.as_entire_binding(),
            BindingResource::TextureView(from),
            BindingResource::Sampler(&self.sampler),
        ];
        let mut pass = flat_pass(encoder, "filter", to, LoadOp::Load);
        pass.set_pipeline(if uniforms.blur_step == Vec2::ZERO {
            &self.plain
        } else {
            &self.blurring
        });
        pass.set_bind_group(0, &gpu.bind(&self.layout, resources), &[]);
        pass.draw(0..3, 0..1);
    }

    pub fn backdrop(
        &mut self,
        gpu: &Gpu,
        encoder: &mut CommandEncoder,
        backdrop: &Backdrop,
        target: &Target,
    ) {
        let (picture, zoom) = match backdrop {
            Backdrop::Picture { picture, zoom } => (picture, zoom),
            Backdrop::Plain(color) => {
                let [r, g, b] = color.linear().as_dvec3().to_array();
                flat_pass(
                    encoder,
                    "backdrop",
                    &target.picture,
                    LoadOp::Clear(wgpu::Color { r, g, b, a: 1.0 }),
                );
                return;
            }
        };
        let size = UVec2::from(picture.dimensions());
        let texture = super::recently_used(&mut self.pictures, picture, || {
            let texture = gpu.data_texture("backdrop", size, COLOR_FORMAT);
            gpu.write_texels(&texture, UVec2::ZERO, size, picture);
            texture
        })
        .clone();
        let stretch = target.size.as_vec2() / size.as_vec2();
        let uv_scale = stretch / stretch.max_element() / zoom;
        self.run(
            gpu,
            encoder,
            [&texture, &target.picture],
            Uniforms { uv_scale, ..Uniforms::replacing(Mat3::IDENTITY) },
        );
    }

    /// Lays the popups, which were drawn into the target's spare texture, over its picture with their glow.
    pub fn bloom(&self, gpu: &Gpu, encoder: &mut CommandEncoder, target: &Target, strength: f32) {
        let (popups, blurred) = (target.spare(gpu), target.quarter(gpu));
        let step = Vec2::new(target.size.y as f32 / target.size.x as f32, 1.0) * BLOOM_STEP;
        self.run(gpu, encoder, [popups, &target.picture], COPY);
        self.run(
            gpu,
            encoder,
            [popups, blurred],
            Uniforms { blur_step: step * Vec2::X, ..Uniforms::replacing(Mat3::IDENTITY) },
        );
        let glow = Uniforms::adding(Mat3::from_diagonal(Vec3::splat(strength)));
        self.run(
            gpu,
            encoder,
            [blurred, &target.picture],
            Uniforms { blur_step: step * Vec2::Y, ..glow },
        );
    }

    /// Returns the texture that holds the picture as `vision` sees it.
    pub fn vision<'a>(
        &self,
        gpu: &Gpu,
        encoder: &mut CommandEncoder,
        target: &'a Target,
        vision: Vision,
    ) -> &'a TextureView {
        if vision == Vision::Normal {
            return &target.picture;
        }
        self.run(
            gpu,
            encoder,
            [&target.picture, target.spare(gpu)],
            Uniforms::replacing(vision.matrix()),
        );
        target.spare(gpu)
    }
}
