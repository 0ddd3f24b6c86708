//! Damage numbers, all in one draw call.
//!
//! The runtime packs a popup into a record and writes it into the [`ring`] once. From then on the
//! vertex shader works out its place, size and opacity from its age, so a frame costs the CPU only
//! the popups that are new in it. A record names a row of the [`look_table`], and glyphs in the
//! [`atlas`]. Both are made again only after an edit. In a crowd, a smaller draw comes first and finds
//! the [`cover`], so that what is hidden costs little.

mod atlas;
mod cover;
mod look_table;
mod paints;
mod pipelines;
mod quads;
mod ring;
mod shelves;
mod uniforms;

use std::collections::HashMap;
use std::ops::Range;

use atlas::GlyphAtlas;
pub use atlas::{AtlasPictures, field_reach_px};
use cover::{CoverPlan, CoverTextures};
use curtaincall_runtime::popups::gpu::{Features, PopupFrame};
use glam::{DVec3, UVec2};
use look_table::{LookTable, LookTableInputs};
use pipelines::{PipelineVariant, PopupLayouts, PopupPipelines};
use ring::PopupRing;
pub use uniforms::PopupUniforms;
use wgpu::{BufferUsages, CommandEncoder, LoadOp, TextureView};

use super::Gpu;
use super::gpu::pass::{depth_only_pass, depth_tested_pass, flat_pass};
use crate::base::memo::Memo;
use crate::base::problem::Problem;
use crate::base::shared::Shared;
use crate::frame::PopupLayer;
use crate::lettering::{GlyphSet, LOOKS_ON_SHOW};
use crate::world::View;

/// A picture with no more popups than this, such as a sample, has a ring of its own. Otherwise it
/// would make the crowd beside it be written again in every frame.
const FEW_POPUPS: usize = 80;
/// The window shows a crowd in pictures of no more sizes than this at once.
const COVERS_KEPT: usize = 4;

/// Where popups are drawn.
pub struct PopupCanvas<'a> {
    pub color: &'a TextureView,
    pub load: LoadOp<wgpu::Color>,
    /// It is needed if the scenery hides popups.
    pub scenery_depth: Option<&'a TextureView>,
}

/// What the next draw will use.
struct PreparedDraw {
    variant: PipelineVariant,
    uniforms: PopupUniforms,
    layers: Range<u32>,
    cover: Option<CoverTextures>,
}

pub struct PopupPainter {
    /// Off, a crowd is drawn as few popups are. The tests hold the two ways together.
    pub skips_covered: bool,
    pipelines: HashMap<PipelineVariant, PopupPipelines>,
    layouts: PopupLayouts,
    indices: wgpu::Buffer,
    uniform_buffer: wgpu::Buffer,

    paint_sampler: wgpu::Sampler,
    /// By their glyphs and the reach of their fields.
    atlases: Memo<(Shared<GlyphSet>, u32), GlyphAtlas, LOOKS_ON_SHOW>,
    look_tables: Memo<LookTableInputs, LookTable, LOOKS_ON_SHOW>,
    /// By the size of the picture.
    covers: Memo<UVec2, CoverTextures, COVERS_KEPT>,
    /// Its textures are bound in place of those that a draw does not read.
    blank_cover: CoverTextures,
    /// For few popups, and for many.
    rings: [PopupRing; 2],
    last_ring: usize,
    bind_group: Memo<[TextureView; 6], wgpu::BindGroup>,
    hiders_bind_group: Memo<[TextureView; 2], wgpu::BindGroup>,
    prepared: Option<PreparedDraw>,
}

