//! The pictures of an open window, which keep up with the hand on any device.
//!
//! Scenery that is changing is drawn as a draft, at whatever scale the device manages in a frame's
//! time, and again at full size once it has rested. Popups and text are never drafts. On a graphics
//! card the scale stays at 1. Exports and checks do not come through here, so they are always sharp.

use std::time::{Duration, Instant};

use super::target::Sharpness;
use super::{Renderer, Target};
use crate::base::problem::Result;
use crate::frame::{Frame, Scenery};

/// The part of a frame that moving scenery may take.
const SCENERY_BUDGET: Duration = Duration::from_millis(25);
/// It is longer than the pauses within a drag.
const REST: Duration = Duration::from_millis(180);
/// There are only a few, since each change of scale needs new textures.
const SCALES: [f32; 5] = [1.0, 0.7, 0.5, 0.35, 0.25];

struct LivePicture {
    target: Target,
    scenery: Option<Scenery>,
    /// When its draft is to be drawn again at full size.
    sharp_at: Option<Instant>,
}

pub struct LivePictures {
    pictures: Vec<LivePicture>,
    draft_scale: f32,
}

impl Default for LivePictures {
    fn default() -> Self {
        Self::starting_at(1.0)
    }
}

impl LivePictures {
    pub fn starting_at(draft_scale: f32) -> Self {
        Self { pictures: Vec::new(), draft_scale }
    }

    /// In the order of the frames that were last drawn.
    pub fn targets(&self) -> impl Iterator<Item = &Target> {
        self.pictures.iter().map(|picture| &picture.target)
    }

    /// When to draw again, even if nothing changes, so that a draft does not stay.
    pub fn sharp_at(&self) -> Option<Instant> {
        self.pictures.iter().filter_map(|picture| picture.sharp_at).min()
    }

    pub fn draw(&mut self, renderer: &mut Renderer, frames: &[Frame]) -> Result<()> {
        let now = Instant::now();
        self.fit_targets(renderer, frames)?;
        self.draw_changed_scenery(renderer, frames)?;
        self.finish(renderer, frames, |sharp_at| sharp_at <= now)
    }

    /// Draws the same frames again with no draft among them, for reading their pixels.
    pub fn sharpen(&mut self, renderer: &mut Renderer, frames: &[Frame]) -> Result<()> {
        self.finish(renderer, frames, |_| true)
    }

    fn fit_targets(&mut self, renderer: &Renderer, frames: &[Frame]) -> Result<()> {
        let mut old = std::mem::take(&mut self.pictures).into_iter();
        for frame in frames {
            self.pictures.push(
                match old.next().filter(|picture| picture.target.size == frame.size) {
                    Some(picture) => picture,
                    None => LivePicture {
                        target: Target::new(&renderer.gpu, frame.size)?,
                        scenery: None,
                        sharp_at: None,
                    },
                },
            );
        }
        Ok(())
    }

    /// The scenery is timed alone, because a lower scale would make nothing else faster.
    fn draw_changed_scenery(&mut self, renderer: &mut Renderer, frames: &[Frame]) -> Result<()> {
        let has_changed = |(picture, frame): &(&mut LivePicture, &Frame)| {
            frame.backdrop.is_none() && picture.scenery.as_ref() != Some(&frame.world)
        };
        let mut changed: Vec<_> =
            self.pictures.iter_mut().zip(frames).filter(has_changed).collect();
        if changed.is_empty() {
            return Ok(());
        }
        renderer.gpu.wait()?;
        let started = Instant::now();
        for (picture, frame) in &mut changed {
            picture.scenery = Some(frame.world.clone());
            picture.target.scenery_scale = self.draft_scale;
            renderer.draw_scenery(frame, &mut picture.target);
        }
        renderer.gpu.wait()?;
        self.draft_scale = scale_within_budget(self.draft_scale, started.elapsed());
        let rested = Instant::now() + REST;
        for (picture, _) in changed {
            picture.sharp_at = (picture.target.sharpness() == Sharpness::Draft).then_some(rested);
        }
        Ok(())
    }

    fn finish(
        &mut self,
        renderer: &mut Renderer,
        frames: &[Frame],
        is_due: impl Fn(Instant) -> bool,
    ) -> Result<()> {
        for (picture, frame) in self.pictures.iter_mut().zip(frames) {
            if picture.sharp_at.take_if(|time| is_due(*time)).is_some() {
                picture.target.scenery_scale = 1.0;
            }
            match renderer.draw(frame, &mut picture.target) {
                // A video that can no longer be read is no failure of the device. Its last frame stays.
                Err(problem) if problem.file.is_some() => renderer.warnings.push(problem),
                drawn => drawn?,
            }
        }
        Ok(())
    }
}

/// The largest scale that would have kept to the budget, if time goes with the number of pixels.
/// Some of it does not, so a step up is safe and the scale does not swing.
fn scale_within_budget(scale: f32, took: Duration) -> f32 {
    let largest = scale * SCENERY_BUDGET.div_duration_f32(took).sqrt();
    SCALES.into_iter().find(|&scale| scale <= largest).unwrap_or(SCALES[SCALES.len() - 1])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_scale_settles_at_the_largest_that_the_device_keeps_up_with() {
        for (full_size_ms, settled) in
            [(2.0, 1.0), (30.0, 0.7), (70.0, 0.5), (150.0, 0.35), (2000.0, 0.25)]
        {
            let next = |scale: f32| {
                scale_within_budget(
                    scale,
                    Duration::from_secs_f32((0.5 + full_size_ms * scale * scale) / 1e3),
                )
            };
            for first in SCALES {
                assert_eq!(next(next(next(first))), settled, "{full_size_ms} ms, from {first}");
            }
        }
    }
}
