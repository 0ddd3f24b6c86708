//! The random cases that the self-test tries.

use crate::base::rounding::to_decimals;
use curtaincall_runtime::random;

/// The random choices of one case. They are the same in every export.
pub struct CaseDice {
    case: usize,
    rolls: u8,
}

impl CaseDice {
    pub fn for_case(case: usize) -> Self {
        Self { case, rolls: 0 }
    }

    /// It has two decimals, which keeps the answers short.
    pub fn between(&mut self, low: f64, high: f64) -> f64 {
        to_decimals(low + (high - low) * self.roll(), 2)
    }

    pub fn below(&mut self, count: usize) -> usize {
        (self.roll() * count as f64) as usize
    }

    pub fn chance(&mut self, share: f64) -> bool {
        self.roll() < share
    }

    fn roll(&mut self) -> f64 {
        const SEED: i64 = 7;
        self.rolls = self.rolls.wrapping_add(1);
        random(SEED, self.case, self.rolls)
    }
}
