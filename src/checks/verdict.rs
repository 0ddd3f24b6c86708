//! Whether a player would accept what a scene shows, from the reports on its parts.

use std::collections::BTreeMap;

use super::findings::{PartFindings, under_title};
use super::{PopupReport, Reports, Scope};
use crate::analysis::framing::{DungeonSweep, FlawSet, PhotoReport};
use crate::base::language::{Text, ToText, grouped, text};
use crate::base::problem::Result;
use crate::base::progress::Progress;
use crate::render::Renderer;
use crate::scene::CheckPart;
use crate::wording::{describe_flawed, describe_own_flaws};

/// How one part of a verdict came out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PartStatus {
    /// Everything in it was judged, and nothing is wrong.
    Passed,
    /// Something is wrong.
    Failed,
    /// There was nothing to judge, or something that it needs is missing.
    NotJudged,
    /// It was left out.
    Skipped,
}

impl PartStatus {
    /// Its name in JSON.
    pub fn key(self) -> &'static str {
        ["passed", "failed", "not_judged", "skipped"][self as usize]
    }
}

impl ToText for PartStatus {
    fn to_text(&self) -> Text {
        match self {
            Self::Passed => text!("Passed"),
            Self::Failed => text!("Failed"),
            Self::NotJudged => text!("Not judged"),
            Self::Skipped => text!("Skipped"),
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct PartVerdict {
    pub part: CheckPart,
    pub status: PartStatus,
    /// Its main figure, once there is one.
    pub summary: Option<Text>,
    /// What is missing, and then what is wrong. They name no folder, so they can be handed to others.
    pub reasons: Vec<Text>,
}

impl ToText for PartVerdict {
    fn to_text(&self) -> Text {
        text!("{part}: {status}.", part = self.part, status = self.status)
    }
}

#[derive(Clone, Debug)]
pub struct Verdict {
    pub scope: Scope,
    pub reports: Reports,
    /// In the order of [`CheckPart::ALL`].
    pub parts: Vec<PartVerdict>,
    /// By its index, each dungeon where the sweep found no flaw but the scene's own party has some.
    pub own_flaws: BTreeMap<usize, FlawSet>,
}

impl Verdict {
    /// Judges each part in turn. It fails only if it is cancelled.
    pub fn judge(scope: Scope, progress: &Progress) -> Result<Self> {
        Self::judge_after(&[], scope, &mut None, progress)
    }

    /// The same with a renderer that is kept for later. Whatever of the `known` verdicts still holds is not judged again.
    pub fn judge_after(
        known: &[Self],
        scope: Scope,
        renderer: &mut Option<Renderer>,
        progress: &Progress,
    ) -> Result<Self> {
        let reports = Reports::of(&scope, known, renderer, progress)?;
        let own = Self::new(scope.only(&scope.preview), reports.clone());
        if scope.others.is_empty() {
            return Ok(own);
        }
        let others = Self::of_others(&scope, vec![own], renderer, progress)?;
        Ok(Self::new(scope, Reports { others: Some(others), ..reports }))
    }

    /// The reports must be of this scope.
    pub fn new(scope: Scope, reports: Reports) -> Self {
        let missed = reports.photo.iter().flat_map(|it| it.flaws_missed(&scope.preview.scene));
        let own_flaws = missed.map(|(inputs, flaws)| (inputs.dungeon_index, flaws)).collect();
        let judge = |&part: &CheckPart| {
            if !scope.includes(part) {
                return PartVerdict {
                    part,
                    status: PartStatus::Skipped,
                    summary: None,
                    reasons: Vec::new(),
                };
            }
            let findings = match part {
                CheckPart::Photo => reports.photo.as_ref().map(|it| photo_findings(it, &own_flaws)),
                CheckPart::Popups => reports.popups.as_deref().map(PopupReport::findings),
                CheckPart::Cameras => reports.cameras.as_ref().map(|it| it.findings(&scope)),
            };
            let PartFindings { summary, is_complete, lacks, faults } = findings.unwrap_or_default();
            let lacks = [scope.lacks(part), lacks].concat();
            // What was found with a stand-in, or in only some dungeons, is listed but decides nothing.
            let status = match (lacks.is_empty(), faults.is_empty()) {
                (true, false) => PartStatus::Failed,
                (true, true) if is_complete => PartStatus::Passed,
                _ => PartStatus::NotJudged,
            };
            let others = if scope.others.is_empty() {
                Some(&[][..])
            } else {
                reports.others.as_ref().map(|it| &it[..])
            };
            PartVerdict {
                part,
                status,
                summary,
                reasons: shareable(lacks.into_iter().chain(faults)),
            }
            .with_others(others)
        };
        Self { parts: CheckPart::ALL.iter().map(judge).collect(), scope, reports, own_flaws }
    }

    pub fn part(&self, part: CheckPart) -> &PartVerdict {
        &self.parts[part as usize]
    }

    /// A key that is not known may be a limit that was meant to be checked.
    pub fn unknown_keys(&self) -> Vec<Text> {
        shareable(self.scope.preview.unknown_keys.iter().map(ToText::to_text))
    }

    pub fn has_passed(&self) -> bool {
        let is_fine =
            |it: &PartVerdict| matches!(it.status, PartStatus::Passed | PartStatus::Skipped);
        self.parts.iter().all(is_fine) && self.scope.preview.unknown_keys.is_empty()
    }

    /// All that keeps it from passing, a line each.
    pub fn problems(&self) -> Vec<Text> {
        let reasons = self.parts.iter().flat_map(|part| part.reasons.iter().cloned());
        shareable(self.unknown_keys().into_iter().chain(reasons))
    }
}

/// Each sentence once, and without the folders of this machine.
fn shareable(sentences: impl Iterator<Item = Text>) -> Vec<Text> {
    let distinct: indexmap::IndexSet<_> = sentences.map(|it| it.without_folders()).collect();
    distinct.into_iter().collect()
}

fn photo_findings(report: &PhotoReport, own_flaws: &BTreeMap<usize, FlawSet>) -> PartFindings {
    let fault = |DungeonSweep { inputs, sweep }: &DungeonSweep| {
        let count = |flaw| grouped(sweep.total.with(flaw).parties);
        let counts = sweep
            .counted_flaws()
            .iter()
            .map(|flaw| text!("{loss}: {count}", loss = flaw, count = count(flaw)));
        let summary = describe_flawed(&sweep.total, sweep.parties);
        let swept = (sweep.flawed() > 0)
            .then(|| text!("{summary} ({details})", summary, details = Text::join(counts, ", ")));
        let own = own_flaws.get(&inputs.dungeon_index).copied().map(describe_own_flaws);
        Some(under_title(&inputs.dungeon_title, swept.or(own)?))
    };
    let faults: Vec<_> = report.dungeons.iter().filter_map(fault).collect();
    let of_own_party = faults.first().filter(|_| report.flawed() == 0).cloned();
    let summary = of_own_party.unwrap_or(describe_flawed(&report.total(), report.parties()));
    let summary = (!report.dungeons.is_empty()).then_some(summary);
    PartFindings { summary, is_complete: true, lacks: Vec::new(), faults }
}
