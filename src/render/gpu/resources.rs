//! Short ways to make textures, buffers and bind groups.
//!
//! A uniform block is a struct that derives [`ShaderType`], so encase pads it by WGSL's rules. Its
//! WGSL twin has the same name and fields, which `tests/it/shaders.rs` checks.

use std::borrow::Borrow;

use bytemuck::Pod;
use encase::ShaderType;
use encase::internal::WriteInto;
use glam::UVec2;
use image::RgbaImage;
use wgpu::{
    BindGroup, BindGroupLayout, BindingResource, BindingType, Buffer, BufferUsages, TextureFormat,
    TextureUsages, TextureView,
};

use super::Gpu;
use crate::base::language::text;
use crate::base::problem::{Problem, Result};

/// Shaders write linear light, and this format encodes it as sRGB.
pub const COLOR_FORMAT: TextureFormat = TextureFormat::Rgba8UnormSrgb;
/// The same bytes, with no conversion from or to linear light.
pub const ENCODED_FORMAT: TextureFormat = TextureFormat::Rgba8Unorm;
/// The size of a pixel of [`COLOR_FORMAT`].
pub const BYTES_PER_PIXEL: u32 = 4;
/// The scenery's light, which may be far brighter than white.
pub const LIGHT_FORMAT: TextureFormat = TextureFormat::Rgba16Float;
pub const DEPTH_FORMAT: TextureFormat = TextureFormat::Depth32Float;
pub const NUMBER_FORMAT: TextureFormat = TextureFormat::R32Uint;
pub const MSAA_SAMPLES: u32 = 4;

const MAX_STAGED_BYTES: usize = 16 << 20;
const DATA_USAGE: TextureUsages = TextureUsages::TEXTURE_BINDING.union(TextureUsages::COPY_DST);

pub const UNIFORM_BINDING: BindingType = BindingType::Buffer {
    ty: wgpu::BufferBindingType::Uniform,
    has_dynamic_offset: false,
    min_binding_size: None,
};
pub const FLOAT_TEXTURE_BINDING: BindingType =
    texture_binding(wgpu::TextureSampleType::Float { filterable: true });
/// It also serves to read depth as plain numbers, which is the only way that OpenGL can.
pub const UNFILTERED_TEXTURE_BINDING: BindingType =
    texture_binding(wgpu::TextureSampleType::Float { filterable: false });
pub const UINT_TEXTURE_BINDING: BindingType = texture_binding(wgpu::TextureSampleType::Uint);
pub const CUBE_TEXTURE_BINDING: BindingType = BindingType::Texture {
    sample_type: wgpu::TextureSampleType::Float { filterable: true },
    view_dimension: wgpu::TextureViewDimension::D3,
    multisampled: false,
};
pub const SAMPLER_BINDING: BindingType = BindingType::Sampler(wgpu::SamplerBindingType::Filtering);

const fn texture_binding(sample_type: wgpu::TextureSampleType) -> BindingType {
    let view_dimension = wgpu::TextureViewDimension::D2;
    BindingType::Texture { sample_type, view_dimension, multisampled: false }
}

fn extent(size: UVec2) -> wgpu::Extent3d {
    wgpu::Extent3d { width: size.x, height: size.y, depth_or_array_layers: 1 }
}

fn texture_descriptor(
    label: &str,
    size: UVec2,
    format: TextureFormat,
) -> wgpu::TextureDescriptor<'_> {
    wgpu::TextureDescriptor {
        label: Some(label),
        size: extent(size),
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage: DATA_USAGE,
        view_formats: &[],
    }
}

impl Gpu {
    /// Fails if the device cannot draw a picture this large.
    pub fn check_picture_size(&self, size_px: UVec2) -> Result<()> {
        let limits = self.device.limits();
        let max_side = limits.max_texture_dimension_2d;
        // The multisampled texture is the largest, and it must fit one allocation.
        let max_pixels = limits.max_buffer_size / u64::from(MSAA_SAMPLES * 2 * BYTES_PER_PIXEL);
        let pixels = u64::from(size_px.x) * u64::from(size_px.y);
        if size_px.max_element() <= max_side && pixels <= max_pixels {
            return Ok(());
        }
        Err(Problem::new(text!(
            "{width}x{height} is past this device's limit of {side} pixels a side and {millions} million in all; \
             ask for a smaller picture",
            width = size_px.x,
            height = size_px.y,
            side = max_side,
            millions = max_pixels / 1_000_000
        )))
    }

