//! Whole-picture passes: the backdrop, a draft's enlargement, bloom and colour vision.
//!
//! All are one shader, which samples a texture, multiplies it by a colour matrix and blends the
//! result over the target. Blending is premultiplied, so the alpha that the shader writes chooses
//! the effect: 1 replaces what is there, and 0 adds to it.

use encase::ShaderType;
use glam::{Mat3, Mat4, UVec2, Vec2, Vec3, Vec4};
use image::RgbaImage;
use wgpu::{BindingResource, CommandEncoder, LoadOp, TextureView};

use super::gpu::pass::{clear_to, copy_texture, flat_pass};
use super::gpu::pipeline::{DrawMode, PipelineSpec};
use super::gpu::resources::{
    COLOR_FORMAT, ENCODED_FORMAT, FLOAT_TEXTURE_BINDING, SAMPLER_BINDING, UNIFORM_BINDING,
};
use super::gpu::shader::Shader;
use super::target::LitPicture;
use super::{Gpu, Target};
use crate::base::color::Vision;
use crate::base::recent_cache::RecentCache;
use crate::base::shared::Shared;
use crate::frame::Backdrop;

/// The distance between the bloom's taps, as a share of the picture's height.
const BLOOM_TAP_SPACING: f32 = 0.003;
const BLUR_TAPS_PER_SIDE: f64 = 8.0;

/// Mirrors `FilterUniforms` in `filters.wgsl`, which explains the fields.
#[derive(Clone, Copy, Debug, ShaderType)]
pub struct FilterUniforms {
    color_matrix: Mat4,
    color_bias: Vec4,
    uv_scale: Vec2,
    blur_step_uv: Vec2,
}

impl FilterUniforms {
    /// Lays the source over the target by the source's own alpha.
    const OVER: Self = Self {
        color_matrix: Mat4::IDENTITY,
        color_bias: Vec4::ZERO,
        uv_scale: Vec2::ONE,
        blur_step_uv: Vec2::ZERO,
    };

    /// Adds the recoloured source to the target.
    fn adding(rgb_matrix: Mat3) -> Self {
        let color_matrix = Mat4 { w_axis: Vec4::ZERO, ..Mat4::from_mat3(rgb_matrix) };
        Self { color_matrix, ..Self::OVER }
    }

    /// Replaces the target with the recoloured source.
    fn replacing(rgb_matrix: Mat3) -> Self {
        Self { color_bias: Vec4::W, ..Self::adding(rgb_matrix) }
    }
}

pub struct FilterPainter {
    sharp_pipeline: wgpu::RenderPipeline,
    blur_pipeline: wgpu::RenderPipeline,
    stretch_pipeline: wgpu::RenderPipeline,
    layout: wgpu::BindGroupLayout,
    sampler: wgpu::Sampler,
    backdrops: RecentCache<Shared<RgbaImage>, TextureView, 2>,
}

impl FilterPainter {
    pub fn new(gpu: &Gpu) -> Self {
        let layout = gpu.bind_group_layout(
            "filters",
            &[UNIFORM_BINDING, FLOAT_TEXTURE_BINDING, SAMPLER_BINDING],
        );
        let pipeline = |taps_per_side| {
            PipelineSpec {
                overrides: &[("taps_per_side", taps_per_side)],
                ..PipelineSpec::new(Shader::FILTERS, &[&layout])
            }
            .build(gpu, DrawMode::Overlay)
        };
        Self {
            sharp_pipeline: pipeline(0.0),
            blur_pipeline: pipeline(BLUR_TAPS_PER_SIDE),
            stretch_pipeline: PipelineSpec {
                fragment_entry_point: "copy_fragment",
                ..PipelineSpec::new(Shader::FILTERS, &[&layout])
            }
            .build(gpu, DrawMode::Overwrite(ENCODED_FORMAT)),
            layout,
            sampler: gpu.linear_sampler(),
            backdrops: RecentCache::default(),
        }
    }

