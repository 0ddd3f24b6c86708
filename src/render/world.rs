//! The lit pass: a shadow map, then ground, characters and lines, multisampled.

use glam::{UVec2, Vec3};
use wgpu::{BindingResource, TextureUsages};

use super::characters::{CharacterPainter, MOST_FINE};
use super::globals::{FOG_COLOR, Globals, SHADOW_SIDE};
use super::ground::GroundPainter;
use super::lines::LinePainter;
use super::pipeline::Phase;
use super::resources::{DEPTH_FORMAT, UNIFORM_BINDING, texture_binding};
use super::{Gpu, Target};
use crate::frame::Scenery;

pub struct WorldPainter {
    globals_layout: wgpu::BindGroupLayout,
    shadow_map: wgpu::TextureView,
    shadow_group: wgpu::BindGroup,
    /// What the shadow map and the characters' instances were last made from.
    prepared: Option<Scenery>,
    ground: GroundPainter,
    characters: CharacterPainter,
    lines: LinePainter,
}

impl WorldPainter {
    pub fn new(gpu: &Gpu) -> Self {
        let globals_layout = gpu.layout("globals", &[UNIFORM_BINDING]);
        let comparison = wgpu::BindingType::Sampler(wgpu::SamplerBindingType::Comparison);
        let shadow_layout =
            gpu.layout("shadow", &[texture_binding(wgpu::TextureSampleType::Depth), comparison]);
        let usage = TextureUsages::RENDER_ATTACHMENT | TextureUsages::TEXTURE_BINDING;
        let shadow_map = gpu.texture("shadow", UVec2::splat(SHADOW_SIDE), DEPTH_FORMAT, 1, usage);
        let sampler = gpu.linear_sampler(Some(wgpu::CompareFunction::GreaterEqual));
        let resources =
            [BindingResource::TextureView(&shadow_map), BindingResource::Sampler(&sampler)];
        let layouts = [&globals_layout, &shadow_layout];
        Self {
            shadow_group: gpu.bind(&shadow_layout, resources),
            ground: GroundPainter::new(gpu, &layouts),
            characters: CharacterPainter::new(gpu, &layouts),
            lines: LinePainter::new(gpu, &globals_layout),
            prepared: None,
            globals_layout,
            shadow_map,
        }
    }

    pub fn draw(
        &mut self,
        gpu: &Gpu,
        encoder: &mut wgpu::CommandEncoder,
        target: &Target,
        world: &Scenery,
    ) {
        self.prepare(gpu, encoder, world);
        let [r, g, b] = if world.matte { Vec3::ZERO } else { FOG_COLOR }.as_dvec3().to_array();
        let color = wgpu::RenderPassColorAttachment {
            view: &target.multisampled,
            depth_slice: None,
            resolve_target: Some(&target.lit),
            ops: wgpu::Operations {
                load: wgpu::LoadOp::Clear(wgpu::Color { r, g, b, a: 1.0 }),
                store: wgpu::StoreOp::Discard,
            },
        };
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some("lit"),
            color_attachments: &[Some(color)],
            depth_stencil_attachment: depth_attachment(&target.depth, wgpu::StoreOp::Discard),
            ..Default::default()
        });
        pass.set_bind_group(1, &self.shadow_group, &[]);
        self.draw_solids(
            gpu,
            &mut pass,
            Phase::Lit,
            world,
            Globals::for_camera(world, target.size),
        );
        self.lines.draw(gpu, &mut pass, world);
    }

    /// Fills the target's flat depth, for text that the world hides.
    pub fn draw_flat_depth(
        &mut self,
        gpu: &Gpu,
        encoder: &mut wgpu::CommandEncoder,
        target: &Target,
        world: &Scenery,
    ) {
        self.prepare(gpu, encoder, world);
        self.draw_depth(
            gpu,
            encoder,
            target.flat_depth(gpu),
            world,
            Globals::for_camera(world, target.size),
        );
    }

    /// Does the work that no camera changes, unless it is done already.
    fn prepare(&mut self, gpu: &Gpu, encoder: &mut wgpu::CommandEncoder, world: &Scenery) {
        let same_solids = |old: &Scenery| {
            (old.focus, old.matte, &old.ground, &old.characters)
                == (world.focus, world.matte, &world.ground, &world.characters)
                && (world.characters.len() <= MOST_FINE || old.view.pose == world.view.pose)
        };
        if self.prepared.as_ref().is_some_and(same_solids) {
            return;
        }
        self.prepared = Some(world.clone());
        self.characters.prepare(gpu, world);
        if let Some(ground) = &world.ground {
            self.ground.prepare(gpu, ground);
        }
        self.draw_depth(gpu, encoder, &self.shadow_map, world, Globals::for_shadow(world));
    }

    fn draw_depth(
        &self,
        gpu: &Gpu,
        encoder: &mut wgpu::CommandEncoder,
        view: &wgpu::TextureView,
        world: &Scenery,
        globals: Globals,
    ) {
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some("depth"),
            depth_stencil_attachment: depth_attachment(view, wgpu::StoreOp::Store),
            ..Default::default()
        });
        self.draw_solids(gpu, &mut pass, Phase::Depth, world, globals);
    }

    fn draw_solids(
        &self,
        gpu: &Gpu,
        pass: &mut wgpu::RenderPass,
        phase: Phase,
        world: &Scenery,
        globals: Globals,
    ) {
        let buffer = gpu.buffer("globals", &[globals], wgpu::BufferUsages::UNIFORM);
        pass.set_bind_group(0, &gpu.bind(&self.globals_layout, [buffer.as_entire_binding()]), &[]);
        self.characters.draw(pass, phase);
        if let Some(ground) = &world.ground {
            self.ground.draw(pass, phase, ground, globals.clip_from_ground());
        }
    }
}

fn depth_attachment(
    view: &wgpu::TextureView,
    store: wgpu::StoreOp,
) -> Option<wgpu::RenderPassDepthStencilAttachment<'_>> {
    let depth_ops = Some(wgpu::Operations { load: wgpu::LoadOp::Clear(0.0), store });
    Some(wgpu::RenderPassDepthStencilAttachment { view, depth_ops, stencil_ops: None })
}
