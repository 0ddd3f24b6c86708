//! Who has liked whom in the results.

use super::Refusal;
use crate::base::language::text;
use crate::scene::MAX_MEMBERS;

/// Members are named by their place in the party.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Likes {
    /// For each member, a bit for everyone who likes them.
    likers: [u8; MAX_MEMBERS],
}

impl Likes {
    pub fn has(&self, from: usize, to: usize) -> bool {
        self.likers[to] & (1 << from) != 0
    }

    pub fn count(&self, to: usize) -> u32 {
        self.likers[to].count_ones()
    }

    /// Says why [`Self::add`] would refuse this like, if it would.
    pub fn check(&self, from: usize, to: usize) -> Result<(), Refusal> {
        if from == to {
            return Err(text!("nobody likes themselves"));
        }
        if self.has(from, to) {
            return Err(text!("a second like changes nothing"));
        }
        Ok(())
    }

    pub fn add(&mut self, from: usize, to: usize) -> Result<(), Refusal> {
        self.check(from, to)?;
        self.likers[to] |= 1 << from;
        Ok(())
    }
}
