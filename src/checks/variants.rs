//! Judges a scene's other variants, and adds what is wrong with them to the one verdict.

use super::findings::under_title;
use super::{PartStatus, PartVerdict, Reports, Scope, Verdict};
use crate::base::language::{Text, text};
use crate::base::problem::Result;
use crate::base::progress::Progress;
use crate::base::shared::Shared;
use crate::render::Renderer;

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
            self.reasons.extend(new.map(|reason| under_title(&title, reason.clone())));
            if gravity(theirs.status) > gravity(self.status) {
                self.status = theirs.status;
                self.summary = theirs.summary.clone().map(|summary| under_title(&title, summary));
            }
        }
        self
    }
}
