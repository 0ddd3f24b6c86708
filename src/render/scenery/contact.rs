//! Contact shading: the sky's light is dimmed where something near hides it, as under a foot.
//!
//! Each pixel of a depth at half size looks at a few others around it, and a second pass smooths the result.

use encase::ShaderType;
use glam::Vec2;
use wgpu::CommandEncoder;

use crate::render::Gpu;
use crate::render::gpu::pass::cover_picture;
use crate::render::gpu::pipeline::{DrawMode, LazyPipelines, PipelineSpec};
use crate::render::gpu::resources::{UNFILTERED_TEXTURE_BINDING, UNIFORM_BINDING};
use crate::render::gpu::shader::Shader;
use crate::render::target::EffectTextures;
use crate::world::{NEAR_PLANE, View};

/// Mirrors `ContactUniforms` in `contact.wgsl`.
#[derive(Debug, ShaderType)]
pub struct ContactUniforms {
    tangents: Vec2,
    near_plane_cm: f32,
}

pub struct ContactPainter {
    layout: wgpu::BindGroupLayout,
    pipelines: LazyPipelines<&'static str>,
}

impl ContactPainter {
    pub fn new(gpu: &Gpu) -> Self {
        Self {
            layout: gpu
                .bind_group_layout("contact", &[UNIFORM_BINDING, UNFILTERED_TEXTURE_BINDING]),
            pipelines: LazyPipelines::default(),
        }
    }

    /// The depth must have been drawn.
    pub fn draw(
        &self,
        gpu: &Gpu,
        encoder: &mut CommandEncoder,
        textures: &EffectTextures,
        view: &View,
    ) {
        let uniforms = gpu.uniform_buffer(
            "contact",
            &ContactUniforms {
                tangents: view.tangents.as_vec2(),
                near_plane_cm: NEAR_PLANE as f32,
            },
        );
        let [found, smoothed] = &textures.contact;
        for (fragment_entry_point, source, destination) in
            [("find_fragment", &textures.depth, found), ("smooth_fragment", found, smoothed)]
        {
            let pipeline = self.pipelines.get(fragment_entry_point, || {
                let color_format = destination.texture().format();
                PipelineSpec {
                    fragment_entry_point,
                    color_format,
                    ..PipelineSpec::new(Shader::CONTACT, &[&self.layout])
                }
                .build(gpu, DrawMode::Overwrite)
            });
            cover_picture(
                encoder,
                &pipeline,
                &gpu.bind_group(&self.layout, &[&uniforms, source]),
                destination,
            );
        }
    }
}
