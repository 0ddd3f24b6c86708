//! Whole-picture passes: the backdrop, a draft's enlargement, bloom and colour vision.
//!
//! All are one shader, which samples a texture, multiplies it by a colour matrix and blends the
//! result over the target. Blending is premultiplied, so the alpha that the shader writes chooses
//! the effect: 1 replaces what is there, and 0 adds to it.

use encase::ShaderType;
use glam::{Mat3, Mat4, Vec2, Vec3, Vec4, uvec2};
use wgpu::{CommandEncoder, LoadOp, TextureView};

use super::footage::FootageTexture;
use super::gpu::pass::{clear_to, copy_texture, flat_pass};
use super::gpu::pipeline::{DrawMode, PipelineSpec};
use super::gpu::resources::{
    ENCODED_FORMAT, FLOAT_TEXTURE_BINDING, SAMPLER_BINDING, UNIFORM_BINDING,
};
use super::gpu::shader::Shader;
use super::target::LitPicture;
use super::{Gpu, Target};
use crate::base::color::Vision;
use crate::base::memo::Memo;
use crate::base::problem::Result;
use crate::base::shared::Shared;
use crate::formats::footage::Footage;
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
    gpu: Gpu,
    sharp_pipeline: wgpu::RenderPipeline,
    blur_pipeline: wgpu::RenderPipeline,
    stretch_pipeline: wgpu::RenderPipeline,
    layout: wgpu::BindGroupLayout,
    sampler: wgpu::Sampler,
    backdrops: Memo<(Shared<Footage>, bool), FootageTexture, 3>,
}

impl FilterPainter {
    pub fn new(gpu: &Gpu) -> Self {
        let bindings = [UNIFORM_BINDING, FLOAT_TEXTURE_BINDING, SAMPLER_BINDING];
        let layout = gpu.bind_group_layout("filters", &bindings);
        let layouts = [&layout];
        let spec = PipelineSpec::new(Shader::FILTERS, &layouts);
        let with_taps = |taps_per_side| {
            let overrides = &[("taps_per_side", taps_per_side)];
            PipelineSpec { overrides, ..spec }.build(gpu, DrawMode::Overlay)
        };
        let stretch = PipelineSpec {
            fragment_entry_point: "copy_fragment",
            color_format: ENCODED_FORMAT,
            ..spec
        };
        Self {
            gpu: gpu.clone(),
            sharp_pipeline: with_taps(0.0),
            blur_pipeline: with_taps(BLUR_TAPS_PER_SIDE),
            stretch_pipeline: stretch.build(gpu, DrawMode::Overwrite),
            layout,
            sampler: gpu.linear_sampler(wgpu::MipmapFilterMode::Nearest),
            backdrops: Memo::default(),
        }
    }

    pub fn draw_backdrop(
        &mut self,
        encoder: &mut CommandEncoder,
        target: &Target,
        backdrop: &Backdrop,
    ) -> Result<()> {
        match backdrop {
            Backdrop::Plain(color) => {
                flat_pass(encoder, "backdrop", &target.picture, clear_to(color.linear()));
            }
            &Backdrop::Footage { ref footage, frame, span } => {
                if span.max_element() > 1.0 {
                    flat_pass(encoder, "bars", &target.picture, clear_to(Vec3::ZERO));
                }
                // Samples show a small part of one frame, beside the picture that plays. Each keeps its own place in a video.
                let is_sample = span.max_element() < 0.5;
                let kept = self.backdrops.get(&(footage.clone(), is_sample), |_| {
                    FootageTexture::new(&self.gpu, footage)
                });
                let texture = kept.of_frame(&self.gpu, footage, frame)?;
                self.apply(
                    encoder,
                    &texture,
                    &target.picture,
                    &FilterUniforms { uv_scale: span, ..FilterUniforms::replacing(Mat3::IDENTITY) },
                );
            }
        }
        Ok(())
    }

    /// Fills the target's picture with a smaller one. It works on the encoded bytes and does not blend,
    /// which a software rasteriser does several times as fast.
    pub fn stretch(&self, encoder: &mut CommandEncoder, draft: &LitPicture, target: &Target) {
        self.apply(encoder, &draft.encoded, &target.encoded, &FilterUniforms::OVER);
        copy_texture(encoder, &target.encoded, &target.picture);
    }

    /// Lays `layer` over the target's picture, and adds a blurred copy of it as a glow.
    pub fn composite_with_bloom(
        &self,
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
        self.apply(encoder, layer, &target.picture, &FilterUniforms::OVER);
        self.apply(encoder, layer, target.bloom(&self.gpu), &blur_across);
        self.apply(encoder, target.bloom(&self.gpu), &target.picture, &blur_down_and_add);
    }

    /// Returns the texture that holds the target's picture as a player with `vision` sees it.
    pub fn simulate_vision<'a>(
        &self,
        encoder: &mut CommandEncoder,
        target: &'a Target,
        vision: Vision,
    ) -> &'a TextureView {
        if vision == Vision::Normal {
            return &target.picture;
        }
        let seen = target.scratch(&self.gpu);
        self.apply(encoder, &target.picture, seen, &FilterUniforms::replacing(vision.matrix()));
        seen
    }

    fn apply(
        &self,
        encoder: &mut CommandEncoder,
        source: &TextureView,
        destination: &TextureView,
        uniforms: &FilterUniforms,
    ) {
        let pipeline = if destination.texture().format() == ENCODED_FORMAT {
            &self.stretch_pipeline
        } else if uniforms.blur_step_uv == Vec2::ZERO {
            &self.sharp_pipeline
        } else {
            &self.blur_pipeline
        };
        let buffer = self.gpu.uniform_buffer("filter", uniforms);
        let bind_group = self.gpu.bind_group(&self.layout, &[&buffer, source, &self.sampler]);
        let mut pass = flat_pass(encoder, "filter", destination, LoadOp::Load);
        // Nothing is drawn beyond the source's edges.
        let size = uvec2(destination.texture().width(), destination.texture().height());
        let inset = (size.as_vec2() * (1.0 - uniforms.uv_scale.recip()) / 2.0)
            .round()
            .as_uvec2()
            .min((size - 1) / 2);
        pass.set_scissor_rect(inset.x, inset.y, size.x - 2 * inset.x, size.y - 2 * inset.y);
        pass.set_pipeline(pipeline);
        pass.set_bind_group(0, &bind_group, &[]);
        pass.draw(0..3, 0..1);
    }
}
