//! Made-up hits. Each is a function of the seed and its number, so a seek replays nothing.

use super::{Hit, random};
use crate::base::time::Ticks;
use crate::formats::hit_log::HitKind;
use crate::scene::HitSettings;

/// What a random number decides about a hit. Renumbering these would change every saved stream.
#[derive(Clone, Copy)]
enum HitRoll {
    Time = 0,
    Target = 1,
    FirstAmount = 2,
    SecondAmount = 3,
    Kind = 4,
    Source = 5,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Stream {
    pub settings: HitSettings,
    /// Only enemies are hit. They come first among the entities.
    pub enemy_count: usize,
    pub party_size: usize,
}

impl Stream {
    pub fn count(&self) -> usize {
        if self.enemy_count == 0 { 0 } else { self.settings.stream_length() }
    }

    /// Each hit falls somewhere in an interval of its own, so hits look irregular but stay in order.
    #[inline]
    pub fn time(&self, number: usize) -> Ticks {
        Ticks::from_secs((number as f64 + self.roll(number, HitRoll::Time)) / self.settings.rate)
    }

    pub fn entity(&self, number: usize) -> u32 {
        (self.roll(number, HitRoll::Target) * self.enemy_count as f64) as u32
    }

    /// Each member deals an equal share of the hits. The local player is number 0.
    pub fn source(&self, number: usize) -> u32 {
        (self.roll(number, HitRoll::Source) * self.party_size as f64) as u32
    }

    #[inline]
    pub fn hit(&self, number: usize) -> Hit {
        let settings = &self.settings;
        // The sum of two rolls makes middling hits common and extreme ones rare.
        let sum =
            self.roll(number, HitRoll::FirstAmount) + self.roll(number, HitRoll::SecondAmount);
        let decades = (sum - 1.0) * settings.spread;
        let kind = match self.roll(number, HitRoll::Kind) {
            roll if roll < settings.critical_chance => HitKind::Critical,
            roll if 1.0 - roll <= settings.heal_chance => HitKind::Heal,
            _ => HitKind::Damage,
        };
        let factor = if kind == HitKind::Critical { settings.critical_factor } else { 1.0 };
        Hit {
            amount: settings.amount * factor * (decades * std::f64::consts::LN_10).exp(),
            kind,
            is_own: self.source(number) == 0,
            entity: self.entity(number),
            max_health: None,
            location: [None; 3],
        }
    }

    fn roll(&self, number: usize, roll: HitRoll) -> f64 {
        random(self.settings.seed, number, roll as u8)
    }
}
