//! How the hits fall among the tiers.

use crate::base::language::{t, tr};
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

    fn total(&self) -> f64 {
        self.counts.iter().sum::<usize>().max(1) as f64
    }

    /// Of all hits.
    pub fn share(&self, style: Style) -> f64 {
        self.counts[style as usize] as f64 / self.total()
    }

    pub fn warnings(&self) -> Vec<String> {
        let ordinary = self.measures.len() as f64;
        let unused = Style::ALL[..3]
            .iter()
            .filter(|&&tier| (self.counts[tier as usize] as f64) < ALL_BUT_UNUSED * ordinary);
        let mut warnings: Vec<_> = unused
            .map(|&tier| {
                tr!(
                    "The {} tier is all but unused: {:.1}% of hits.",
                    tier.name(),
                    self.share(tier) * 100.0
                )
            })
            .collect();
        if self.hides_all {
            warnings.push(
                t("Only own hits are shown, and no hit has the local player as its source.").into(),
            );
        }
        if self.lossy > 0 {
            let percent = (self.lossy as f64 / self.total() * 100.0).max(0.1);
            warnings.push(tr!(
                "{percent:.1}% of hits lose digits: the game's f32 is exact only to 16,777,216."
            ));
        }
        warnings
    }
}
