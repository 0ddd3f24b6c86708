//! Searches for the least changes that let players read the popups. None drops a hit.
//!
//! Remedies are added from the gentlest until enough is read. Then each is taken away again, from
//! the harshest, unless it is missed. Other kinds of fix are found by locking what the first one changes.

use std::ops::RangeInclusive;

use super::remedies::{self, PopupAspect, Remedy};
use super::{LegibilityReport, LegibilityRequest};
use crate::analysis::framing::SettingChange;
use crate::base::problem::Result;
use crate::base::progress::Progress;
use crate::base::time::Ticks;
use crate::lettering::LetteringFiles;
use crate::popup::{Hits, NamedStyle, Styling};
use crate::scene::{InGame, Scene};

/// A fix aims this high even if the check asks for less, so that another fight passes too.
const AIMED_SHARE: f64 = 0.96;
/// A remedy that gains less than this is not worth a change to the look.
const LEAST_GAIN: f64 = 0.005;
/// Remedies are tried on the busiest stretch with this many hits.
const HITS_TRIED: usize = 20_000;
const MOST_FIXES: usize = 3;

#[derive(Clone, Debug)]
pub struct LegibilityFix {
    /// There are none if nothing helps.
    pub changes: Vec<SettingChange>,
    /// What those bear on, in the order of [`PopupAspect::ALL`].
    pub aspects: Vec<PopupAspect>,
    /// The first of the requests, with the changes made.
    pub request: LegibilityRequest,
    /// The worst of all of theirs.
    pub report: LegibilityReport,
}

impl LegibilityFix {
    /// Whether the game lacks any of the settings that it changes.
    pub fn needs_code(&self) -> bool {
        let in_game =
            |change: &SettingChange| Scene::setting_at(&change.key).map(|setting| setting.in_game);
        self.changes.iter().any(|change| in_game(change) == Some(InGame::NeedsCode))
    }

    pub fn apply(&self, scene: &mut Scene) -> Result<()> {
        SettingChange::apply_all(&self.changes, scene)
    }
}

/// What fixes are wanted for.
pub struct FixSearch<'a> {
    /// They have the same look, which is drawn with `files`. Each fix serves them all.
    pub requests: &'a [&'a LegibilityRequest],
    pub files: &'a LetteringFiles,
    /// The styles whose contrast has failed, however few popups have them.
    pub faint_styles: &'a [NamedStyle],
    pub locks: &'a [PopupAspect],
}

impl FixSearch<'_> {
    /// They differ in kind, and those that touch the least come first. If none passes, there is only the best.
    pub fn run(&self, progress: &Progress) -> Result<Vec<LegibilityFix>> {
        let mut fixes = vec![self.find(self.locks, progress)?];
        let to_spare =
            if fixes[0].report.has_passed() { fixes[0].aspects.clone() } else { Vec::new() };
        for aspect in to_spare.into_iter().filter(|&it| it != PopupAspect::Colours) {
            let other = self.find(&[self.locks, &[aspect]].concat(), progress)?;
            if other.report.has_passed() && fixes.iter().all(|fix| fix.aspects != other.aspects) {
                fixes.push(other);
            }
            if fixes.len() == MOST_FIXES {
                break;
            }
        }
        fixes.sort_by_key(|fix| fix.aspects.len());
        Ok(fixes)
    }

    fn find(&self, locks: &[PopupAspect], progress: &Progress) -> Result<LegibilityFix> {
        let Self { requests, files, .. } = *self;
        let first = requests[0];
        let is_free =
            |remedy: &Remedy| !locks.contains(&remedy.aspect) && !remedy.changes.is_empty();
        let outlining =
            |&style: &NamedStyle| remedies::outlining(style, &first.combat.looks.settings);
        let required: Vec<_> = self.faint_styles.iter().map(outlining).filter(is_free).collect();
        let remedies: Vec<_> = remedies::in_order(first).into_iter().filter(is_free).collect();
        let changes_of = |chosen: &[Remedy]| -> Vec<_> {
            let all = required.iter().chain(chosen).flat_map(|remedy| &remedy.changes);
            // A later change to a setting overrides an earlier one.
            all.map(|change| (&change.key, change.clone()))
                .collect::<indexmap::IndexMap<_, _>>()
                .into_values()
                .collect()
        };
        let work = |it: &&LegibilityRequest| {
            let hits = it.combat.hits.count();
            (it.sights.len() * (2 * remedies.len() * hits.min(HITS_TRIED) + hits)) as u64
        };
        progress.begin(requests.iter().map(work).sum());
        let share_with = |chosen: &[Remedy]| {
            requests.iter().try_fold(1.0, |least: f64, request| {
                let Some(request) = request.with_changes(&changes_of(chosen), files) else {
                    return Ok(f64::MIN);
                };
                let report =
                    request.judge_opened_in(busiest_stretch(&request.combat.hits), progress);
                report.map(|report| report.score().min(least))
            })
        };

        let aim = AIMED_SHARE.max(first.limits.least_read);
        let mut chosen = Vec::new();
        let mut share = share_with(&chosen)?;
        for remedy in remedies {
            if share >= aim {
                break;
            }
            chosen.push(remedy);
            // One that changes nothing yet may be what a later one needs.
            match share_with(&chosen)? {
                with_it if with_it >= share - LEAST_GAIN => share = with_it,
                _ => _ = chosen.pop(),
            }
        }
        let enough = if share >= aim { aim } else { share - LEAST_GAIN };
        for index in (0..chosen.len()).rev() {
            let remedy = chosen.remove(index);
            if share_with(&chosen)? < enough {
                chosen.insert(index, remedy);
            }
        }

        let changes = changes_of(&chosen);
        let is_changed =
            |&aspect: &PopupAspect| required.iter().chain(&chosen).any(|it| it.aspect == aspect);
        let aspects = PopupAspect::ALL.iter().copied().filter(is_changed).collect();
        let fixed = |request: &LegibilityRequest| {
            request.with_changes(&changes, files).unwrap_or_else(|| request.clone())
        };
        let judged = |request: &&LegibilityRequest| fixed(request).judge_every_hit(progress);
        let reports: Vec<_> = requests.iter().map(judged).collect::<Result<_>>()?;
        let report = reports.into_iter().min_by(|a, b| a.score().total_cmp(&b.score()));
        Ok(LegibilityFix {
            report: report.expect("there is a request"),
            request: fixed(first),
            changes,
            aspects,
        })
    }
}

impl LegibilityRequest {
    /// There is none if the settings could not stand together.
    fn with_changes(&self, changes: &[SettingChange], files: &LetteringFiles) -> Option<Self> {
        let mut scene = Scene { popup: self.combat.looks.settings.clone(), ..Scene::default() };
        SettingChange::apply_all(changes, &mut scene).ok()?;
        scene.validate().ok()?;
        let combat = self.combat.restyled(Styling { settings: &scene.popup, files, earlier: None });
        Some(Self { combat, ..self.clone() })
    }
}

fn busiest_stretch(hits: &Hits) -> RangeInclusive<Ticks> {
    let Some(last_number) = hits.count().checked_sub(1) else { return Ticks(0)..=Ticks(0) };
    let firsts = (0..=hits.count().saturating_sub(HITS_TRIED)).step_by(HITS_TRIED / 4);
    let stretches =
        firsts.map(|first| hits.time(first)..=hits.time(last_number.min(first + HITS_TRIED)));
    stretches.min_by_key(|stretch| *stretch.end() - *stretch.start()).expect("there is a first hit")
}
