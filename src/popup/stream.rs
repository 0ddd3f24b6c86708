//! Made-up hits. Each is a function of the seed and its number, so any can be had at once.

use super::Hit;
use crate::base::time::Ticks;
use crate::formats::hit_log::HitKind;
use crate::scene::HitSettings;

/// A number in 0..1 that depends only on its arguments, by SplitMix64's mixing steps.
pub fn random(seed: i64, number: usize, lane: u8) -> f64 {
    let mix = |mut x: u64| {
        x = (x ^ (x >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        x = (x ^ (x >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        x ^ (x >> 31)
    };
    let counter = ((number as u64) << 8 | u64::from(lane)) + 1;
    let bits = mix(mix(seed as u64).wrapping_add(counter.wrapping_mul(0x9e37_79b9_7f4a_7c15)));
    (bits >> 11) as f64 / (1u64 << 53) as f64
}

#[derive(Clone, Debug, PartialEq)]
pub struct Stream {
    pub settings: HitSettings,
    /// The enemies are the first this many entities.
    pub enemy_count: usize,
    pub party_size: usize,
}

impl Stream {
    pub fn count(&self) -> usize {
        if self.enemy_count == 0 { 0 } else { self.settings.stream_length() }
    }

    /// Each hit falls somewhere in its own beat: irregular to the eye, and always in order.
    pub fn time(&self, number: usize) -> Ticks {
        Ticks::from_secs((number as f64 + self.roll(number, 0)) / self.settings.rate)
    }

    pub fn entity(&self, number: usize) -> u32 {
        (self.roll(number, 1) * self.enemy_count as f64) as u32
    }

    pub fn hit(&self, number: usize) -> Hit {
        let settings = &self.settings;
        // Two rolls added make middling hits common and extreme ones rare.
        let decades = (self.roll(number, 2) + self.roll(number, 3) - 1.0) * settings.spread;
        let kind = match self.roll(number, 4) {
            roll if roll < settings.critical_chance => HitKind::Critical,
            roll if 1.0 - roll <= settings.heal_chance => HitKind::Heal,
            _ => HitKind::Damage,
        };
        let factor = if kind == HitKind::Critical { settings.critical_factor } else { 1.0 };
        Hit {
            amount: settings.amount * factor * (decades * std::f64::consts::LN_10).exp(),
            kind,
            is_own: self.roll(number, 5) * (self.party_size as f64) < 1.0,
            entity: self.entity(number),
            max_health: None,
            location: [None; 3],
        }
    }

    fn roll(&self, number: usize, lane: u8) -> f64 {
        random(self.settings.seed, number, lane)
    }
}
