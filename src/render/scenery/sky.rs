//! The sky: its picture on the device, which surfaces mirror, and its drawing behind all else.

use half::f16;
use wgpu::TextureView;

use super::passes::SceneryPass;
use crate::base::shared::Shared;
use crate::render::Gpu;
use crate::render::gpu::pipeline::{DrawMode, LazyPipelines, PipelineSpec};
use crate::render::gpu::resources::LIGHT_FORMAT;
use crate::render::gpu::shader::Shader;
use crate::render::gpu::uploads::Uploads;
use crate::world::Sky;

pub struct SkyPainter {
    pub sampler: wgpu::Sampler,
    pictures: Uploads<Sky, TextureView>,
    /// By their count of samples.
    pipelines: LazyPipelines<u32>,
}

impl SkyPainter {
    pub fn new(gpu: &Gpu) -> Self {
        let sampler = gpu.device.create_sampler(&wgpu::SamplerDescriptor {
            address_mode_u: wgpu::AddressMode::Repeat,
            mag_filter: wgpu::FilterMode::Linear,
            min_filter: wgpu::FilterMode::Linear,
            mipmap_filter: wgpu::MipmapFilterMode::Linear,
            ..Default::default()
        });
        Self { sampler, pictures: Uploads::default(), pipelines: LazyPipelines::default() }
    }

    pub fn texture(&mut self, gpu: &Gpu, sky: &Shared<Sky>) -> TextureView {
        let upload = || {
            let as_halves = |level: &crate::world::Panorama| {
                level.texels.iter().map(|it| it.extend(1.0).to_array().map(f16::from_f32)).collect()
            };
            let levels: Vec<Vec<_>> = sky.by_roughness().iter().map(as_halves).collect();
            gpu.mipmapped_texture(
                "sky",
                LIGHT_FORMAT,
                sky.picture.size,
                levels.iter().map(|it| bytemuck::cast_slice(it)),
            )
        };
        self.pictures.get_or_upload(sky, upload).clone()
    }

    /// Everything opaque should have been drawn, so that the sky is shaded only where it shows.
    pub fn draw(&self, pass: &mut SceneryPass) {
        let sample_count = pass.sharpness.sample_count();
        let pipeline = self.pipelines.get(sample_count, || {
            PipelineSpec {
                sample_count,
                ..PipelineSpec::new(Shader::SKY, &pass.layouts.each_ref())
            }
            .build(pass.gpu, DrawMode::LitOpaque)
        });
        pass.commands.set_pipeline(&pipeline);
        pass.commands.draw(0..3, 0..1);
    }
}
