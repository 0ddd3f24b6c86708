//! Damage numbers, in one draw call.
//!
//! The CPU packs a popup into a [`record`] and writes it into the [`ring`] once. From then on the
//! vertex shader works out its place, size and opacity from its age, so a frame costs the CPU only
//! the popups that are new in it. All else that the shader needs is in the [`uniforms`].
//!
//! Popups are spelt from a small set of [`glyphs`], which come from a font or a painted [`sheet`].
//! The [`atlas`] holds them as a distance field.

mod atlas;
mod glyphs;
mod raster;
mod record;
mod ring;
mod sheet;
mod uniforms;

use std::collections::HashMap;
use std::sync::Arc;

pub use atlas::AtlasPictures;
use atlas::GlyphAtlas;
use glam::{DVec3, UVec2};
use glyphs::GlyphSources;
#[cfg(feature = "internals")]
pub use raster::em_per_digit_height;
use ring::PopupRing;
pub use uniforms::PopupUniforms;
use wgpu::BindingResource;

use super::gpu::pipeline::{DrawMode, PipelineSpec};
use super::gpu::resources::{
    FLOAT_TEXTURE_BINDING, SAMPLER_BINDING, UINT_TEXTURE_BINDING, UNIFORM_BINDING,
};
use super::gpu::shader::Shader;
use super::recent_cache::RecentCache;
use super::{Fonts, Gpu};
use crate::base::problem::Problem;
use crate::frame::PopupLayer;
use crate::world::View;

const VERTICES_PER_QUAD: u32 = 6;

/// The choices that each need a pipeline of their own.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct PipelineVariant {
    has_painted_glyphs: bool,
    is_hidden_by_scenery: bool,
}

impl PipelineVariant {
    fn build(self, gpu: &Gpu, layout: &wgpu::BindGroupLayout) -> wgpu::RenderPipeline {
        let mode =
            if self.is_hidden_by_scenery { DrawMode::OccludedOverlay } else { DrawMode::Overlay };
        PipelineSpec {
            overrides: &[("has_painted_glyphs", self.has_painted_glyphs.into())],
            ..PipelineSpec::new(Shader::POPUPS, &[layout])
        }
        .build(gpu, mode)
    }
}

/// What the next draw call will use.
struct PreparedDraw {
    atlas: Arc<GlyphAtlas>,
    bind_group: wgpu::BindGroup,
    variant: PipelineVariant,
    vertex_count: u32,
}

pub struct PopupPainter {
    /// Each is built when it is first needed.
    pipelines: HashMap<PipelineVariant, wgpu::RenderPipeline>,
    layout: wgpu::BindGroupLayout,
    uniform_buffer: wgpu::Buffer,
    sampler: wgpu::Sampler,
    atlases: RecentCache<GlyphSources, Arc<GlyphAtlas>>,
    ring: PopupRing,
    prepared: Option<PreparedDraw>,
}

impl PopupPainter {
    pub fn new(gpu: &Gpu) -> Self {
        let bindings = [
            UNIFORM_BINDING,
            UINT_TEXTURE_BINDING,
            FLOAT_TEXTURE_BINDING,
            FLOAT_TEXTURE_BINDING,
            SAMPLER_BINDING,
        ];
        Self {
            pipelines: HashMap::new(),
            layout: gpu.bind_group_layout("popups", &bindings),
            uniform_buffer: gpu.uniform_buffer::<PopupUniforms>("popups"),
            sampler: gpu.linear_sampler(None),
            atlases: RecentCache::new(),
            ring: PopupRing::with_room_for(gpu, 0),
            prepared: None,
        }
    }

    /// The device memory that the popups' records take.
    pub fn ring_bytes(&self) -> usize {
        self.ring.size_bytes()
    }

    /// How many records the last frame wrote into the ring.
    #[cfg(feature = "internals")]
    pub fn entries_written(&self) -> usize {
        self.ring.records_written
    }

    /// Names the characters that the last frame's popups can use and no font has.
    pub(super) fn undrawable(&self) -> Option<&Problem> {
        self.prepared.as_ref()?.atlas.undrawable.as_ref()
    }

    /// Uploads what [`Self::draw`] needs. Returns any warnings about the font, when its atlas is
    /// first made.
    pub fn prepare(
        &mut self,
        gpu: &Gpu,
        fonts: &mut Fonts,
        popups: &PopupLayer,
        view: &View,
        focus: DVec3,
        size_px: UVec2,
    ) -> Vec<Problem> {
        let live_count = popups.live.serials().len();
        if live_count > self.ring.capacity() {
            self.ring = PopupRing::with_room_for(gpu, live_count);
            // Its bind group holds the old ring.
            self.prepared = None;
        }
        self.ring.update(gpu, popups, focus);

        let mut warnings = Vec::new();
        let sources = GlyphSources::new(popups.settings, popups.art, popups.words);
        let make_atlas = || {
            let glyphs = sources.rasterise(fonts);
            warnings = glyphs.warnings();
            Arc::new(GlyphAtlas::new(gpu, glyphs))
        };
        let atlas = self.atlases.get_or_insert_with(&sources, make_atlas).clone();

        let uniforms = PopupUniforms::new(popups, view, focus, size_px, &self.ring, &atlas);
        gpu.write_uniforms(&self.uniform_buffer, &uniforms);

        let variant = PipelineVariant {
            has_painted_glyphs: sources.has_painted_glyphs(),
            is_hidden_by_scenery: popups.settings.size.behind_geometry,
        };
        self.pipelines.entry(variant).or_insert_with(|| variant.build(gpu, &self.layout));
        let bind_group = match self.prepared.take() {
            Some(last) if Arc::ptr_eq(&last.atlas, &atlas) => last.bind_group,
            _ => self.new_bind_group(gpu, &atlas),
        };
        let vertex_count = VERTICES_PER_QUAD * live_count as u32 * uniforms.quads_per_popup();
        self.prepared = Some(PreparedDraw { atlas, bind_group, variant, vertex_count });
        warnings
    }

    pub fn draw(&self, pass: &mut wgpu::RenderPass) {
        if let Some(prepared) = &self.prepared
            && prepared.vertex_count > 0
        {
            pass.set_pipeline(&self.pipelines[&prepared.variant]);
            pass.set_bind_group(0, &prepared.bind_group, &[]);
            pass.draw(0..prepared.vertex_count, 0..1);
        }
    }

    fn new_bind_group(&self, gpu: &Gpu, atlas: &GlyphAtlas) -> wgpu::BindGroup {
        let resources = [
            self.uniform_buffer.as_entire_binding(),
            BindingResource::TextureView(&self.ring.texture),
            BindingResource::TextureView(&atlas.distances),
            BindingResource::TextureView(&atlas.paints),
            BindingResource::Sampler(&self.sampler),
        ];
        gpu.bind_group(&self.layout, resources)
    }
}
