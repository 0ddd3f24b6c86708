//! How the hits fall among the tiers.

use crate::formats::hit_log::{HitKind, loses_digits};
use crate::popup::{Combat, Style};

/// More than this adds nothing to a percentage, and would slow the sliders.
const MOST_SAMPLES: usize = 50_000;
const ALL_BUT_UNUSED: f64 = 0.02;

#[derive(Clone, Debug, Default)]
pub struct HitStatistics {
    /// What the thresholds are compared with, for each ordinary hit that was looked at.
    pub measures: Vec<f32>,
    counts: [usize; Style::ALL.len()],
    lossy: usize,
    /// Only own hits show, and there are none.
    hides_all: bool,
}

/// Shares are of all hits.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum HitWarning {
    UnusedTier {
        tier: Style,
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
        let mut evidence = Self { hides_all: combat.shows_own_hits_only(), ..Self::default() };
        for number in combat.hits.sample(MOST_SAMPLES) {
            let hit = combat.hits.hit(number);
            let (style, measure) = combat.classify(&hit);
            evidence.counts[style as usize] += 1;
            evidence.hides_all &= !hit.is_own;
            evidence.lossy += usize::from(loses_digits(hit.amount));
            evidence.measures.extend((hit.kind == HitKind::Damage).then_some(measure));
        }
        evidence
    }

    pub fn warnings(&self) -> Vec<HitWarning> {
        let ordinary_hits = self.measures.len() as f64;
        let mut warnings = Vec::new();
        for tier in [Style::White, Style::Yellow, Style::Orange] {
            if (self.counts[tier as usize] as f64) < ALL_BUT_UNUSED * ordinary_hits {
                warnings.push(HitWarning::UnusedTier { tier, share: self.share(tier) });
            }
        }
        if self.hides_all {
            warnings.push(HitWarning::NoOwnHits);
        }
        if self.lossy > 0 {
            warnings.push(HitWarning::DigitsLost { share: self.lossy as f64 / self.total() });
        }
        warnings
    }

    fn total(&self) -> f64 {
        self.counts.iter().sum::<usize>().max(1) as f64
    }

    /// Of all hits.
    pub fn share(&self, style: Style) -> f64 {
        self.counts[style as usize] as f64 / self.total()
    }
}
