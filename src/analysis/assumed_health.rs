//! The hits whose tier rests on a health that their log does not give.

use crate::formats::hit_log::HitKind;
use crate::popup::Combat;
use crate::scene::{MAX_THRESHOLD, Scene, TierBasis};

/// It is worked out after every edit, so a longer log is sampled.
const MOST_SAMPLES: usize = 50_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HealthSource {
    /// That of the member or the enemy type whom the log names.
    Scene,
    /// `hits.target_health`, for a target that the scene does not know.
    Given,
    /// A stand-in's or the default, which nobody chose for this target.
    MadeUp,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct AssumedHealth {
    /// The least certain source that any hit has. The share and the health are of those hits.
    pub source: HealthSource,
    /// Of the ordinary hits.
    pub share: f64,
    /// The median.
    pub health: f64,
    /// Raw amounts that put about a third of the ordinary hits in each tier.
    pub raw_thresholds: [f64; 2],
}

impl AssumedHealth {
    /// There is none if the log gives every health that decides a tier.
    pub fn find(combat: &Combat, scene: &Scene) -> Option<Self> {
        let hits = &combat.hits;
        let log = hits.log().filter(|_| scene.popup.basis == TierBasis::MaxHealth)?;
        let (mut amounts, mut of_known, mut of_unknown) = (Vec::new(), Vec::new(), Vec::new());
        for number in hits.sample(MOST_SAMPLES) {
            let hit = hits.hit(number);
            if hit.kind != HitKind::Damage || hits.word(number).is_some() {
                continue;
            }
            amounts.push(hit.amount);
            if log.max_health(number).is_none() {
                let healths =
                    if hits.target(number).is_known { &mut of_known } else { &mut of_unknown };
                healths.push(combat.max_health(&hit));
            }
        }
        let (source, mut healths) = match scene.hits.target_health {
            _ if of_unknown.is_empty() => (HealthSource::Scene, of_known),
            Some(_) => (HealthSource::Given, of_unknown),
            None => (HealthSource::MadeUp, of_unknown),
        };
        (!healths.is_empty()).then(|| Self {
            source,
            share: healths.len() as f64 / amounts.len() as f64,
            health: quantile(&mut healths, 0.5),
            raw_thresholds: [1.0, 2.0]
                .map(|thirds| quantile(&mut amounts, thirds / 3.0).clamp(0.0, MAX_THRESHOLD)),
        })
    }

    pub fn is_made_up(&self) -> bool {
        self.source == HealthSource::MadeUp
    }
}

/// It is one of the values, of which there must be some.
fn quantile(values: &mut [f64], share_below: f64) -> f64 {
    let place = ((values.len() - 1) as f64 * share_below).round() as usize;
    *values.select_nth_unstable_by(place, f64::total_cmp).1
}
