//! Draws frames. The window, the commands and the tests all come through [`Renderer::draw`].

mod atlas;
mod characters;
mod fonts;
mod globals;
mod gpu;
mod ground;
mod labels;
mod lines;
mod pipeline;
mod popups;
mod resources;
mod ring;
mod space;
mod target;
mod world;

pub use fonts::Fonts;
pub use gpu::Gpu;
pub use popups::PopupPainter;
pub use resources::flat_pass;
pub use target::Target;
#[cfg(feature = "internals")]
pub use {atlas::em_per_digit_height, fonts::width_of, pipeline::Shader, resources::COLOR_FORMAT};

use std::collections::BTreeSet;

use image::RgbImage;

use crate::frame::Frame;
use crate::problem::{Problem, Result};
use labels::LabelPainter;
use world::WorldPainter;

/// Pipelines and caches. None of it affects a picture, so all of it can be dropped and rebuilt.
pub struct Renderer {
    pub gpu: Gpu,
    fonts: Fonts,
    world: WorldPainter,
    labels: LabelPainter,
    pub popups: PopupPainter,
    missing_glyphs: BTreeSet<char>,
}

impl Renderer {
    pub fn new(gpu: Gpu) -> Self {
        let mut fonts = Fonts::default();
        Self {
            world: WorldPainter::new(&gpu),
            labels: LabelPainter::new(&gpu),
            popups: PopupPainter::new(&gpu, &mut fonts),
            missing_glyphs: BTreeSet::new(),
            fonts,
            gpu,
        }
    }

    /// Draws a frame into a target of its size, without waiting for the device.
    pub fn draw(&mut self, frame: &Frame, target: &mut Target) -> Result<()> {
        let Self { gpu, fonts, world, labels, popups, missing_glyphs } = self;
        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        if target.lit_world.as_ref() != Some(&frame.world) {
            world.draw(gpu, &mut encoder, target, &frame.world);
            target.lit_world = Some(frame.world.clone());
        }
        target::copy(&mut encoder, &target.lit, &target.picture);

        labels.prepare(gpu, fonts, frame, missing_glyphs)?;
        let mut pass = flat_pass(&mut encoder, "text", &target.picture, wgpu::LoadOp::Load);
        labels.draw(&mut pass)?;
        if let Some(live) = &frame.popups {
            popups.prepare(gpu, live, &frame.world.view, frame.world.focus, frame.size);
            popups.draw(&mut pass);
            missing_glyphs.extend(popups.missing_glyphs(live));
        }
        drop(pass);

        target::copy(&mut encoder, &target.picture, &target.encoded);
        gpu.queue.submit([encoder.finish()]);
        gpu.check()
    }

    pub fn picture(&mut self, frame: &Frame) -> Result<RgbImage> {
        let mut target = Target::new(&self.gpu, frame.size)?;
        self.draw(frame, &mut target)?;
        target.read(&self.gpu)
    }

    /// Names the characters that were drawn as boxes since the last call.
    pub fn take_font_warning(&mut self) -> Option<Problem> {
        let missing = std::mem::take(&mut self.missing_glyphs);
        let names: Vec<_> =
            missing.iter().take(12).map(|&c| format!("{c} (U+{:04X})", u32::from(c))).collect();
        (!names.is_empty()).then(|| {
            let names = names.join(", ");
            Problem::new(format!(
                "no font has {names}; install one that does, such as Noto Sans CJK"
            ))
        })
    }
}
