//! The report on the popups: whether they are read in play, and whether each style stands out.
//!
//! Contrast takes many pictures, so it is a second step, and the window can show the first before it.

use super::Scope;
use super::findings::{PartFindings, about_dungeon};
use crate::analysis::legibility::{LegibilityFix, LegibilityReport, LegibilityRequest};
use crate::analysis::readability::ReadabilityReport;
use crate::base::language::{Text, ToText, text};
use crate::base::problem::{Problem, Result};
use crate::base::progress::Progress;
use crate::base::shared::Shared;
use crate::frame::{Play, Swatches};
use crate::render::{Gpu, Renderer, check_readability};
use crate::wording::{describe_losses, describe_read, describe_small_styles};

#[derive(Clone, Debug)]
pub struct DungeonPopups {
    pub title: Option<Text>,
    pub play: Shared<Play>,
    pub request: Shared<LegibilityRequest>,
    pub legibility: Shared<LegibilityReport>,
    pub swatches: Shared<Swatches>,
    /// It is `None` until the swatches have been drawn.
    pub contrast: Option<Shared<ReadabilityReport>>,
}

#[derive(Clone, Debug)]
pub struct PopupReport {
    pub dungeons: Vec<DungeonPopups>,
    /// Why the swatches could not be drawn.
    pub device_problem: Option<Problem>,
}

impl PopupReport {
    /// The first step. Whatever of an `earlier` report still holds is not worked out again.
    pub fn in_play(scope: &Scope, earlier: Option<&Self>, progress: &Progress) -> Result<Self> {
        let mut dungeons = Vec::new();
        for preview in scope.dungeons() {
            let index = preview.scene.dungeon_index;
            let earlier = earlier.and_then(|report| report.in_dungeon(index));
            let mut play = Play::chosen(&preview, earlier.map(|it| &*it.play), progress)?;
            let sights = match earlier.filter(|it| it.play.is_seen_like(&play)) {
                Some(earlier) => earlier.request.sights.clone(),
                None => play.sights(&preview.scene.camera.screens, progress)?,
            };
            let request =
                LegibilityRequest::new(&preview.scene, play.playback.combat.clone(), sights);
            let legibility = request.judge(progress)?;
            let swatches = Shared::new(Swatches::new(&mut play, &legibility));
            dungeons.push(DungeonPopups {
                title: preview.scene.dungeon_title(index),
                legibility: Shared::new(legibility),
                contrast: earlier
                    .filter(|it| *it.swatches == *swatches)
                    .and_then(|it| it.contrast.clone()),
                play: Shared::new(play),
                request: Shared::new(request),
                swatches,
            });
        }
        Ok(Self { dungeons, device_problem: None })
    }

    /// The second step. It opens a graphics device only if `kept_renderer` has none that works.
    pub fn with_contrast(
        mut self,
        kept_renderer: &mut Option<Renderer>,
        progress: &Progress,
    ) -> Result<Self> {
        for dungeon in self.dungeons.iter_mut().filter(|it| it.contrast.is_none()) {
            let working = kept_renderer.take().filter(|renderer| renderer.gpu.check().is_ok());
            let renderer = working.map_or_else(|| Gpu::headless().map(Renderer::new), Ok);
            let measured = renderer.and_then(|it| {
                check_readability(&dungeon.swatches, kept_renderer.insert(it), progress)
            });
            progress.advance(0)?;
            match measured {
                Ok(report) => dungeon.contrast = Some(Shared::new(report)),
                Err(problem) => return Ok(Self { device_problem: Some(problem), ..self }),
            }
        }
        Ok(self)
    }

    pub fn in_dungeon(&self, index: usize) -> Option<&DungeonPopups> {
        self.dungeons.iter().find(|it| it.play.preview.scene.dungeon_index == index)
    }

    /// The dungeon in which the fewest are read.
    pub fn worst(&self) -> Option<&DungeonPopups> {
        self.dungeons.iter().min_by(|a, b| a.legibility.score().total_cmp(&b.legibility.score()))
    }

    /// One change to the look that serves every dungeon. There is none if the numbers are read as it is.
    pub fn find_fix(&self, progress: &Progress) -> Result<Option<LegibilityFix>> {
        let Some(worst) = self.worst().filter(|it| !it.legibility.has_passed()) else {
            return Ok(None);
        };
        let others = self.dungeons.iter().filter(|it| it.request != worst.request);
        let requests: Vec<_> = [worst].into_iter().chain(others).map(|it| &*it.request).collect();
        LegibilityFix::find(&requests, &worst.play.preview.art.lettering, progress).map(Some)
    }

    pub(super) fn findings(&self) -> PartFindings {
        let mut findings = PartFindings {
            summary: self.worst().map(|worst| describe_read(&worst.legibility)),
            is_complete: self.dungeons.iter().all(|it| it.contrast.is_some()),
            ..PartFindings::default()
        };
        findings.lacks.extend(
            self.device_problem
                .iter()
                .map(|problem| text!("Contrast cannot be measured: {problem}", problem)),
        );
        for DungeonPopups { title, request, legibility, swatches, contrast, .. } in &self.dungeons {
            // The hits have words that no sample has, and the samples have rules that no hit meets.
            for looks in [&request.combat.looks, &swatches.looks] {
                let glyphs = looks.glyphs();
                findings.lacks.extend(glyphs.missing_fonts.iter().map(Problem::to_text));
                findings
                    .faults
                    .extend(looks.refusal.iter().chain(&glyphs.undrawable).map(Problem::to_text));
            }

            let total = &legibility.worst().total;
            let summary = describe_read(legibility);
            if total.popups == 0 {
                findings.lacks.push(about_dungeon(title, summary));
                continue;
            }
            let unread = (!legibility.is_enough_read())
                .then(|| text!("{summary} ({details})", summary, details = describe_losses(total)));
            let faint = contrast.iter().flat_map(|report| &report.failures).map(ToText::to_text);
            let faults = unread.into_iter().chain(describe_small_styles(legibility)).chain(faint);
            findings.faults.extend(faults.map(|fault| about_dungeon(title, fault)));
        }
        findings
    }
}