impl PopupPainter {
    pub fn new(gpu: &Gpu) -> Self {
        let uniform_bytes = size_of::<PopupUniforms>() as u64;
        Self {
            skips_covered: true,
            pipelines: HashMap::new(),
            layouts: PopupLayouts::new(gpu),
            indices: quads::index_buffer(gpu),
            uniform_buffer: gpu.empty_buffer("popups", uniform_bytes, BufferUsages::UNIFORM),

            paint_sampler: gpu.linear_sampler(wgpu::MipmapFilterMode::Linear),
            atlases: Memo::default(),
            look_tables: Memo::default(),
            covers: Memo::default(),
            blank_cover: CoverTextures::new(gpu, UVec2::ONE),
            rings: [0; 2].map(|count| PopupRing::with_room_for(gpu, count)),
            last_ring: 0,
            bind_group: Memo::default(),
            hiders_bind_group: Memo::default(),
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
        self.rings[self.last_ring].contents.records_written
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
        if live_count > ring.contents.capacity {
            *ring = PopupRing::with_room_for(gpu, live_count);
        }
        ring.update(gpu, popups, focus);

        let mut warnings = Vec::new();
        let glyphs = popups.looks.glyphs();
        let reach_px = field_reach_px(popups.looks);
        let atlas = self.atlases.get(&(glyphs.clone(), reach_px), |_| {
            warnings = glyphs.warnings();
            GlyphAtlas::new(gpu, glyphs, reach_px)
        });
        let table =
            self.look_tables.get(&LookTableInputs::new(popups), |it| LookTable::new(gpu, it));
        let of_tables = (table.features, atlas.field);
        let frame = PopupFrame::new(
            popups.looks,
            (popups.live, &ring.contents),
            of_tables,
            popups.now,
            view,
            size_px,
        );
        let uniforms = PopupUniforms::new(&frame);
        gpu.queue.write_buffer(&self.uniform_buffer, 0, bytemuck::bytes_of(&uniforms));

        let plan = if self.skips_covered { CoverPlan::of(&frame) } else { CoverPlan::default() };
        let variant = PipelineVariant {
            has_painted_glyphs: atlas.has_painted_glyphs,
            // Which underlays there are is told by the uniforms, and needs no pipeline of its own.
            features: Features { underlays: [false; _], ..table.features },
            is_hidden_by_scenery: popups.looks.settings.size.behind_geometry,
            has_cover: plan.count > 0,
            tests_tiles: plan.tests_tiles,
        };
        self.pipelines.entry(variant).or_insert_with(|| variant.build(gpu, &self.layouts));
        let textures = [
            &ring.texture,
            &table.texture,
            &atlas.tiles,
            &atlas.distances,
            &atlas.paints,
            &table.phrases,
        ];
        self.bind_group.get(
            &textures.map(TextureView::clone),
            |[ring, looks, tiles, field, paints, phrases]| {
                let (uniforms, sampler) = (&self.uniform_buffer, &self.paint_sampler);
                gpu.bind_group(
                    &self.layouts.popups,
                    &[uniforms, ring, looks, tiles, field, paints, sampler, phrases],
                )
            },
        );
        let new_cover = |&size_px: &UVec2| CoverTextures::new(gpu, size_px);
        let cover = variant.has_cover.then(|| self.covers.get(&size_px, new_cover).clone());
        self.prepared =
            Some(PreparedDraw { variant, uniforms, layers: ring.contents.layers(), cover });
        warnings
    }

    pub fn draw(&mut self, gpu: &Gpu, encoder: &mut CommandEncoder, canvas: PopupCanvas) {
        let Some(PreparedDraw { variant, uniforms, layers, cover }) = &self.prepared else {
            return;
        };
        let pipelines = &self.pipelines[variant];
        let hiders = [
            canvas.scenery_depth.unwrap_or(&self.blank_cover.pixel_orders),
            &cover.as_ref().unwrap_or(&self.blank_cover).tile_orders,
        ];
        let hiders =
            self.hiders_bind_group.get(&hiders.map(TextureView::clone), |[depth, tiles]| {
                gpu.bind_group(&self.layouts.hiders, &[depth, tiles])
            });
        let draw_quads = |mut pass: wgpu::RenderPass, pipeline, batches: &quads::QuadBatches| {
            pass.set_pipeline(pipeline);
            pass.set_bind_group(0, self.bind_group.last(), &[]);
            pass.set_bind_group(1, &*hiders, &[]);
            batches.draw(&mut pass, &self.indices, layers);
        };

        if let (Some(cover), Some(pipeline)) = (cover, &pipelines.cover) {
            let pass = depth_only_pass(encoder, "popup cover", &cover.pixel_orders);
            draw_quads(pass, pipeline, &uniforms.cover_batches);
        }
        if let (Some(cover), Some(pipeline)) = (cover, &pipelines.tiles) {
            let pixel_orders = gpu.bind_group(&self.layouts.pixel_orders, &[&cover.pixel_orders]);
            let mut pass = flat_pass(encoder, "popup tiles", &cover.tile_orders, LoadOp::Load);
            pass.set_pipeline(pipeline);
            pass.set_bind_group(0, &pixel_orders, &[]);
            pass.draw(0..3, 0..1);
        }
        let orders = cover.as_ref().map(|cover| &cover.pixel_orders);
        let pass = depth_tested_pass(encoder, "popups", canvas.color, canvas.load, orders);
        draw_quads(pass, &pipelines.main, &uniforms.batches);
    }
}