    pub fn draw_backdrop(
        &mut self,
        gpu: &Gpu,
        encoder: &mut CommandEncoder,
        target: &Target,
        backdrop: &Backdrop,
    ) {
        match backdrop {
            Backdrop::Plain(color) => {
                flat_pass(encoder, "backdrop", &target.picture, clear_to(color.linear()));
            }
            Backdrop::Picture { picture, zoom } => {
                let upload = || gpu.image_texture("backdrop", picture, COLOR_FORMAT);
                let texture = self.backdrops.get_or_insert_with(picture, upload).clone();
                // The picture keeps its shape and covers the target, so one axis is cropped.
                let stretch = target.size.as_vec2() / UVec2::from(picture.dimensions()).as_vec2();
                let uniforms = FilterUniforms {
                    uv_scale: stretch / stretch.max_element() / zoom,
                    ..FilterUniforms::replacing(Mat3::IDENTITY)
                };
                self.apply(gpu, encoder, &texture, &target.picture, &uniforms);
            }
        }
    }

    /// Fills the target's picture with a smaller one. It works on the encoded bytes and does not blend,
    /// which a software rasteriser does several times as fast.
    pub fn stretch(
        &self,
        gpu: &Gpu,
        encoder: &mut CommandEncoder,
        draft: &LitPicture,
        target: &Target,
    ) {
        copy_texture(encoder, &draft.color, draft.encoded(gpu));
        self.apply_with(
            gpu,
            encoder,
            [draft.encoded(gpu), &target.encoded],
            &FilterUniforms::OVER,
            &self.stretch_pipeline,
        );
        copy_texture(encoder, &target.encoded, &target.picture);
    }

    /// Lays `layer` over the target's picture, and adds a blurred copy of it as a glow.
    pub fn composite_with_bloom(
        &self,
        gpu: &Gpu,
        encoder: &mut CommandEncoder,
        target: &Target,
        layer: &TextureView,
        strength: f32,
    ) {
        let height_per_width = target.size.y as f32 / target.size.x as f32;
        let step_uv = Vec2::new(height_per_width, 1.0) * BLOOM_TAP_SPACING;
        let blur_across = FilterUniforms {
            blur_step_uv: step_uv * Vec2::X,
            ..FilterUniforms::replacing(Mat3::IDENTITY)
        };
        let blur_down_and_add = FilterUniforms {
            blur_step_uv: step_uv * Vec2::Y,
            ..FilterUniforms::adding(Mat3::from_diagonal(Vec3::splat(strength)))
        };
        self.apply(gpu, encoder, layer, &target.picture, &FilterUniforms::OVER);
        self.apply(gpu, encoder, layer, target.bloom(gpu), &blur_across);
        self.apply(gpu, encoder, target.bloom(gpu), &target.picture, &blur_down_and_add);
    }

    /// Returns the texture that holds the target's picture as a player with `vision` sees it.
    pub fn simulate_vision<'a>(
        &self,
        gpu: &Gpu,
        encoder: &mut CommandEncoder,
        target: &'a Target,
        vision: Vision,
    ) -> &'a TextureView {
        if vision == Vision::Normal {
            return &target.picture;
        }
        let seen = target.scratch(gpu);
        self.apply(
            gpu,
            encoder,
            &target.picture,
            seen,
            &FilterUniforms::replacing(vision.matrix()),
        );
        seen
    }

    fn apply(
        &self,
        gpu: &Gpu,
        encoder: &mut CommandEncoder,
        source: &TextureView,
        destination: &TextureView,
        uniforms: &FilterUniforms,
    ) {
        let is_sharp = uniforms.blur_step_uv == Vec2::ZERO;
        self.apply_with(
            gpu,
            encoder,
            [source, destination],
            uniforms,
            if is_sharp { &self.sharp_pipeline } else { &self.blur_pipeline },
        );
    }

    fn apply_with(
        &self,
        gpu: &Gpu,
        encoder: &mut CommandEncoder,
        [source, destination]: [&TextureView; 2],
        uniforms: &FilterUniforms,
        pipeline: &wgpu::RenderPipeline,
    ) {
        let buffer = gpu.uniform_buffer::<FilterUniforms>("filter");
        gpu.write_uniforms(&buffer, uniforms);
        let resources = [
            buffer.as_entire_binding(),
            BindingResource::TextureView(source),
            BindingResource::Sampler(&self.sampler),
        ];
        let mut pass = flat_pass(encoder, "filter", destination, LoadOp::Load);
        pass.set_pipeline(pipeline);
        pass.set_bind_group(0, &gpu.bind_group(&self.layout, resources), &[]);
        pass.draw(0..3, 0..1);
    }
}
