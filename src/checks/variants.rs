//! Judges a scene's other variants, and adds what is wrong with them to the one verdict.

use super::findings::about_dungeon;
use super::{
    CameraReport, PartStatus, PartVerdict, PopupReport, Reports, Scope, Verdict, WORST_PARTIES_KEPT,
};
use crate::analysis::framing::PhotoReport;
use crate::base::language::{Text, text};
use crate::base::problem::Result;
use crate::base::progress::Progress;
use crate::base::shared::Shared;
use crate::project::Preview;
use crate::render::Renderer;
use crate::scene::{CheckPart, Scene};

impl Reports {
    /// On `scope.preview` alone. Whatever of the `known` verdicts holds for it too is not judged again.
    pub(super) fn of(
        scope: &Scope,
        known: &[Verdict],
        renderer: &mut Option<Renderer>,
        progress: &Progress,
    ) -> Result<Self> {
        let mut reports = Self::default();
        if scope.includes(CheckPart::Photo) {
            let inputs = scope.sweep_inputs();
            let same = known
                .iter()
                .filter(|it| it.scope.sweep_inputs() == inputs)
                .find_map(|it| it.reports.photo.clone());
            let judge = || PhotoReport::new(&inputs, WORST_PARTIES_KEPT, progress).map(Shared::new);
            reports.photo = Some(same.map_or_else(judge, Ok)?);
        }
        if scope.includes(CheckPart::Popups) {
            let of_same =
                known.iter().filter(|it| it.scope.preview.variant == scope.preview.variant);
            let earlier = of_same.chain(known).find_map(|it| it.reports.popups.as_deref());
            let in_play = PopupReport::in_play(scope, earlier, renderer, progress)?;
            reports.popups = Some(Shared::new(in_play.with_contrast(renderer, progress)?));
        }
        if scope.includes(CheckPart::Cameras) {
            let alike =
                known.iter().filter(|it| have_same_cameras(&it.scope.preview, &scope.preview));
            let same = alike.filter_map(|it| it.reports.cameras.clone()).next();
            reports.cameras =
                Some(same.map_or_else(|| CameraReport::new(scope, progress).map(Shared::new), Ok)?);
        }
        Ok(reports)
    }
}

fn have_same_cameras(a: &Preview, b: &Preview) -> bool {
    let without_popups = |it: &Preview| Scene {
        popup: Default::default(),
        display: Default::default(),
        ..Scene::clone(&it.scene)
    };
    without_popups(a) == without_popups(b)
        && (&a.scene.tables, &a.levels) == (&b.scene.tables, &b.levels)
        && a.run_setup() == b.run_setup()
}

impl Verdict {
    /// One for each of `scope.others`.
    pub fn of_others(
        scope: &Scope,
        mut known: Vec<Self>,
        renderer: &mut Option<Renderer>,
        progress: &Progress,
    ) -> Result<Shared<Vec<Self>>> {
        let first_new = known.len();
        for preview in &scope.others {
            let scope = scope.only(preview);
            let reports = Reports::of(&scope, &known, renderer, progress)?;
            known.push(Self::new(scope, reports));
        }
        Ok(Shared::new(known.split_off(first_new)))
    }

    pub fn others(&self) -> &[Self] {
        self.reports.others.as_ref().map_or(&[], |others| others)
    }

    /// What a scene with variants calls the one that its reports are on.
    pub fn variant_title(&self) -> Text {
        self.scope
            .preview
            .variant
            .as_ref()
            .map_or(text!("The scene itself"), |(_, title)| title.clone())
    }
}

impl PartVerdict {
    /// With `None`, the others are still being judged.
    pub(super) fn with_others(mut self, others: Option<&[Verdict]>) -> Self {
        let gravity = |status| {
            [PartStatus::NotJudged, PartStatus::Failed].iter().position(|it| *it == status)
        };
        if others.is_none() && self.status == PartStatus::Passed {
            self.status = PartStatus::NotJudged;
        }
        let own_reasons = self.reasons.clone();
        for other in others.unwrap_or_default() {
            let (theirs, title) = (other.part(self.part), Some(other.variant_title()));
            let new = theirs.reasons.iter().filter(|reason| !own_reasons.contains(reason));
            self.reasons.extend(new.map(|reason| about_dungeon(&title, reason.clone())));
            if gravity(theirs.status) > gravity(self.status) {
                self.status = theirs.status;
                self.summary = theirs.summary.clone().map(|summary| about_dungeon(&title, summary));
            }
        }
        self
    }
}
