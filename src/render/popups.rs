//! Damage numbers, in one draw call.
//!
//! The CPU writes a popup into the ring once. From then on the vertex shader works out its place,
//! size and opacity from its age, so a frame costs the CPU only the popups that are new in it.

use bytemuck::{Pod, Zeroable};
use glam::{DVec3, Mat4, UVec2, Vec2, Vec4};
use wgpu::BindingResource;

use super::atlas::{Atlas, Tile};
use super::pipeline::{Output, Pipeline, Shader};
use super::resources::{COLOR_BINDING, SAMPLER_BINDING, UNIFORM_BINDING, texture_binding};
use super::ring::Ring;
use super::space::{clip_from_eye, relative};
use super::{Fonts, Gpu};
use crate::color::Color;
use crate::frame::Popups;
use crate::popup::{self, ALPHABET, Style};
use crate::stage::{NEAR_PLANE, View};

const CURVE_SAMPLES: usize = 64;
const OUTLINE_COLOR: Color = Color::hex(0x14100c);
/// In digit heights.
const OUTLINE_WIDTH: f32 = 0.11;

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct Uniforms {
    clip_from_focus: Mat4,
    clip_per_cm: Vec2,
    uv_per_height: Vec2,
    first_slot: u32,
    slot_mask: u32,
    quads_per_popup: u32,
    now_ticks: u32,
    lifetime_ticks: f32,
    rise: f32,
    scatter: f32,
    half_height_px: f32,
    distance_scale_bias: Vec2,
    outline_width: f32,
    near_plane: f32,
    outline_color: Vec4,
    fills: [Vec4; Style::ALL.len()],
    curves: [Vec4; CURVE_SAMPLES],
    tiles: [Tile; ALPHABET.len()],
}

pub struct PopupPainter {
    pipeline: wgpu::RenderPipeline,
    layout: wgpu::BindGroupLayout,
    uniforms: wgpu::Buffer,
    sampler: wgpu::Sampler,
    atlas: Atlas,
    atlas_texture: wgpu::TextureView,
    ring: Ring,
    /// Made anew when the ring is.
    group: Option<wgpu::BindGroup>,
}

impl PopupPainter {
    pub fn new(gpu: &Gpu, fonts: &mut Fonts) -> Self {
        let ring_binding = texture_binding(wgpu::TextureSampleType::Uint);
        let layout =
            gpu.layout("popups", &[UNIFORM_BINDING, ring_binding, COLOR_BINDING, SAMPLER_BINDING]);
        let atlas = Atlas::new(fonts);
        let atlas_size = atlas.image.dimensions().into();
        let atlas_texture =
            gpu.data_texture("popup atlas", atlas_size, wgpu::TextureFormat::R8Unorm);
        gpu.write_texels(&atlas_texture, UVec2::ZERO, atlas_size, &atlas.image);
        Self {
            pipeline: Pipeline::new(Shader::POPUPS, &[&layout]).build(gpu, Output::Flat),
            uniforms: gpu.uniform_buffer::<Uniforms>("popups"),
            sampler: gpu.linear_sampler(None),
            ring: Ring::with_room_for(gpu, 0),
            group: None,
            layout,
            atlas,
            atlas_texture,
        }
    }

    pub fn ring_bytes(&self) -> usize {
        self.ring.size_in_bytes()
    }

    /// The characters these popups may need that no font has.
    pub fn missing_glyphs(&self, popups: &Popups) -> &[char] {
        // The built-in face has everything but the Chinese units.
        if popups.settings.number == crate::scene::NumberFormat::Wan {
            &self.atlas.missing
        } else {
            &[]
        }
    }

    pub fn prepare(&mut self, gpu: &Gpu, popups: &Popups, view: &View, focus: DVec3, size: UVec2) {
        let count = popups.live.serials().len();
        if count > self.ring.capacity() {
            (self.ring, self.group) = (Ring::with_room_for(gpu, count), None);
        }
        self.ring.update(gpu, popups, focus);
        self.group.get_or_insert_with(|| {
            let resources = [
                self.uniforms.as_entire_binding(),
                BindingResource::TextureView(&self.ring.texture),
                BindingResource::TextureView(&self.atlas_texture),
                BindingResource::Sampler(&self.sampler),
            ];
            gpu.bind(&self.layout, resources)
        });

        let curves_at = |sample: usize| {
            let life = sample as f32 / CURVE_SAMPLES as f32;
            Vec2::new(popup::scale_at(life), popup::opacity_at(life))
        };
        let uniforms = Uniforms {
            clip_from_focus: clip_from_eye(view)
                * Mat4::from_translation(relative(focus, view.pose.location)),
            clip_per_cm: view.tangents.recip().as_vec2(),
            uv_per_height: self.atlas.uv_per_height(),
            first_slot: self.ring.serials().start as u32,
            slot_mask: self.ring.capacity() as u32 - 1,
            quads_per_popup: self.ring.longest_text() as u32,
            now_ticks: popups.now.0 as u32,
            lifetime_ticks: popup::LIFETIME.0 as f32,
            rise: popup::RISE,
            scatter: popup::SCATTER,
            half_height_px: size.y as f32 / 2.0,
            distance_scale_bias: Atlas::DISTANCE_SCALE_BIAS,
            outline_width: OUTLINE_WIDTH,
            near_plane: NEAR_PLANE as f32,
            outline_color: OUTLINE_COLOR.linear().extend(1.0),
            fills: Style::ALL
                .map(|style| style.color(&popups.settings.colors).linear().extend(1.0)),
            curves: std::array::from_fn(|sample| (curves_at(sample), curves_at(sample + 1)).into()),
            tiles: self.atlas.tiles,
        };
        gpu.queue.write_buffer(&self.uniforms, 0, bytemuck::bytes_of(&uniforms));
    }

    pub fn draw(&self, pass: &mut wgpu::RenderPass) {
        let quads = self.ring.serials().len() * self.ring.longest_text();
        if quads > 0 {
            pass.set_pipeline(&self.pipeline);
            pass.set_bind_group(0, &self.group, &[]);
            pass.draw(0..6 * quads as u32, 0..1);
        }
    }
}
