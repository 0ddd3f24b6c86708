//! The report on the popups: whether they are read in play, and whether each style stands out.
//!
//! Contrast takes many pictures, so it is a second step, and the window can show the first before it.

use super::Scope;
use super::backgrounds::BackgroundViews;
use super::findings::{PartFindings, under_title};
use crate::analysis::legibility::{
    FixSearch, LegibilityFix, LegibilityReport, LegibilityRequest, PopupAspect,
};
use crate::analysis::readability::{Background, ReadabilityReport};
use crate::base::language::{Text, ToText, text};
use crate::base::problem::{Problem, Result};
use crate::base::progress::Progress;
use crate::base::shared::Shared;
use crate::frame::{Play, Swatches};
use crate::popup::NamedStyle;
use crate::render::{Renderer, check_readability};
use crate::wording::{describe_faults, describe_losses, describe_read, describe_small_styles};

#[derive(Clone, Debug)]
pub struct DungeonPopups {
    pub title: Option<Text>,
    pub play: Shared<Play>,
    pub request: Shared<LegibilityRequest>,
    pub legibility: Shared<LegibilityReport>,
    pub swatches: Shared<Swatches>,
    /// What the request's backgrounds were drawn from.
    views: Shared<Vec<BackgroundViews>>,
    /// It is `None` until the swatches have been drawn.
    pub contrast: Option<Shared<ReadabilityReport>>,
}

#[derive(Clone, Debug)]
pub struct PopupReport {
    pub dungeons: Vec<DungeonPopups>,
    /// Why the backgrounds or the swatches could not be drawn.
    pub device_problem: Option<Problem>,
}

impl PopupReport {
    /// The first step. Whatever of an `earlier` report still holds is not worked out again.
    pub fn in_play(
        scope: &Scope,
        earlier: Option<&Self>,
        kept_renderer: &mut Option<Renderer>,
        progress: &Progress,
    ) -> Result<Self> {
        let (mut dungeons, mut device_problem) = (Vec::new(), None);
        for preview in scope.dungeons() {
            let index = preview.scene.dungeon_index;
            let earlier = earlier.and_then(|report| report.in_dungeon(index));
            let mut play = Play::chosen(&preview, earlier.map(|it| &*it.play), progress)?;
            let sights = match earlier.filter(|it| it.play.is_seen_like(&play)) {
                Some(earlier) => earlier.request.sights.clone(),
                None => play.sights(&preview.scene.camera.screens, progress)?,
            };
            let mut request =
                LegibilityRequest::new(&preview.scene, play.playback.combat.clone(), sights);
            let views = BackgroundViews::of(&mut play);
            let drawn = match earlier
                .filter(|it| *it.views == views && !it.request.backgrounds.is_empty())
            {
                Some(earlier) => Ok(earlier.request.backgrounds.clone()),
                None => Renderer::kept_in(kept_renderer)
                    .and_then(|it| BackgroundViews::draw_all(&views, it, progress)),
            };
            progress.advance(0)?;
            request.backgrounds =
                drawn.map_err(|problem| device_problem = Some(problem)).unwrap_or_default();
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
                views: Shared::new(views),
            });
        }
        Ok(Self { dungeons, device_problem })
    }

    /// The second step.
    pub fn with_contrast(
        mut self,
        kept_renderer: &mut Option<Renderer>,
        progress: &Progress,
    ) -> Result<Self> {
        for dungeon in self.dungeons.iter_mut().filter(|it| it.contrast.is_none()) {
            let measured = Renderer::kept_in(kept_renderer)
                .and_then(|it| check_readability(&dungeon.swatches, it, progress));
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

    /// Whether anything is wrong that a fix might mend.
    pub fn wants_a_fix(&self) -> bool {
        self.dungeons.iter().any(|it| !it.legibility.has_passed())
            || !self.faint_styles().is_empty()
    }

    fn faint_styles(&self) -> Vec<NamedStyle> {
        let Some(first) = self.dungeons.first() else { return Vec::new() };
        let reports = || self.dungeons.iter().flat_map(|it| &it.contrast);
        let is_faint = |index: usize| {
            reports().any(|report| !report.styles[index].reads_on(Background::Scene))
        };
        let named = NamedStyle::all(&first.request.combat.looks.settings).into_iter().enumerate();
        named.filter(|&(index, _)| is_faint(index)).map(|(_, style)| style).collect()
    }

    /// Changes to the look, each of which serves every dungeon. There are none if nothing is wrong.
    pub fn find_fixes(
        &self,
        locks: &[PopupAspect],
        progress: &Progress,
    ) -> Result<Vec<LegibilityFix>> {
        let Some(worst) = self.worst().filter(|_| self.wants_a_fix()) else {
            return Ok(Vec::new());
        };
        let others = self.dungeons.iter().filter(|it| it.request != worst.request);
        let requests: Vec<_> = [worst].into_iter().chain(others).map(|it| &*it.request).collect();
        let files = &worst.play.preview.art.lettering;
        FixSearch { requests: &requests, files, faint_styles: &self.faint_styles(), locks }
            .run(progress)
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
                findings.lacks.push(under_title(title, summary));
                continue;
            }
            let unread = (!legibility.is_enough_read())
                .then(|| text!("{summary} ({details})", summary, details = describe_losses(total)));
            let faint = contrast.iter().flat_map(|report| &report.failures).map(ToText::to_text);
            let faults = unread
                .into_iter()
                .chain(describe_small_styles(legibility))
                .chain(describe_faults(legibility))
                .chain(faint);
            findings.faults.extend(faults.map(|fault| under_title(title, fault)));
        }
        findings
    }
}
