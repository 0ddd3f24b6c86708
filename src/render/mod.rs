//! Draws frames with wgpu. The window, the commands and the tests all call [`Renderer::draw`].
//!
//! A picture is built from back to front:
//!
//! 1. the lit [`scenery`], or a backdrop in its place
//! 2. nameplates ([`text`])
//! 3. damage numbers ([`popups`]), with their bloom
//! 4. the HUD's shapes ([`marks`]) and then its text
//! 5. a colour-vision filter ([`filters`])
//!
//! Each painter's file opens with its technique, and its shader in `shaders/` has the same name.

mod contrast;
mod filters;
mod footage;

pub(crate) mod gpu;
mod live;
mod marks;
mod popups;

mod reload;
mod scenery;
mod space;
mod target;
mod text;

pub use contrast::check_readability;
use filters::FilterPainter;
pub use gpu::Gpu;
pub use gpu::pass::{copy_texture, flat_pass};
use image::RgbImage;
pub use live::LivePictures;
use marks::MarkPainter;
pub use popups::{AtlasPictures, PopupCanvas, PopupPainter, field_reach_px};
use scenery::SceneryPainter;
pub use target::Target;
use text::{TextLayer, TextPainter};
use wgpu::{CommandEncoder, LoadOp};
#[cfg(feature = "internals")]
pub use {
    filters::FilterUniforms,
    gpu::{resources::COLOR_FORMAT, shader::Shader},
    popups::PopupUniforms,
    scenery::{ContactUniforms, Globals, LensUniforms, MaterialUniforms},
};

use crate::base::problem::{Problem, Result};
use crate::frame::{Frame, Hud, Ink, PopupLayer};

/// Exposure multiplies the popups' bloom by at most this.
const MAX_BLOOM_GAIN: f64 = 4.0;

/// Pipelines and caches. None of it affects a picture, so all of it can be dropped and rebuilt.
pub struct Renderer {
    pub gpu: Gpu,
    scenery: SceneryPainter,
    text: TextPainter,
    marks: MarkPainter,
    pub popups: PopupPainter,
    filters: FilterPainter,
    warnings: Vec<Problem>,
}

impl Renderer {
    pub fn new(gpu: Gpu) -> Self {
        Self {
            scenery: SceneryPainter::new(&gpu),
            text: TextPainter::new(&gpu),
            marks: MarkPainter::new(&gpu),
            popups: PopupPainter::new(&gpu),
            filters: FilterPainter::new(&gpu),
            warnings: Vec::new(),
            gpu,
        }
    }

    /// It opens a graphics device only if the one that is kept does not work. A new one has to build its pipelines again.
    pub fn kept_in(kept: &mut Option<Self>) -> Result<&mut Self> {
        let working = kept.take().filter(|renderer| renderer.gpu.check().is_ok());
        Ok(kept.insert(working.map_or_else(|| Gpu::headless().map(Self::new), Ok)?))
    }

    /// Draws a frame into a target of its size, without waiting for the device.
    pub fn draw(&mut self, frame: &Frame, target: &mut Target) -> Result<()> {
        let commands = self.record(frame, target)?;
        self.gpu.queue.submit([commands]);
        self.gpu.check()
    }

    /// The processor's half of drawing. The commands must be submitted before the next frame's are recorded.
    pub fn record(&mut self, frame: &Frame, target: &mut Target) -> Result<wgpu::CommandBuffer> {
        self.gpu.check()?;
        let mut encoder = self.gpu.device.create_command_encoder(&Default::default());
        self.draw_background(&mut encoder, frame, target)?;

        let has_nameplates = !frame.labels.is_empty();
        let has_hud = frame.hud != Hud::default();
        if has_nameplates || has_hud {
            self.text.prepare(&self.gpu, frame, &mut self.warnings)?;
        }
        if has_nameplates {
            let mut pass = flat_pass(&mut encoder, "nameplates", &target.picture, LoadOp::Load);
            self.text.draw(&mut pass, TextLayer::Nameplates)?;
        }
        if let Some(popups) = &frame.popups {
            self.draw_popups(&mut encoder, frame, popups, target);
        }
        if has_hud {
            let mut pass = flat_pass(&mut encoder, "hud", &target.picture, LoadOp::Load);
            self.marks.draw(&self.gpu, &mut pass, &frame.hud.marks, frame.size);
            self.text.draw(&mut pass, TextLayer::Hud)?;
        }

        let finished = self.filters.simulate_vision(&mut encoder, target, frame.vision);
        copy_texture(&mut encoder, finished, &target.encoded);
        Ok(encoder.finish())
    }

