//! The lit part of a picture: the ground, the characters, the sky and some lines.
//!
//! This is forward rendering, into a target that holds light of any brightness:
//!
//! 1. the key light's [`shadows`], if anything that casts one has moved
//! 2. a depth at half size, and from that the [`contact`] shading
//! 3. all that is opaque, the [`sky`], what is see-through from back to front, and the [`lines`]
//! 4. the [`lens`], which makes a picture of that light
//!
//! A sharp picture is multisampled. A draft is not, and skips the second step and all of the lens but its tone curve. Little is repeated: the shadow maps and the
//! characters' instances are placed around the focus and not the eye, so they outlast a move of the camera, and a
//! target keeps its picture until the scenery changes at all.

mod characters;
mod contact;
mod figures;
mod globals;
mod ground;
mod instances;
mod lens;
mod lines;
mod materials;
mod mesh;
mod models;
mod passes;
mod shadows;
mod sky;

use characters::{CharacterPainter, has_same_setting};
use contact::ContactPainter;
use figures::FigurePainter;
use glam::UVec2;
pub use globals::Globals;
use ground::GroundPainter;
use lens::LensPainter;
use lines::LinePainter;
use models::ModelPainter;
use passes::{Lighting, SceneryPass};
use shadows::ShadowMaps;
use sky::SkyPainter;
use wgpu::{CommandEncoder, RenderPass, TextureView};
#[cfg(feature = "internals")]
pub use {contact::ContactUniforms, lens::LensUniforms, materials::MaterialUniforms};

use super::gpu::pass::{depth_only_pass, lit_pass};
use super::gpu::pipeline::SURROUNDINGS_GROUP;
use super::gpu::resources::{
    FLOAT_TEXTURE_BINDING, SAMPLER_BINDING, UNFILTERED_TEXTURE_BINDING, UNIFORM_BINDING,
};
use super::target::Sharpness;
use super::{Gpu, Target};
use crate::frame::Scenery;

const GLOBALS_GROUP: u32 = 0;

pub struct SceneryPainter {
    gpu: Gpu,
    /// Those of the globals and of the surroundings.
    layouts: [wgpu::BindGroupLayout; 2],
    screen_sampler: wgpu::Sampler,
    /// By [`Sharpness`].
    shadow_maps: [ShadowMaps; 2],
    /// What the characters' instances were last made from.
    prepared_for: Option<Scenery>,
    ground: GroundPainter,
    characters: CharacterPainter,
    figures: FigurePainter,
    models: ModelPainter,
    sky: SkyPainter,
    lines: LinePainter,
    contact: ContactPainter,
    lens: LensPainter,
}

impl SceneryPainter {
    pub fn new(gpu: &Gpu) -> Self {
        let globals = gpu.bind_group_layout("globals", &[UNIFORM_BINDING]);
        let surroundings = [
            UNFILTERED_TEXTURE_BINDING,
            FLOAT_TEXTURE_BINDING,
            FLOAT_TEXTURE_BINDING,
            SAMPLER_BINDING,
            SAMPLER_BINDING,
        ];
        Self {
            gpu: gpu.clone(),
            screen_sampler: gpu.linear_sampler(wgpu::MipmapFilterMode::Nearest),
            shadow_maps: [Sharpness::Full, Sharpness::Draft]
                .map(|sharpness| ShadowMaps::new(gpu, sharpness)),
            prepared_for: None,
            ground: GroundPainter::new(gpu),
            characters: CharacterPainter::new(gpu),
            figures: FigurePainter::default(),
            models: ModelPainter::new(gpu),
            sky: SkyPainter::new(gpu),
            lines: LinePainter::default(),
            contact: ContactPainter::new(gpu),
            lens: LensPainter::new(gpu),
            layouts: [globals, gpu.bind_group_layout("surroundings", &surroundings)],
        }
    }

    /// Draws the scenery into the target's lit picture, unless it is there already.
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
        let sky = self.sky.texture(&self.gpu, &scenery.light.sky);
        if !scenery.matte {
            self.update_shadows(encoder, scenery, sharpness);
        }
        let effects =
            (sharpness == Sharpness::Full && !scenery.matte).then(|| lit.effects(&self.gpu));
        if let Some(effects) = effects {
            self.draw_depth(encoder, &effects.depth, scenery);
            self.contact.draw(&self.gpu, encoder, effects, &scenery.view);
        }

