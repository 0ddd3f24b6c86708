//! Turns the scenery's light into its picture, with depth of field, bloom and Unreal's tone curve.
//!
//! The blur is gathered at half size. Bloom is halved again and again, and each size is added to the one above it. The
//! tone curve is a table, as it is in Unreal, so that its maths exists only once, on the processor.

use std::sync::LazyLock;

use encase::ShaderType;
use glam::{UVec2, UVec3, Vec2};
use rayon::prelude::*;
use wgpu::{CommandEncoder, TextureView};

use crate::base::color::Color;
use crate::base::tone_curve::filmic;
use crate::frame::Scenery;
use crate::render::Gpu;
use crate::render::gpu::pass::cover_picture;
use crate::render::gpu::pipeline::{DrawMode, LazyPipelines, PipelineSpec};
use crate::render::gpu::resources::{
    CUBE_TEXTURE_BINDING, ENCODED_FORMAT, FLOAT_TEXTURE_BINDING, SAMPLER_BINDING,
    UNFILTERED_TEXTURE_BINDING, UNIFORM_BINDING,
};
use crate::render::gpu::shader::Shader;
use crate::render::target::{EffectTextures, LitPicture};
use crate::world::NEAR_PLANE;

// The shader's constants of the same names.
const TONE_TABLE_SIDE: u32 = 40;
const DARKEST_STOP: f32 = -9.0;
const STOP_COUNT: f32 = 14.0;

const GREYED_SATURATION: f32 = 0.15;

/// In sRGB. Its sides go by stops of light, from black.
static TONE_TABLE: LazyLock<Vec<[u8; 4]>> = LazyLock::new(|| {
    let entry = |index: u32| {
        let place = (index / UVec3::new(1, TONE_TABLE_SIDE, TONE_TABLE_SIDE.pow(2))
            % TONE_TABLE_SIDE)
            .as_vec3();
        let light = (place / (TONE_TABLE_SIDE - 1) as f32 * STOP_COUNT + DARKEST_STOP)
            .map(f32::exp2)
            - DARKEST_STOP.exp2();
        let Color([red, green, blue]) = Color::from_linear(filmic(light));
        [red, green, blue, u8::MAX]
    };
    (0..TONE_TABLE_SIDE.pow(3)).into_par_iter().map(entry).collect()
});

/// Mirrors `LensUniforms` in `lens.wgsl`, which explains the fields.
#[derive(Debug, ShaderType)]
pub struct LensUniforms {
    exposure: f32,
    bloom: f32,
    saturation: f32,
    sharp_range: Vec2,
    blur_radius: f32,
}

/// One pass, by its shader's entry point.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct LensStep {
    entry_point: &'static str,
    mode: DrawMode,
    has_bloom: bool,
    has_blur: bool,
}

impl LensStep {
    const fn of(entry_point: &'static str) -> Self {
        Self { entry_point, mode: DrawMode::Overwrite, has_bloom: false, has_blur: false }
    }
}

pub struct LensPainter {
    layout: wgpu::BindGroupLayout,
    pipelines: LazyPipelines<LensStep>,
    tone_table: TextureView,
    /// It is bound in place of whatever a step does not read.
    blank: TextureView,
    sampler: wgpu::Sampler,
}

impl LensPainter {
    pub fn new(gpu: &Gpu) -> Self {
        let [float, unfiltered] = [FLOAT_TEXTURE_BINDING, UNFILTERED_TEXTURE_BINDING];
        Self {
            layout: gpu.bind_group_layout(
                "lens",
                &[
                    UNIFORM_BINDING,
                    float,
                    unfiltered,
                    float,
                    float,
                    CUBE_TEXTURE_BINDING,
                    SAMPLER_BINDING,
                ],
            ),
            pipelines: LazyPipelines::default(),
            tone_table: gpu.cube_texture("tone curve", TONE_TABLE_SIDE, &TONE_TABLE),
            blank: gpu.data_texture("blank", UVec2::ONE, ENCODED_FORMAT),
            sampler: gpu.linear_sampler(wgpu::MipmapFilterMode::Nearest),
        }
    }

    /// A draft has no `effects`. Otherwise their depth must have been drawn.
    pub fn draw(
        &self,
        gpu: &Gpu,
        encoder: &mut CommandEncoder,
        lit: &LitPicture,
        effects: Option<&EffectTextures>,
        scenery: &Scenery,
    ) {
        let focus = scenery.depth_of_field.unwrap_or_default();
        let uniforms = LensUniforms {
            exposure: scenery.light.exposure,
            bloom: scenery.light.bloom / effects.map_or(1, |it| it.bloom.len()) as f32,
            saturation: if scenery.greyed { GREYED_SATURATION } else { 1.0 },
            sharp_range: Vec2::from(focus.sharp_cm) / NEAR_PLANE as f32,
            blur_radius: focus.blur * lit.size.y as f32 / 2.0,
        };
        let uniforms = gpu.uniform_buffer("lens", &uniforms);
        let depth = effects.map_or(&self.blank, |it| &it.depth);
        let mut run = |step: LensStep,
                       source: &TextureView,
                       [bloom, blur]: [Option<&TextureView>; 2],
                       destination: &TextureView| {
            let [bloom, blur] = [bloom, blur].map(|it| it.unwrap_or(&self.blank));
            let bind_group = gpu.bind_group(
                &self.layout,
                &[&uniforms, source, depth, bloom, blur, &self.tone_table, &self.sampler],
            );
            cover_picture(
                encoder,
                &self.pipeline(gpu, step, destination),
                &bind_group,
                destination,
            );
        };

        let blur = effects.filter(|_| focus.blur > 0.0).map(
            |EffectTextures { blur: [halved, gathered], .. }| {
                run(LensStep::of("halve_fragment"), &lit.light, [None; 2], halved);
                run(LensStep::of("blur_fragment"), halved, [None; 2], gathered);
                gathered
            },
        );
        let bloom = effects.filter(|_| scenery.light.bloom > 0.0).map(
            |EffectTextures { bloom: sizes, .. }| {
                let soften = LensStep::of("soften_fragment");
                run(LensStep::of("bright_fragment"), &lit.light, [None; 2], &sizes[0]);
                sizes.windows(2).for_each(|pair| run(soften, &pair[0], [None; 2], &pair[1]));
                sizes.windows(2).rev().for_each(|pair| {
                    run(
                        LensStep { mode: DrawMode::Overlay, ..soften },
                        &pair[1],
                        [None; 2],
                        &pair[0],
                    )
                });
                &sizes[0]
            },
        );
        let last = LensStep {
            has_bloom: bloom.is_some(),
            has_blur: blur.is_some(),
            ..LensStep::of("fragment")
        };
        run(last, &lit.light, [bloom, blur], &lit.encoded);
    }

    fn pipeline(
        &self,
        gpu: &Gpu,
        step: LensStep,
        destination: &TextureView,
    ) -> wgpu::RenderPipeline {
        self.pipelines.get(step, || {
            PipelineSpec {
                fragment_entry_point: step.entry_point,
                color_format: destination.texture().format(),
                overrides: &[
                    ("has_bloom", step.has_bloom.into()),
                    ("has_blur", step.has_blur.into()),
                ],
                ..PipelineSpec::new(Shader::LENS, &[&self.layout])
            }
            .build(gpu, step.mode)
        })
    }
}
