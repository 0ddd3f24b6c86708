//! A mesh's materials on the device.

use encase::ShaderType;
use glam::{Vec3, Vec4};
use image::{Rgba, RgbaImage};
use wgpu::{AddressMode, FilterMode, TextureView};

use crate::formats::material::{MapKind, MaterialTexture, SurfaceMaterial, TextureWrap};
use crate::render::Gpu;
use crate::render::gpu::resources::{
    Bindable, COLOR_FORMAT, ENCODED_FORMAT, FLOAT_TEXTURE_BINDING, SAMPLER_BINDING, UNIFORM_BINDING,
};
use crate::render::gpu::uploads::Uploads;

/// Mirrors `MaterialUniforms` in `materials.wgsl`.
#[derive(Debug, ShaderType)]
pub struct MaterialUniforms {
    base_color: Vec4,
    emission: Vec3,
    metal: f32,
    specular: Vec3,
    roughness: f32,
    normal_scale: f32,
    occlusion_strength: f32,
    least_seen: f32,
    is_specular_glossy: f32,
    takes_outfit: f32,
    base_uses_second: f32,
    emission_uses_second: f32,
    normal_uses_second: f32,
    finish_uses_second: f32,
    occlusion_uses_second: f32,
}

impl From<&SurfaceMaterial> for MaterialUniforms {
    fn from(material: &SurfaceMaterial) -> Self {
        let &SurfaceMaterial {
            base_color,
            emission,
            metal,
            specular,
            roughness,
            normal_scale,
            occlusion_strength,
            ..
        } = material;
        let uses_second = |kind| material.map(kind).map_or(0.0, |map| map.uv_set as f32);
        Self {
            base_color,
            emission,
            metal,
            specular,
            roughness,
            normal_scale,
            occlusion_strength,
            least_seen: material.opacity.least_seen(),
            is_specular_glossy: material.is_specular_glossy.into(),
            takes_outfit: material.takes_outfit.into(),
            base_uses_second: uses_second(MapKind::Base),
            emission_uses_second: uses_second(MapKind::Emission),
            normal_uses_second: uses_second(MapKind::Normal),
            finish_uses_second: uses_second(MapKind::Finish),
            occlusion_uses_second: uses_second(MapKind::Occlusion),
        }
    }
}

pub struct MaterialUploader {
    pub layout: wgpu::BindGroupLayout,
    white: (TextureView, wgpu::Sampler),
    /// Those of plain numbers, and those of colours.
    textures: [Uploads<Vec<RgbaImage>, TextureView>; 2],
}

impl MaterialUploader {
    pub fn new(gpu: &Gpu) -> Self {
        let bindings = [
            &[UNIFORM_BINDING],
            MapKind::ALL.map(|_| [FLOAT_TEXTURE_BINDING, SAMPLER_BINDING]).as_flattened(),
        ]
        .concat();
        let white = RgbaImage::from_pixel(1, 1, Rgba([u8::MAX; 4]));
        let white = gpu.image_texture("white", COLOR_FORMAT, &[white]);
        Self {
            layout: gpu.bind_group_layout("material", &bindings),
            white: (white, gpu.device.create_sampler(&Default::default())),
            textures: Default::default(),
        }
    }

    pub fn upload(&mut self, gpu: &Gpu, material: &SurfaceMaterial) -> wgpu::BindGroup {
        let buffer = gpu.uniform_buffer("material", &MaterialUniforms::from(material));
        let maps = MapKind::ALL
            .map(|kind| self.texture(gpu, material.map(kind), material.has_colors_in(kind)));
        let mut resources: Vec<&dyn Bindable> = vec![&buffer];
        maps.iter()
            .for_each(|(texture, sampler)| resources.extend([texture as &dyn Bindable, sampler]));
        gpu.bind_group(&self.layout, &resources)
    }

    fn texture(
        &mut self,
        gpu: &Gpu,
        texture: Option<&MaterialTexture>,
        has_colors: bool,
    ) -> (TextureView, wgpu::Sampler) {
        let Some(MaterialTexture { mipmaps, wrap, is_blocky, .. }) = texture else {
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
        let upload = || {
            gpu.image_texture(
                "texture",
                if has_colors { COLOR_FORMAT } else { ENCODED_FORMAT },
                mipmaps,
            )
        };
        (self.textures[usize::from(has_colors)].get_or_upload(mipmaps, upload).clone(), sampler)
    }
}