        let shadows = &self.shadow_maps[sharpness as usize];
        // A draft never reads the contact shading, so any texture may stand in for it.
        let contact = effects.map_or(&sky, |it| &it.contact[1]);
        let surroundings = self.gpu.bind_group(
            &self.layouts[1],
            &[&shadows.depth, contact, &sky, &self.screen_sampler, &self.sky.sampler],
        );
        let globals =
            Globals::for_camera(scenery, lit.size).with_shadow_maps_of(shadows.side_texels);
        let mut commands = lit_pass(encoder, lit.multisampled.as_ref(), &lit.depth, &lit.light);
        commands.set_bind_group(SURROUNDINGS_GROUP, &surroundings, &[]);
        let lighting = Some(Lighting::of(scenery, sharpness));
        let mut pass = self.draw_shapes(&mut commands, scenery, sharpness, lighting, &globals);
        self.lines.draw(&mut pass, line_scale);
        drop(commands);
        self.lens.draw(&self.gpu, encoder, lit, effects, scenery);
    }

    /// Draws the depth that hides popups into the target, unless it is there already.
    pub fn update_occluder_depth(
        &mut self,
        encoder: &mut CommandEncoder,
        target: &mut Target,
        scenery: &Scenery,
    ) {
        if target.occluder_scenery.as_ref() != Some(scenery) {
            target.occluder_scenery = Some(scenery.clone());
            self.prepare(scenery);
            self.draw_depth(encoder, target.occluder_depth(&self.gpu), scenery);
        }
    }

    fn update_shadows(
        &mut self,
        encoder: &mut CommandEncoder,
        scenery: &Scenery,
        sharpness: Sharpness,
    ) {
        if !self.shadow_maps[sharpness as usize].take_change(scenery) {
            return;
        }
        let maps = &self.shadow_maps[sharpness as usize];
        let (mut commands, side) =
            (depth_only_pass(encoder, "shadows", &maps.depth), maps.side_texels as f32);
        for (index, &zoom) in maps.zooms.iter().enumerate() {
            commands.set_viewport(index as f32 * side, 0.0, side, side, 0.0, 1.0);
            self.draw_shapes(
                &mut commands,
                scenery,
                sharpness,
                None,
                &Globals::for_shadow_map(scenery, zoom),
            );
        }
    }

    fn draw_depth(&self, encoder: &mut CommandEncoder, depth: &TextureView, scenery: &Scenery) {
        let globals = Globals::for_camera(
            scenery,
            UVec2::new(depth.texture().width(), depth.texture().height()),
        );
        self.draw_shapes(
            &mut depth_only_pass(encoder, "depth", depth),
            scenery,
            Sharpness::Full,
            None,
            &globals,
        );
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

    /// Binds `globals` for the rest of the pass, and draws all but the lines. With no `lighting`, it draws only depth.
    fn draw_shapes<'a, 'commands>(
        &'a self,
        commands: &'a mut RenderPass<'commands>,
        scenery: &'a Scenery,
        sharpness: Sharpness,
        lighting: Option<Lighting>,
        globals: &Globals,
    ) -> SceneryPass<'a, 'commands> {
        let Self { gpu, layouts, .. } = self;
        commands.set_bind_group(
            GLOBALS_GROUP,
            &gpu.bind_group(&layouts[0], &[&gpu.uniform_buffer("globals", globals)]),
            &[],
        );
        let mut pass = SceneryPass {
            commands,
            gpu,
            layouts,
            scenery,
            sharpness,
            lighting,
            clip_from_ground: globals.clip_from_ground(),
        };
        // Characters come before the ground, which is then not shaded behind them.
        let draws: Vec<_> = self.figures.draws().chain(ground::level_draws(&pass)).collect();
        self.characters.draw(&mut pass);
        self.models.draw_opaque(&mut pass, &draws);
        self.ground.draw_stone(&mut pass);
        if pass.draws_lines() {
            self.sky.draw(&mut pass);
            self.models.draw_see_through(&mut pass, draws);
        }
        pass
    }
}
