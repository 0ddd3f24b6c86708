//! Draws frames. The window, the commands and the tests all come through [`Renderer::draw`].

mod characters;
mod contrast;
mod filters;
mod fonts;
mod globals;
mod gpu;
mod ground;
mod lines;
mod marks;
mod pipeline;
mod popups;
mod reload;
mod resources;
mod space;
mod target;
mod text;
mod world;

pub use contrast::check_readability;
use filters::Filters;
pub use fonts::Fonts;
pub use gpu::Gpu;
use image::RgbImage;
use marks::MarkPainter;
pub use popups::{AtlasPictures, PopupPainter};
pub use resources::flat_pass;
pub use target::Target;
use text::{TextLayer, TextPainter};
use world::WorldPainter;
#[cfg(feature = "internals")]
pub use {
    fonts::missing_from, fonts::width_of, pipeline::Shader, popups::em_per_digit_height,
    resources::COLOR_FORMAT,
};

use crate::base::problem::{Problem, Result};
use crate::frame::{Frame, Hud, Ink, PopupLayer};

/// Pipelines and caches. None of it affects a picture, so all of it can be dropped and rebuilt.
pub struct Renderer {
    pub gpu: Gpu,
    fonts: Fonts,
    world: WorldPainter,
    text: TextPainter,
    marks: MarkPainter,
    pub popups: PopupPainter,
    filters: Filters,
    font_warnings: Vec<Problem>,
}

impl Renderer {
    pub fn new(gpu: Gpu) -> Self {
        Self {
            fonts: Fonts::default(),
            world: WorldPainter::new(&gpu),
            text: TextPainter::new(&gpu),
            marks: MarkPainter::new(&gpu),
            popups: PopupPainter::new(&gpu),
            filters: Filters::new(&gpu),
            font_warnings: Vec::new(),
            gpu,
        }
    }

    /// Draws a frame into a target of its size, without waiting for the device.
    pub fn draw(&mut self, frame: &Frame, target: &mut Target) -> Result<()> {
        let gpu = &self.gpu.clone();
        gpu.check()?;
        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        if let Some(backdrop) = &frame.backdrop {
            self.filters.backdrop(gpu, &mut encoder, backdrop, target);
        } else {
            if target.lit_world.as_ref() != Some(&frame.world) {
                self.world.draw(gpu, &mut encoder, target, &frame.world);
                target.lit_world = Some(frame.world.clone());
            }
            target::copy(&mut encoder, &target.lit, &target.picture);
        }
        let (has_names, has_hud) = (!frame.labels.is_empty(), frame.hud != Hud::default());
        if has_names || has_hud {
            self.text.prepare(gpu, &mut self.fonts, frame, &mut self.font_warnings)?;
        }
        if has_names {
            let mut pass = flat_pass(&mut encoder, "names", &target.picture, wgpu::LoadOp::Load);
            self.text.draw(TextLayer::Nameplates, &mut pass)?;
        }
        if let Some(popups) = &frame.popups {
            self.draw_popups(&mut encoder, frame, popups, target);
        }
        if has_hud {
            let mut pass = flat_pass(&mut encoder, "hud", &target.picture, wgpu::LoadOp::Load);
            self.marks.draw(gpu, &mut pass, &frame.hud.marks, frame.size);
            self.text.draw(TextLayer::Hud, &mut pass)?;
        }
        let seen = self.filters.vision(gpu, &mut encoder, target, frame.vision);
        target::copy(&mut encoder, seen, &target.encoded);
        gpu.queue.submit([encoder.finish()]);
        gpu.check()
    }

    fn draw_popups(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        frame: &Frame,
        popups: &PopupLayer,
        target: &mut Target,
    ) {
        let (gpu, world) = (&self.gpu, &frame.world);
        self.font_warnings.extend(self.popups.prepare(
            gpu,
            &mut self.fonts,
            popups,
            &world.view,
            world.focus,
            frame.size,
        ));
        let hidden = popups.settings.size.behind_geometry;
        if hidden && target.depth_world.as_ref() != Some(world) {
            self.world.draw_flat_depth(gpu, encoder, target, world);
            target.depth_world = Some(world.clone());
        }
        let display = popups.display;
        let glow = if display.tone_curve && popups.ink == Ink::Whole {
            display.bloom * display.exposure.exp2().min(4.0)
        } else {
            0.0
        };
        let (view, load) = match glow > 0.0 {
            true => (target.spare(gpu), wgpu::LoadOp::Clear(wgpu::Color::TRANSPARENT)),
            false => (&target.picture, wgpu::LoadOp::Load),
        };
        self.popups.draw(&mut resources::tested_pass(
            encoder,
            "popups",
            view,
            load,
            hidden.then(|| target.flat_depth(gpu)),
        ));
        if glow > 0.0 {
            self.filters.bloom(gpu, encoder, target, glow as f32);
        }
    }

    pub fn picture(&mut self, frame: &Frame) -> Result<RgbImage> {
        let mut target = Target::new(&self.gpu, frame.size)?;
        self.draw(frame, &mut target)?;
        target.read(&self.gpu)
    }

    /// What has gone wrong with fonts since the last call.
    pub fn take_font_warnings(&mut self) -> Vec<Problem> {
        std::mem::take(&mut self.font_warnings)
    }
}

/// A cache of two, which is enough to show the current state beside a pinned one.
fn recently_used<'a, K: PartialEq + Clone, V>(
    cache: &'a mut Vec<(K, V)>,
    key: &K,
    make: impl FnOnce() -> V,
) -> &'a V {
    match cache.iter().position(|(other, _)| other == key) {
        Some(index) => cache.swap(0, index),
        None => {
            cache.truncate(1);
            cache.insert(0, (key.clone(), make()));
        }
    }
    &cache[0].1
}
