//! The lit part of a picture: the ground, characters and lines, under one shadow map.
//!
//! This is forward rendering with multisampling, and little of it is repeated. The shadow map and
//! the characters' instances are placed around the focus and not the eye, so they outlast a move
//! of the camera. A target keeps its lit picture until the scenery changes at all.

mod characters;
mod figures;
mod globals;
mod ground;
mod highlights;
mod lines;
mod materials;
mod mesh;
mod models;
mod uploads;

use characters::{CharacterPainter, MAX_DETAILED_CHARACTERS};
use figures::FigurePainter;
use glam::{UVec2, Vec3};
pub use globals::Globals;
use globals::{FOG_COLOR, SHADOW_MAP_SIDE};
use ground::GroundPainter;
use lines::LinePainter;
#[cfg(feature = "internals")]
pub use materials::MaterialUniforms;
use models::ModelPainter;
use wgpu::{BindingResource, CommandEncoder, TextureUsages};

use super::gpu::pass::{depth_only_pass, msaa_pass};
use super::gpu::pipeline::{OpaquePass, SHADOW_GROUP};
use super::gpu::resources::{
    COMPARISON_SAMPLER_BINDING, DEPTH_FORMAT, DEPTH_TEXTURE_BINDING, UNIFORM_BINDING,
};
use super::{Gpu, Target};
use crate::frame::Scenery;

const GLOBALS_GROUP: u32 = 0;

pub struct SceneryPainter {
    globals_layout: wgpu::BindGroupLayout,
    shadow_map: wgpu::TextureView,
    shadow_bind_group: wgpu::BindGroup,
    /// What the shadow map and the characters' instances were last made from.
    prepared_for: Option<Scenery>,
    ground: GroundPainter,
    characters: CharacterPainter,
    figures: FigurePainter,
    models: ModelPainter,
    lines: LinePainter,
}

impl SceneryPainter {
    pub fn new(gpu: &Gpu) -> Self {
        let usage = TextureUsages::RENDER_ATTACHMENT | TextureUsages::TEXTURE_BINDING;
        let shadow_map =
            gpu.texture("shadow", UVec2::splat(SHADOW_MAP_SIDE), DEPTH_FORMAT, 1, usage);
        let shadow_sampler = gpu.linear_sampler(Some(wgpu::CompareFunction::GreaterEqual));
        let shadow_layout =
            gpu.bind_group_layout("shadow", &[DEPTH_TEXTURE_BINDING, COMPARISON_SAMPLER_BINDING]);
        let shadow_bind_group = gpu.bind_group(
            &shadow_layout,
            [BindingResource::TextureView(&shadow_map), BindingResource::Sampler(&shadow_sampler)],
        );
        let globals_layout = gpu.bind_group_layout("globals", &[UNIFORM_BINDING]);
        let layouts = [&globals_layout, &shadow_layout];
        Self {
            ground: GroundPainter::new(gpu, &layouts),
            characters: CharacterPainter::new(gpu, &layouts),
            figures: FigurePainter::default(),
            models: ModelPainter::new(gpu, layouts),
            lines: LinePainter::new(gpu, &globals_layout),
            prepared_for: None,
            globals_layout,
            shadow_map,
            shadow_bind_group,
        }
    }

    /// Draws the scenery into the target's lit texture, unless it is there already.
    pub fn update_lit(
        &mut self,
        gpu: &Gpu,
        encoder: &mut CommandEncoder,
        target: &mut Target,
        scenery: &Scenery,
    ) {
        if target.lit_scenery.as_ref() == Some(scenery) {
            return;
        }
        target.lit_scenery = Some(scenery.clone());
        self.prepare(gpu, encoder, scenery);
        let globals = Globals::for_camera(scenery, target.size);
        let background = if scenery.matte { Vec3::ZERO } else { FOG_COLOR };
        let mut pass = msaa_pass(encoder, "lit", &target.msaa, &target.lit, background);
        pass.set_bind_group(SHADOW_GROUP, &self.shadow_bind_group, &[]);
        self.draw_opaque(gpu, &mut pass, OpaquePass::Lit, scenery, &globals);
        self.lines.draw(gpu, &mut pass, scenery);
    }

    /// Draws the depth that hides popups into the target, unless it is there already.
    pub fn update_occluder_depth(
        &mut self,
        gpu: &Gpu,
        encoder: &mut CommandEncoder,
        target: &mut Target,
        scenery: &Scenery,
    ) {
        if target.occluder_scenery.as_ref() == Some(scenery) {
            return;
        }
        target.occluder_scenery = Some(scenery.clone());
        self.prepare(gpu, encoder, scenery);
        let globals = Globals::for_camera(scenery, target.size);
        let mut pass = depth_only_pass(encoder, "occluders", target.occluder_depth(gpu));
        self.draw_opaque(gpu, &mut pass, OpaquePass::DepthOnly, scenery, &globals);
    }

    /// Uploads the geometry and draws the shadow map, unless the last ones still serve.
    fn prepare(&mut self, gpu: &Gpu, encoder: &mut CommandEncoder, scenery: &Scenery) {
        if self.prepared_for.as_ref().is_some_and(|last| has_same_geometry(last, scenery)) {
            return;
        }
        self.prepared_for = Some(scenery.clone());
        self.characters.prepare(gpu, scenery);
        self.figures.prepare(gpu, &mut self.models, scenery);
        if let Some(ground) = &scenery.ground {
            self.ground.prepare(gpu, &mut self.models, ground);
        }
        let globals = Globals::for_shadow_map(scenery);
        let mut pass = depth_only_pass(encoder, "shadow", &self.shadow_map);
        self.draw_opaque(gpu, &mut pass, OpaquePass::DepthOnly, scenery, &globals);
    }

    /// Binds `globals` for the rest of the pass, and draws the characters and the ground.
    fn draw_opaque(
        &self,
        gpu: &Gpu,
        pass: &mut wgpu::RenderPass,
        kind: OpaquePass,
        scenery: &Scenery,
        globals: &Globals,
    ) {
        let buffer = gpu.uniform_buffer::<Globals>("globals");
        gpu.write_uniforms(&buffer, globals);
        let bind_group = gpu.bind_group(&self.globals_layout, [buffer.as_entire_binding()]);
        pass.set_bind_group(GLOBALS_GROUP, &bind_group, &[]);
        self.characters.draw(pass, kind);
        self.figures.draw(pass, kind, &self.models);
        if let Some(ground) = &scenery.ground {
            self.ground.draw(pass, kind, &self.models, ground, globals.clip_from_ground());
        }
    }
}

fn has_same_geometry(last: &Scenery, next: &Scenery) -> bool {
    // In a crowd, the camera's place decides which characters are drawn in detail.
    let has_same_detail =
        next.characters.len() <= MAX_DETAILED_CHARACTERS || last.view.pose == next.view.pose;
    has_same_detail
        && last.focus == next.focus
        && last.matte == next.matte
        && last.ground == next.ground
        && last.light.direction == next.light.direction
        && last.light.ceiling_z == next.light.ceiling_z
        && last.characters == next.characters
}