    /// A 2D texture with no mipmaps. The view keeps the texture alive.
    pub fn texture(
        &self,
        label: &str,
        size: UVec2,
        format: TextureFormat,
        sample_count: u32,
        usage: TextureUsages,
    ) -> TextureView {
        let plain = texture_descriptor(label, size, format);
        let descriptor = wgpu::TextureDescriptor { sample_count, usage, ..plain };
        self.device.create_texture(&descriptor).create_view(&Default::default())
    }

    /// A texture that one pass draws into and a later one reads.
    pub fn attachment(&self, label: &str, size: UVec2, format: TextureFormat) -> TextureView {
        let usage = TextureUsages::RENDER_ATTACHMENT | TextureUsages::TEXTURE_BINDING;
        self.texture(label, size, format, 1, usage)
    }

    /// A texture that the CPU fills and shaders read.
    pub fn data_texture(&self, label: &str, size: UVec2, format: TextureFormat) -> TextureView {
        self.texture(label, size, format, 1, DATA_USAGE)
    }

    /// A texture that holds a copy of an image, and of its mipmaps if they follow it.
    pub fn image_texture(
        &self,
        label: &str,
        format: TextureFormat,
        levels: &[impl Borrow<RgbaImage>],
    ) -> TextureView {
        let size = levels[0].borrow().dimensions().into();
        self.mipmapped_texture(
            label,
            format,
            size,
            levels.iter().map(|level| level.borrow().as_raw().as_slice()),
        )
    }

