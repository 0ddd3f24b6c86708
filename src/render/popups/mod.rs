//! Damage numbers, in one draw call.
//!
//! The CPU packs a popup into a [`record`] and writes it into the [`ring`] once. From then on the
//! vertex shader works out its place, size and opacity from its age, so a frame costs the CPU only
//! the popups that are new in it. A record names a row of the [`look_table`], and glyphs in the
//! [`atlas`]. Both are made again only after an edit.

mod atlas;
mod look_table;
mod paints;
mod record;
mod ring;
mod shelves;
mod uniforms;

use std::collections::HashMap;
use std::ops::Range;

use atlas::GlyphAtlas;
pub use atlas::{FieldAtlas, field_reach_px};
use glam::{DVec3, UVec2};
use look_table::{LookTable, LookTableInputs};
use ring::PopupRing;
pub use uniforms::PopupUniforms;
use wgpu::{BindingResource, TextureView};

use super::Gpu;
use super::gpu::pipeline::{DrawMode, PipelineSpec};
use super::gpu::resources::{
    FLOAT_TEXTURE_BINDING, SAMPLER_BINDING, UINT_TEXTURE_BINDING, UNIFORM_BINDING,
};
use super::gpu::shader::Shader;
use crate::base::memo::Memo;
use crate::base::problem::Problem;
use crate::base::recent_cache::RecentCache;
use crate::base::shared::Shared;
use crate::frame::PopupLayer;
use crate::lettering::{GlyphSet, LOOKS_ON_SHOW};
use crate::world::View;

const VERTICES_PER_QUAD: u32 = 6;
/// A picture with no more popups than this, such as a sample, has a ring of its own. Otherwise it
/// would make the crowd beside it be written again in every frame.
const FEW_POPUPS: usize = 80;

/// The choices that each need a pipeline of their own.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct PipelineVariant {
    has_painted_glyphs: bool,
    has_effects: bool,
    is_hidden_by_scenery: bool,
}

impl PipelineVariant {
    fn build(self, gpu: &Gpu, layout: &wgpu::BindGroupLayout) -> wgpu::RenderPipeline {
        let mode =
            if self.is_hidden_by_scenery { DrawMode::OccludedOverlay } else { DrawMode::Overlay };
        PipelineSpec {
            overrides: &[
                ("has_painted_glyphs", self.has_painted_glyphs.into()),
                ("has_effects", self.has_effects.into()),
            ],
            ..PipelineSpec::new(Shader::POPUPS, &[layout])
        }
        .build(gpu, mode)
    }
}

/// What the next draw call will use.
struct PreparedDraw {
    variant: PipelineVariant,
    vertex_count: u32,
    layers: Range<u32>,
}

pub struct PopupPainter {
    /// Each is built when it is first needed.
    pipelines: HashMap<PipelineVariant, wgpu::RenderPipeline>,
    layout: wgpu::BindGroupLayout,
    uniform_buffer: wgpu::Buffer,
    field_sampler: wgpu::Sampler,
    paint_sampler: wgpu::Sampler,
    /// By their glyphs and the reach of their fields.
    atlases: RecentCache<(Shared<GlyphSet>, u32), GlyphAtlas, LOOKS_ON_SHOW>,
    look_tables: RecentCache<LookTableInputs, LookTable, LOOKS_ON_SHOW>,
    /// For few popups, and for many.
    rings: [PopupRing; 2],
    last_ring: usize,
    bind_group: Memo<[TextureView; 5], wgpu::BindGroup>,
    prepared: Option<PreparedDraw>,
}

