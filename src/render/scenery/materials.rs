//! A mesh's materials on the device.

use encase::ShaderType;
use glam::{Vec3, Vec4};
use image::{Rgba, RgbaImage};
use wgpu::{AddressMode, FilterMode, TextureView};

use super::uploads::Uploads;
use crate::formats::mesh::{MaterialTexture, SurfaceMaterial, TextureWrap};
use crate::render::Gpu;
use crate::render::gpu::resources::{
    COLOR_FORMAT, FLOAT_TEXTURE_BINDING, SAMPLER_BINDING, UNIFORM_BINDING,
};

/// Mirrors `MaterialUniforms` in `models.wgsl`.
#[derive(Debug, ShaderType)]
pub struct MaterialUniforms {
    base_color: Vec4,
    emission: Vec3,
    alpha_cutoff: f32,
    is_unlit: f32,
    takes_outfit: f32,
}

pub struct MaterialUploader {
    pub layout: wgpu::BindGroupLayout,
    white: (TextureView, wgpu::Sampler),
    textures: Uploads<Vec<RgbaImage>, TextureView>,
}

impl MaterialUploader {
    pub fn new(gpu: &Gpu) -> Self {
        let bindings = [
            UNIFORM_BINDING,
            FLOAT_TEXTURE_BINDING,
            SAMPLER_BINDING,
            FLOAT_TEXTURE_BINDING,
            SAMPLER_BINDING,
        ];
        let white = RgbaImage::from_pixel(1, 1, Rgba([u8::MAX; 4]));
        let white = gpu.image_texture("white", COLOR_FORMAT, &[white]);
        Self {
            layout: gpu.bind_group_layout("material", &bindings),
            white: (white, gpu.device.create_sampler(&Default::default())),
            textures: Uploads::default(),
        }
    }

    pub fn upload(&mut self, gpu: &Gpu, material: &SurfaceMaterial) -> wgpu::BindGroup {
        let uniforms = MaterialUniforms {
            base_color: material.base_color.unwrap_or(Vec4::ONE),
            emission: material.emission,
            alpha_cutoff: material.alpha_cutoff,
            is_unlit: material.is_unlit.into(),
            takes_outfit: material.base_color.is_none().into(),
        };
        let buffer = gpu.uniform_buffer("material", &uniforms);
        let (base, base_sampler) = self.texture(gpu, material.base_texture.as_ref());
        let (emission, emission_sampler) = self.texture(gpu, material.emission_texture.as_ref());
        gpu.bind_group(&self.layout, &[&buffer, &base, &base_sampler, &emission, &emission_sampler])
    }

    fn texture(
        &mut self,
        gpu: &Gpu,
        texture: Option<&MaterialTexture>,
    ) -> (TextureView, wgpu::Sampler) {
        let Some(MaterialTexture { mipmaps, wrap, is_blocky }) = texture else {
            return self.white.clone();
        };
        let [address_mode_u, address_mode_v] = wrap.map(|wrap| match wrap {
            TextureWrap::Repeat => AddressMode::Repeat,
            TextureWrap::Mirror => AddressMode::MirrorRepeat,
            TextureWrap::Clamp => AddressMode::ClampToEdge,
        });
        let sampler = gpu.device.create_sampler(&wgpu::SamplerDescriptor {
            address_mode_u,
            address_mode_v,
            mag_filter: if *is_blocky { FilterMode::Nearest } else { FilterMode::Linear },
            min_filter: FilterMode::Linear,
            mipmap_filter: wgpu::MipmapFilterMode::Linear,
            ..Default::default()
        });
        let upload = || gpu.image_texture("texture", COLOR_FORMAT, mipmaps);
        (self.textures.get_or_upload(mipmaps, upload).clone(), sampler)
    }
}
