//! How the hits fall among the tiers.

use std::convert::Infallible;

use crate::base::language::Text;
use crate::formats::hit_log::{HitKind, loses_digits};
use crate::popup::{Combat, Playback, Style};
use crate::scene::{PopupSettings, TierInScene};

/// More than this adds nothing to a percentage, and would slow the sliders.
const MOST_SAMPLES: usize = 50_000;
/// A tier with less than this share of the ordinary hits gets a warning.
const ALL_BUT_UNUSED: f64 = 0.02;

#[derive(Clone, Debug, Default)]
pub struct HitStatistics {
    /// What the thresholds are compared with, for each ordinary hit that was looked at.
    pub measures: Vec<f32>,
    /// The median of the health that those hits are compared with.
    pub typical_max_health: Option<f64>,
    /// Of the hits, and of the popups that are left after merging and filtering.
    counts: [usize; Style::ALL.len()],
    shown_counts: [usize; Style::ALL.len()],
    losing_digits: usize,
    /// Only own hits show, and there are none.
    hides_all: bool,
}

/// Something that the artist should know about the hits. A share is of all of them.
#[derive(Clone, Debug, PartialEq)]
pub enum HitWarning {
    UnusedTier {
        tier: Text,
        share: f64,
    },
    /// Only the local player's hits are shown, and they dealt none.
    NoOwnHits,
    /// These amounts are too large for the game's f32 to hold exactly.
    DigitsLost {
        share: f64,
    },
}

impl HitStatistics {
    pub fn new(combat: &Combat) -> Self {
        let mut statistics = Self { hides_all: combat.shows_own_hits_only(), ..Self::default() };
        let mut healths = Vec::new();
        let samples = combat.hits.sample(MOST_SAMPLES);
        for number in samples.filter(|&number| combat.hits.word(number).is_none()) {
            let hit = combat.hits.hit(number);
            let (style, measure) = combat.classify(&hit);
            statistics.counts[style as usize] += 1;
            statistics.hides_all &= !hit.is_own;
            statistics.losing_digits += usize::from(loses_digits(hit.amount));
            if hit.kind == HitKind::Damage {
                statistics.measures.push(measure);
                healths.push(combat.max_health(&hit));
            }
        }
        healths.sort_by(f64::total_cmp);
        statistics.typical_max_health = healths.get(healths.len() / 2).copied();
        statistics.shown_counts =
            if combat.merges_or_filters() { count_shown(combat) } else { statistics.counts };
        statistics
    }

    pub fn warnings(&self, settings: &PopupSettings) -> Vec<HitWarning> {
        let ordinary_hits = self.measures.len() as f64;
        let mut warnings = Vec::new();
        for tier in [Style::White, Style::Yellow, Style::Orange] {
            if (self.counts[tier as usize] as f64) < ALL_BUT_UNUSED * ordinary_hits {
                warnings.push(HitWarning::UnusedTier {
                    tier: tier.name(settings),
                    share: self.counts[tier as usize] as f64 / self.total(),
                });
            }
        }
        if self.hides_all {
            warnings.push(HitWarning::NoOwnHits);
        }
        if self.losing_digits > 0 {
            warnings
                .push(HitWarning::DigitsLost { share: self.losing_digits as f64 / self.total() });
        }
        warnings
    }

    fn total(&self) -> f64 {
        self.counts.iter().sum::<usize>().max(1) as f64
    }

    /// The share of the popups that have this style.
    pub fn share(&self, style: Style) -> f64 {
        self.shown_counts[style as usize] as f64
            / self.shown_counts.iter().sum::<usize>().max(1) as f64
    }
}

/// Merging needs hits that follow each other, so a long log is sampled in stretches.
fn count_shown(combat: &Combat) -> [usize; Style::ALL.len()] {
    const STRETCHES: usize = 5;
    let hit_count = combat.hits.count();
    let length = if hit_count > MOST_SAMPLES { MOST_SAMPLES / STRETCHES } else { hit_count };
    let mut playback = Playback::new(combat.clone(), None);
    let mut counts = [0; Style::ALL.len()];
    for first in combat.hits.sample(if length < hit_count { STRETCHES } else { 1 }) {
        let Ok(()) = playback.for_each_final(first..hit_count.min(first + length), |popup, _| {
            counts[popup.style as usize] += usize::from(combat.looks.spelling(popup).has_number);
            Ok::<_, Infallible>(())
        });
    }
    counts
}