impl PopupPainter {
    pub fn new(gpu: &Gpu) -> Self {
        let bindings = [
            UNIFORM_BINDING,
            UINT_TEXTURE_BINDING,
            UINT_TEXTURE_BINDING,
            UINT_TEXTURE_BINDING,
            FLOAT_TEXTURE_BINDING,
            FLOAT_TEXTURE_BINDING,
            SAMPLER_BINDING,
            SAMPLER_BINDING,
        ];
        Self {
            pipelines: HashMap::new(),
            layout: gpu.bind_group_layout("popups", &bindings),
            uniform_buffer: gpu.uniform_buffer::<PopupUniforms>("popups"),
            field_sampler: gpu.linear_sampler(None),
            paint_sampler: gpu.trilinear_sampler(wgpu::AddressMode::ClampToEdge),
            atlases: RecentCache::default(),
            look_tables: RecentCache::default(),
            rings: [0; 2].map(|count| PopupRing::with_room_for(gpu, count)),
            last_ring: 0,
            bind_group: Memo::default(),
            prepared: None,
        }
    }

    /// The device memory that the popups' records take.
    pub fn ring_bytes(&self) -> usize {
        self.rings.iter().map(PopupRing::size_bytes).sum()
    }

    /// How many records the last frame wrote into its ring.
    #[cfg(feature = "internals")]
    pub fn entries_written(&self) -> usize {
        self.rings[self.last_ring].records_written
    }

    /// Uploads what [`Self::draw`] needs. Returns any warnings about the font, when its atlas is
    /// first made.
    pub fn prepare(
        &mut self,
        gpu: &Gpu,
        popups: &PopupLayer,
        view: &View,
        focus: DVec3,
        size_px: UVec2,
    ) -> Vec<Problem> {
        let live_count = popups.live.serials().len();
        self.last_ring = usize::from(live_count > FEW_POPUPS);
        let ring = &mut self.rings[self.last_ring];
        if live_count > ring.capacity() {
            *ring = PopupRing::with_room_for(gpu, live_count);
        }
        ring.update(gpu, popups, focus);

        let mut warnings = Vec::new();
        let glyphs = popups.looks.glyphs();
        let reach_px = field_reach_px(popups.looks);
        let atlas = self.atlases.get_or_insert_with(&(glyphs.clone(), reach_px), || {
            warnings = glyphs.warnings();
            GlyphAtlas::new(gpu, glyphs, reach_px)
        });
        let inputs = LookTableInputs::new(popups);
        let table = self.look_tables.get_or_insert_with(&inputs, || LookTable::new(gpu, &inputs));
        let uniforms = PopupUniforms::new(popups, view, focus, size_px, ring, table, atlas);
        gpu.write_uniforms(&self.uniform_buffer, &uniforms);

        let variant = PipelineVariant {
            has_painted_glyphs: atlas.has_painted_glyphs,
            has_effects: table.has_effects,
            is_hidden_by_scenery: popups.looks.settings.size.behind_geometry,
        };
        self.pipelines.entry(variant).or_insert_with(|| variant.build(gpu, &self.layout));
        let textures =
            [&ring.texture, &table.texture, &atlas.tiles, &atlas.distances, &atlas.paints];
        self.bind_group.get(&textures.map(TextureView::clone), |textures| {
            let [ring, looks, tiles, distances, paints] =
                textures.each_ref().map(BindingResource::TextureView);
            let [for_field, for_paints] =
                [&self.field_sampler, &self.paint_sampler].map(BindingResource::Sampler);
            let uniforms = self.uniform_buffer.as_entire_binding();
            gpu.bind_group(
                &self.layout,
                [uniforms, ring, looks, tiles, distances, paints, for_field, for_paints],
            )
        });
        let vertex_count = VERTICES_PER_QUAD * live_count as u32 * uniforms.quads_per_popup();
        self.prepared = Some(PreparedDraw { variant, vertex_count, layers: ring.layers() });
        warnings
    }

    pub fn draw(&self, pass: &mut wgpu::RenderPass) {
        if let Some(prepared) = &self.prepared
            && prepared.vertex_count > 0
        {
            pass.set_pipeline(&self.pipelines[&prepared.variant]);
            pass.set_bind_group(0, self.bind_group.last(), &[]);
            pass.draw(0..prepared.vertex_count, prepared.layers.clone());
        }
    }
}