    /// Draws only the costly part of a frame, which [`Self::draw`] then finds done.
    fn draw_scenery(&mut self, frame: &Frame, target: &mut Target) {
        let mut encoder = self.gpu.device.create_command_encoder(&Default::default());
        self.scenery.update_lit(&mut encoder, target, &frame.world);
        self.gpu.queue.submit([encoder.finish()]);
    }

    /// Draws a frame into a target of its own, and waits for the pixels.
    pub fn picture(&mut self, frame: &Frame) -> Result<RgbImage> {
        self.picture_in(Target::new(&self.gpu, frame.size)?, frame)
    }

    /// The same for [a draft](Target::draft).
    pub fn draft_picture(&mut self, frame: &Frame) -> Result<RgbImage> {
        self.picture_in(Target::draft(&self.gpu, frame.size)?, frame)
    }

    fn picture_in(&mut self, mut target: Target, frame: &Frame) -> Result<RgbImage> {
        self.draw(frame, &mut target)?;
        target.read(&self.gpu)
    }

    /// What has gone wrong with fonts and videos since the last call.
    pub fn take_warnings(&mut self) -> Vec<Problem> {
        std::mem::take(&mut self.warnings)
    }

    /// Covers the whole picture, with the frame's backdrop or else with its scenery.
    fn draw_background(
        &mut self,
        encoder: &mut CommandEncoder,
        frame: &Frame,
        target: &mut Target,
    ) -> Result<()> {
        match &frame.backdrop {
            Some(backdrop) => self.filters.draw_backdrop(encoder, target, backdrop)?,
            None => {
                self.scenery.update_lit(encoder, target, &frame.world);
                let lit = target.drawn_lit();
                if lit.size == target.size {
                    copy_texture(encoder, &lit.encoded, &target.picture);
                } else {
                    self.filters.stretch(encoder, lit, target);
                }
            }
        }
        Ok(())
    }

    fn draw_popups(
        &mut self,
        encoder: &mut CommandEncoder,
        frame: &Frame,
        popups: &PopupLayer,
        target: &mut Target,
    ) {
        let gpu = &self.gpu;
        let scenery = &frame.world;
        let warnings = self.popups.prepare(gpu, popups, &scenery.view, scenery.focus, frame.size);
        self.warnings.extend(warnings);

        let scenery_depth = if popups.looks.settings.size.behind_geometry {
            self.scenery.update_occluder_depth(encoder, target, scenery);
            Some(target.occluder_depth(gpu))
        } else {
            None
        };

        // Only the popups glow, so with bloom they are drawn apart from the picture first.
        let bloom = bloom_strength(popups);
        let (color, load) = if bloom > 0.0 {
            (target.scratch(gpu), LoadOp::Clear(wgpu::Color::TRANSPARENT))
        } else {
            (&target.picture, LoadOp::Load)
        };
        self.popups.draw(gpu, encoder, PopupCanvas { color, load, scenery_depth });
        if bloom > 0.0 {
            self.filters.composite_with_bloom(encoder, target, color, bloom as f32);
        }
    }
}

/// Bloom comes with the tone curve. It is left off the partial drawings that measure contrast.
fn bloom_strength(PopupLayer { display, ink, .. }: &PopupLayer) -> f64 {
    if display.tone_curve && *ink == Ink::Whole {
        display.bloom * display.exposure.exp2().min(MAX_BLOOM_GAIN)
    } else {
        0.0
    }
}
