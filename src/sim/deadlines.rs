//! Timers in a table, so that they can be drawn and checked.

use crate::base::time::Ticks;

/// Soonest first, and among equals the one that was set first.
#[derive(Clone, Debug, PartialEq)]
pub struct Deadlines<K>(Vec<(Ticks, K)>);

impl<K> Default for Deadlines<K> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<K: Copy + PartialEq> Deadlines<K> {
    /// Replaces any earlier deadline for `key`.
    pub fn set(&mut self, key: K, at: Ticks) {
        self.cancel(key);
        self.0.insert(self.0.partition_point(|&(other, _)| other <= at), (at, key));
    }

    pub fn cancel(&mut self, key: K) {
        self.0.retain(|&(_, other)| other != key);
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }

    pub fn get(&self, key: K) -> Option<Ticks> {
        self.0.iter().find(|&&(_, other)| other == key).map(|&(at, _)| at)
    }

    pub fn pop_due(&mut self, now: Ticks) -> Option<K> {
        (self.0.first()?.0 <= now).then(|| self.0.remove(0).1)
    }

    pub fn pending(&self) -> &[(Ticks, K)] {
        &self.0
    }
}