    /// Each level is half the size of the one before.
    pub fn mipmapped_texture<'a>(
        &self,
        label: &str,
        format: TextureFormat,
        size: UVec2,
        levels: impl ExactSizeIterator<Item = &'a [u8]>,
    ) -> TextureView {
        let descriptor = wgpu::TextureDescriptor {
            mip_level_count: levels.len() as u32,
            ..texture_descriptor(label, size, format)
        };
        let texture = self.device.create_texture(&descriptor);
        for (level, mip_level) in levels.zip(0_u32..) {
            let to = wgpu::TexelCopyTextureInfo { mip_level, ..texture.as_image_copy() };
            self.write_rows(to, (size >> mip_level).max(UVec2::ONE), level);
        }
        texture.create_view(&Default::default())
    }

    /// A cube of colours, with red running fastest.
    pub fn cube_texture(&self, label: &str, side: u32, texels: &[[u8; 4]]) -> TextureView {
        let size = wgpu::Extent3d { width: side, height: side, depth_or_array_layers: side };
        let flat = texture_descriptor(label, UVec2::ONE, ENCODED_FORMAT);
        let texture = self.device.create_texture(&wgpu::TextureDescriptor {
            size,
            dimension: wgpu::TextureDimension::D3,
            ..flat
        });
        let layout = wgpu::TexelCopyBufferLayout {
            offset: 0,
            bytes_per_row: Some(side * BYTES_PER_PIXEL),
            rows_per_image: Some(side),
        };
        self.queue.write_texture(texture.as_image_copy(), texels.as_flattened(), layout, size);
        texture.create_view(&Default::default())
    }

    /// A texture with a row for each item, which shaders read four words at a time.
    pub fn table_texture<T: Pod>(&self, label: &str, rows: &[T]) -> TextureView {
        let size = UVec2::new((size_of::<T>() / size_of::<[u32; 4]>()) as u32, rows.len() as u32);
        let texture = self.data_texture(label, size, TextureFormat::Rgba32Uint);
        self.write_texels(&texture, UVec2::ZERO, size, bytemuck::cast_slice(rows));
        texture
    }

    /// A texture for a list of any length, wrapped into rows. Shaders read four words at a time.
    pub fn list_texture<T: Pod>(&self, label: &str, items: &[T]) -> TextureView {
        /// The shader's constant of the same name.
        const TABLE_WIDTH: usize = 2048;
        let mut texels: Vec<[u32; 4]> = bytemuck::cast_slice(items).to_vec();
        let width = texels.len().clamp(1, TABLE_WIDTH);
        texels.resize(texels.len().max(1).next_multiple_of(width), [0; 4]);
        let size = UVec2::new(width as u32, (texels.len() / width) as u32);
        let texture = self.data_texture(label, size, TextureFormat::Rgba32Uint);
        self.write_texels(&texture, UVec2::ZERO, size, bytemuck::cast_slice(&texels));
        texture
    }

    /// Fills a rectangle of a texture from rows with no padding between them.
    pub fn write_texels(&self, view: &TextureView, top_left: UVec2, size: UVec2, bytes: &[u8]) {
        let origin = wgpu::Origin3d { x: top_left.x, y: top_left.y, z: 0 };
        let to = wgpu::TexelCopyTextureInfo { origin, ..view.texture().as_image_copy() };
        self.write_rows(to, size, bytes);
    }

    fn write_rows(&self, to: wgpu::TexelCopyTextureInfo, size: UVec2, bytes: &[u8]) {
        let bytes_per_row = Some(bytes.len() as u32 / size.y);
        let layout = wgpu::TexelCopyBufferLayout { bytes_per_row, ..Default::default() };
        self.queue.write_texture(to, bytes, layout, extent(size));
    }

    /// A buffer to copy into. None is mapped at creation, because wgpu's helper for that panics
    /// when the device is lost.
    pub fn empty_buffer(&self, label: &str, size_bytes: u64, usage: BufferUsages) -> Buffer {
        self.device.create_buffer(&wgpu::BufferDescriptor {
            label: Some(label),
            size: size_bytes,
            usage: usage | BufferUsages::COPY_DST,
            mapped_at_creation: false,
        })
    }

    /// A buffer that holds a copy of some vertices, instances or indices.
    pub fn buffer<T: Pod>(&self, label: &str, items: &[T], usage: BufferUsages) -> Buffer {
        let bytes: &[u8] = bytemuck::cast_slice(items);
        let buffer = self.empty_buffer(label, bytes.len() as u64, usage);
        // Each write is staged in a copy, so a huge mesh goes over in pieces.
        for (piece, offset) in bytes.chunks(MAX_STAGED_BYTES).zip((0..).step_by(MAX_STAGED_BYTES)) {
            if offset > 0 {
                self.queue.submit([]);
                _ = self.wait();
            }
            self.queue.write_buffer(&buffer, offset, piece);
        }
        buffer
    }

    /// A buffer that holds a copy of one block of uniforms.
    pub fn uniform_buffer(&self, label: &str, block: &(impl ShaderType + WriteInto)) -> Buffer {
        let buffer = self.empty_buffer(label, block.size().get(), BufferUsages::UNIFORM);
        self.write_uniforms(&buffer, block);
        buffer
    }

    /// The write lands before every pass of the next submission, so passes that need different
    /// values each need a buffer of their own.
    pub fn write_uniforms(&self, buffer: &Buffer, uniforms: &(impl ShaderType + WriteInto)) {
        let bytes: Vec<u8> =
            encase::UniformBuffer::<()>::content_of(uniforms).expect("a Vec grows to fit");
        self.queue.write_buffer(buffer, 0, &bytes);
    }

    /// A sampler that is bilinear within a mipmap, and clamps at the edges.
    pub fn linear_sampler(&self, mipmap_filter: wgpu::MipmapFilterMode) -> wgpu::Sampler {
        self.device.create_sampler(&wgpu::SamplerDescriptor {
            mag_filter: wgpu::FilterMode::Linear,
            min_filter: wgpu::FilterMode::Linear,
            mipmap_filter,
            ..Default::default()
        })
    }

    /// Bindings are numbered in the order given, and both shader stages see them.
    pub fn bind_group_layout(&self, label: &str, bindings: &[BindingType]) -> BindGroupLayout {
        let entry = |(&ty, binding)| wgpu::BindGroupLayoutEntry {
            binding,
            visibility: wgpu::ShaderStages::VERTEX_FRAGMENT,
            ty,
            count: None,
        };
        let entries: Vec<_> = bindings.iter().zip(0..).map(entry).collect();
        self.device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor {
            label: Some(label),
            entries: &entries,
        })
    }

    /// Resources are numbered in the order given.
    pub fn bind_group(&self, layout: &BindGroupLayout, resources: &[&dyn Bindable]) -> BindGroup {
        let resources = resources.iter().map(|resource| resource.as_resource());
        let entry = |(resource, binding)| wgpu::BindGroupEntry { binding, resource };
        let entries: &Vec<_> = &resources.zip(0..).map(entry).collect();
        self.device.create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout, entries })
    }
}

/// What a bind group can hold.
pub trait Bindable {
    fn as_resource(&self) -> BindingResource<'_>;
}

impl Bindable for Buffer {
    fn as_resource(&self) -> BindingResource<'_> {
        self.as_entire_binding()
    }
}

impl Bindable for TextureView {
    fn as_resource(&self) -> BindingResource<'_> {
        BindingResource::TextureView(self)
    }
}

impl Bindable for wgpu::Sampler {
    fn as_resource(&self) -> BindingResource<'_> {
        BindingResource::Sampler(self)
    }
}
