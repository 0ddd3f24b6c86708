//! Searches for the least change that lets players read the popups. It never drops a hit.
//!
//! Remedies are added from the gentlest until enough is read. Then each is taken away again, from
//! the harshest, unless it is missed.

use std::ops::RangeInclusive;

use super::{LegibilityReport, LegibilityRequest};
use crate::analysis::framing::SettingChange;
use crate::base::problem::Result;
use crate::base::progress::Progress;
use crate::base::time::Ticks;
use crate::lettering::LetteringFiles;
use crate::popup::{Hits, Styling};
use crate::scene::{InGame, PopupSettings, Scene, SettingType, Value};

/// A fix aims this high even if the check asks for less, so that another fight passes too.
const AIMED_SHARE: f64 = 0.96;
/// A remedy that gains less than this is not worth a change to the look.
const LEAST_GAIN: f64 = 0.005;
/// Remedies are tried on the busiest stretch with this many hits.
const HITS_TRIED: usize = 20_000;

#[derive(Clone, Debug)]
pub struct LegibilityFix {
    /// There are none if nothing helps.
    pub changes: Vec<SettingChange>,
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
        self.changes.iter().try_for_each(|change| scene.set_at(&change.key, &change.to))
    }
}

/// The same setting may have several, each harsher than the last.
type Remedy = SettingChange;

fn remedies(settings: &PopupSettings, request: &LegibilityRequest) -> Vec<Remedy> {
    let PopupSettings { crowd, size, motion, .. } = settings;
    let limits = &request.limits;
    // The least size applies before the scale curve, which may shrink a popup as it goes.
    let settled_scale =
        request.combat.looks.all.iter().map(|it| it.animation.at(0.5).x).fold(1.0, f32::min);
    let least_px = (request.least_height_px / f64::from(settled_scale.max(0.25))).ceil() + 1.0;
    let [roomy_secs, brisk_secs] =
        [3.0, 2.0].map(|times| ((limits.read_time * times * 10.0).round() / 10.0).clamp(0.1, 30.0));

    let change =
        |key: &str, from: Value, to: Value| SettingChange { key: format!("popup.{key}"), from, to };
    let switch_on =
        |key, is_on: bool| (!is_on).then(|| change(key, false.to_value(), true.to_value()));
    let raise =
        |key, from: f64, to: f64| (from < to).then(|| change(key, from.to_value(), to.to_value()));
    let lower =
        |key, from: f64, to: f64| (from > to).then(|| change(key, from.to_value(), to.to_value()));
    let cap_size = |times: f64| {
        let to = (least_px * times).round().max(size.min_px);
        (size.max_px == 0.0 || size.max_px > to)
            .then(|| change("size.max_px", size.max_px.to_value(), to.to_value()))
    };
    let remedies = [
        switch_on("crowd.spread", crowd.spread),
        switch_on("crowd.keep_on_screen", crowd.keep_on_screen),
        raise("size.max_px", size.max_px, least_px).filter(|_| size.max_px > 0.0),
        raise("size.min_px", size.min_px, least_px),
        raise("motion.lifetime", motion.lifetime, roomy_secs),
        cap_size(3.0),
        raise("crowd.merge_window", crowd.merge_window, 0.2),
        lower("motion.scatter", motion.scatter, 0.0),
        raise("crowd.merge_window", crowd.merge_window, 0.5),
        cap_size(2.0),
        lower("motion.lifetime", motion.lifetime, brisk_secs),
        raise("crowd.merge_window", crowd.merge_window, 1.0),
        cap_size(1.4),
        switch_on("crowd.merge_targets", crowd.merge_targets),
    ];
    remedies.into_iter().flatten().collect()
}

impl LegibilityFix {
    /// One fix for all of `requests`, which have the same look. That is drawn with `files`.
    pub fn find(
        requests: &[&LegibilityRequest],
        files: &LetteringFiles,
        progress: &Progress,
    ) -> Result<Self> {
        let first = requests[0];
        let remedies = remedies(&first.combat.looks.settings, first);
        let work = |it: &&LegibilityRequest| {
            let hits = it.combat.hits.count();
            (it.sights.len() * (2 * remedies.len() * hits.min(HITS_TRIED) + hits)) as u64
        };
        progress.begin(requests.iter().map(work).sum());
        let share_with = |chosen: &[Remedy]| {
            requests.iter().try_fold(1.0, |least: f64, request| {
                let Some(request) = request.with_remedies(chosen, files) else {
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

        let is_overridden =
            |index: usize| chosen[index + 1..].iter().any(|later| later.key == chosen[index].key);
        let changes: Vec<_> = (0..chosen.len())
            .filter(|&it| !is_overridden(it))
            .map(|it| chosen[it].clone())
            .collect();
        let fixed = |request: &LegibilityRequest| {
            request.with_remedies(&changes, files).unwrap_or_else(|| request.clone())
        };
        let judged = |request: &&LegibilityRequest| {
            let [first, last] = request.combat.hits.span().unwrap_or_default();
            fixed(request).judge_opened_in(first..=last, progress)
        };
        let reports: Vec<_> = requests.iter().map(judged).collect::<Result<_>>()?;
        let report = reports.into_iter().min_by(|a, b| a.score().total_cmp(&b.score()));
        Ok(Self { report: report.expect("there is a request"), request: fixed(first), changes })
    }
}

impl LegibilityRequest {
    /// There is none if the settings could not stand together.
    fn with_remedies(&self, remedies: &[Remedy], files: &LetteringFiles) -> Option<Self> {
        let mut scene = Scene { popup: self.combat.looks.settings.clone(), ..Scene::default() };
        remedies.iter().try_for_each(|remedy| scene.set_at(&remedy.key, &remedy.to)).ok()?;
        scene.validate().ok()?;
        let combat = self.combat.restyled(Styling { settings: &scene.popup, files, earlier: None });
        Some(Self { combat, sights: self.sights.clone(), limits: self.limits.clone(), ..*self })
    }
}

fn busiest_stretch(hits: &Hits) -> RangeInclusive<Ticks> {
    let Some(last_number) = hits.count().checked_sub(1) else { return Ticks(0)..=Ticks(0) };
    let firsts = (0..=hits.count().saturating_sub(HITS_TRIED)).step_by(HITS_TRIED / 4);
    let stretches =
        firsts.map(|first| hits.time(first)..=hits.time(last_number.min(first + HITS_TRIED)));
    stretches.min_by_key(|stretch| *stretch.end() - *stretch.start()).expect("there is a first hit")
}
