//! The hits that the Line-up and the Popups workspaces play, and what the checks make of their popups.

use std::sync::{Arc, Mutex, PoisonError};

use egui::Context;

use super::keyed_task::KeyedTask;
use crate::analysis::hit_statistics::HitStatistics;
use crate::analysis::legibility::{LegibilityReport, LegibilityRequest};
use crate::analysis::readability::ReadabilityReport;
use crate::base::memo::Memo;
use crate::base::problem::Result;
use crate::base::progress::Progress;
use crate::base::shared::Shared;
use crate::frame::{Gameplay, Swatches};
use crate::popup::{Looks, Playback, Sight};
use crate::project::Preview;
use crate::render::{Gpu, Renderer, check_readability};
use crate::scene::Screen;

/// The log or the stream.
pub struct StagedPlay {
    pub playback: Playback,
    /// One for each screen. There are none for the photo camera.
    pub sights: Vec<Shared<Sight>>,
}

impl StagedPlay {
    /// It is the player's view on the last of `screens`, or with none the photo camera's.
    pub fn new(preview: &Preview, screens: &[Screen]) -> Self {
        if screens.is_empty() {
            return Self { playback: preview.playback(), sights: Vec::new() };
        }
        let Gameplay { combat, sights } = Gameplay::of_stage(preview, screens);
        Self { playback: Playback::new(combat, sights.last().cloned()), sights }
    }
}

/// A combat is known by its looks, since each has its own.
type RequestInputs = (Shared<Looks>, Vec<Shared<Sight>>);

#[derive(Default)]
pub struct NumberChecks {
    statistics: Memo<Shared<Looks>, HitStatistics>,
    swatches: Memo<Shared<Preview>, Shared<Swatches>>,
    request: Memo<RequestInputs, Shared<LegibilityRequest>>,
    pub legibility: KeyedTask<Shared<LegibilityRequest>, Shared<LegibilityReport>>,
    pub contrast: KeyedTask<Shared<Swatches>, ReadabilityReport>,
    /// Whether each of those two still has to start.
    is_due: [bool; 2],
    /// It has its own, so that measuring never holds up the window's.
    renderer: Arc<Mutex<Option<Renderer>>>,
}

impl NumberChecks {
    /// `sights` are those of the listed screens, once they are known. Contrast takes many pictures,
    /// so unless `shows_contrast`, it waits until it alone stands between the popups and a green light.
    pub fn follow(
        &mut self,
        ctx: &Context,
        preview: &Shared<Preview>,
        playback: &Playback,
        sights: Option<&[Shared<Sight>]>,
        shows_contrast: bool,
    ) -> Result<()> {
        let combat = &playback.combat;
        self.statistics.get(&combat.looks, |_| HitStatistics::new(combat));
        let swatches = self.swatches.get(preview, |preview| Shared::new(Swatches::new(preview)));
        let request = sights.map(|sights| {
            let new_request = |(_, sights): &RequestInputs| {
                Shared::new(LegibilityRequest::new(&preview.scene, combat.clone(), sights.clone()))
            };
            &*self.request.get(&(combat.looks.clone(), sights.to_vec()), new_request)
        });
        self.is_due[0] |= self.legibility.follow(request);
        let wants_contrast =
            shows_contrast || self.legibility.current().is_some_and(|report| report.has_passed());
        self.is_due[1] |= self.contrast.follow(wants_contrast.then_some(&*swatches));

        // A drag is judged once, when it ends.
        if !ctx.input(|input| input.pointer.any_down()) {
            self.start_what_is_due();
        }
        self.legibility.poll(ctx).and(self.contrast.poll(ctx))
    }

    fn start_what_is_due(&mut self) {
        let [legibility, contrast] = std::mem::take(&mut self.is_due);
        if legibility {
            self.legibility.start(|request, progress| request.judge(progress).map(Shared::new));
        }
        if contrast {
            let renderer = self.renderer.clone();
            self.contrast.start(move |swatches, progress| measure(&swatches, &renderer, progress));
        }
    }

    /// Stops whatever work is under way.
    pub fn rest(&mut self) {
        self.legibility.follow(None);
        self.contrast.follow(None);
    }

    pub fn statistics(&self) -> Option<&HitStatistics> {
        self.statistics.last()
    }

    pub fn swatches(&self) -> Option<&Shared<Swatches>> {
        self.swatches.last()
    }
}

fn measure(
    swatches: &Swatches,
    kept_renderer: &Mutex<Option<Renderer>>,
    progress: &Progress,
) -> Result<ReadabilityReport> {
    let mut kept_renderer = kept_renderer.lock().unwrap_or_else(PoisonError::into_inner);
    // This may have been cancelled while it waited for the lock.
    progress.advance(0)?;
    let renderer = match kept_renderer.take() {
        Some(renderer) if renderer.gpu.check().is_ok() => renderer,
        _ => Renderer::new(Gpu::headless()?),
    };
    check_readability(swatches, kept_renderer.insert(renderer), progress)
}
