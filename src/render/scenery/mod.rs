//! The lit part of a picture: the ground, characters and lines, under one shadow map.
//!
//! This is forward rendering with multisampling, and little of it is repeated. The shadow map and
//! the characters' instances are placed around the focus and not the eye, so they outlast a move
//! of the camera. A target keeps its lit picture until the scenery changes at all.

mod characters;
mod figures;
mod globals;
mod ground;
mod instances;
mod lines;
mod materials;
mod mesh;
mod models;
mod shadows;
mod uploads;

use characters::{CharacterPainter, has_same_setting};
use figures::FigurePainter;
use glam::Vec3;
use globals::FOG_COLOR;
pub use globals::Globals;
use ground::GroundPainter;
use lines::LinePainter;
#[cfg(feature = "internals")]
pub use materials::MaterialUniforms;
use models::ModelPainter;
use shadows::{DRAFT_SHADOW_MAP_SIDE, SHADOW_MAP_SIDE, ShadowMap};
use wgpu::CommandEncoder;

use super::gpu::pass::{depth_only_pass, msaa_pass};
use super::gpu::pipeline::OpaquePass::{self, DepthOnly, Lit};
use super::gpu::pipeline::SHADOW_GROUP;
use super::gpu::resources::{UNFILTERED_TEXTURE_BINDING, UNIFORM_BINDING};
use super::target::Sharpness;
use super::{Gpu, Target};
use crate::frame::Scenery;

const GLOBALS_GROUP: u32 = 0;

pub struct SceneryPainter {
    gpu: Gpu,
    globals_layout: wgpu::BindGroupLayout,
    /// For pictures at full size, and for drafts.
    shadow_maps: [ShadowMap; 2],
    /// What the characters' instances were last made from.
    prepared_for: Option<Scenery>,
    ground: GroundPainter,
    characters: CharacterPainter,
    figures: FigurePainter,
    models: ModelPainter,
    lines: LinePainter,
}

impl SceneryPainter {
    pub fn new(gpu: &Gpu) -> Self {
        let shadow_layout = gpu.bind_group_layout("shadow", &[UNFILTERED_TEXTURE_BINDING]);

        let globals_layout = gpu.bind_group_layout("globals", &[UNIFORM_BINDING]);
        let layouts = [&globals_layout, &shadow_layout];
        Self {
            gpu: gpu.clone(),
            ground: GroundPainter::new(gpu, &layouts),
            characters: CharacterPainter::new(gpu, &layouts),
            figures: FigurePainter::default(),
            models: ModelPainter::new(gpu, layouts),
            lines: LinePainter::new(gpu, &globals_layout),
            prepared_for: None,
            shadow_maps: [SHADOW_MAP_SIDE, DRAFT_SHADOW_MAP_SIDE]
                .map(|side| ShadowMap::new(gpu, &shadow_layout, side)),
            globals_layout,
        }
    }

    /// Draws the scenery into the target's lit texture, unless it is there already.
    pub fn update_lit(
        &mut self,
        encoder: &mut CommandEncoder,
        target: &mut Target,
        scenery: &Scenery,
    ) {
        let sharpness = target.sharpness();
        let line_scale = target.scenery_size().y as f32 / target.size.y as f32;
        let lit = target.lit(&self.gpu);
        if lit.scenery.as_ref() == Some(scenery) {
            return;
        }
        lit.scenery = Some(scenery.clone());
        self.prepare(scenery);
        let shadows_have_changed = self.shadow_maps[sharpness as usize].take_change(scenery);
        let shadow_map = &self.shadow_maps[sharpness as usize];
        if shadows_have_changed {
            let globals = Globals::for_shadow_map(scenery);
            let mut pass = depth_only_pass(encoder, "shadow", &shadow_map.depth);
            self.draw_opaque(&mut pass, DepthOnly, sharpness, scenery, &globals);
        }

        let mut globals = Globals::for_camera(scenery, lit.size);
        globals.shadow_side_texels = shadow_map.depth.texture().width() as f32;
        let background = if scenery.matte { Vec3::ZERO } else { FOG_COLOR };
        let mut pass = msaa_pass(encoder, "lit", &lit.msaa, &lit.color, background);
        pass.set_bind_group(SHADOW_GROUP, &shadow_map.bind_group, &[]);
        self.draw_opaque(&mut pass, Lit, sharpness, scenery, &globals);
        self.lines.draw(&self.gpu, &mut pass, scenery, line_scale);
    }

    /// Draws the depth that hides popups into the target, unless it is there already.
    pub fn update_occluder_depth(
        &mut self,
        encoder: &mut CommandEncoder,
        target: &mut Target,
        scenery: &Scenery,
    ) {
        if target.occluder_scenery.as_ref() == Some(scenery) {
            return;
        }
        target.occluder_scenery = Some(scenery.clone());
        self.prepare(scenery);
        let globals = Globals::for_camera(scenery, target.size);
        let mut pass = depth_only_pass(encoder, "occluders", target.occluder_depth(&self.gpu));
        self.draw_opaque(&mut pass, DepthOnly, Sharpness::Full, scenery, &globals);
    }

    /// Uploads the geometry, unless the last still serves.
    fn prepare(&mut self, scenery: &Scenery) {
        let still_serves = |last: &Scenery| {
            has_same_setting(last, scenery) && last.characters == scenery.characters
        };
        if self.prepared_for.as_ref().is_some_and(still_serves) {
            return;
        }
        self.prepared_for = Some(scenery.clone());
        self.characters.prepare(&self.gpu, scenery);
        self.figures.prepare(&self.gpu, &mut self.models, scenery);
        self.ground.prepare(&self.gpu, &mut self.models, scenery);
    }

    /// Binds `globals` for the rest of the pass, and draws the characters and the ground.
    fn draw_opaque(
        &self,
        pass: &mut wgpu::RenderPass,
        kind: OpaquePass,
        sharpness: Sharpness,
        scenery: &Scenery,
        globals: &Globals,
    ) {
        let buffer = self.gpu.uniform_buffer("globals", globals);
        let bind_group = self.gpu.bind_group(&self.globals_layout, &[&buffer]);
        pass.set_bind_group(GLOBALS_GROUP, &bind_group, &[]);
        self.characters.draw(pass, kind, sharpness);
        self.figures.draw(pass, kind, &self.models);
        self.ground.draw(pass, kind, &self.models, scenery, globals.clip_from_ground());
    }
}
