//! Every party that some body types can make, in a fixed order that can be entered anywhere.

use std::ops::Range;

use crate::scene::MAX_MEMBERS;

/// The body type of each member, as places among the types sorted by id. It is always ascending,
/// which is the order that the line-up ranks them in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Party {
    size: u8,
    types: [u8; MAX_MEMBERS],
}

/// The ways to pick `size` members from `types`, with repeats and in no order.
fn choices(types: usize, size: usize) -> u64 {
    (0..size as u64).fold(1, |ways, picked| ways * (types as u64 + picked) / (picked + 1))
}

impl Party {
    pub fn count(types: usize) -> u64 {
        (1..=MAX_MEMBERS).map(|size| choices(types, size)).sum()
    }

    /// The parties with these numbers. Smaller parties come first.
    pub fn numbered(types: usize, numbers: Range<u64>) -> impl Iterator<Item = Self> {
        let parties =
            std::iter::successors(Self::nth(types, numbers.start), move |party| party.next(types));
        parties.take((numbers.end - numbers.start) as usize)
    }

    pub fn types(&self) -> &[u8] {
        &self.types[..self.size.into()]
    }

    fn nth(types: usize, mut number: u64) -> Option<Self> {
        let mut passes = |count: u64| number.checked_sub(count).map(|rest| number = rest).is_some();
        let size = (1..=MAX_MEMBERS).find(|&size| !passes(choices(types, size)))?;
        let mut party = Self { size: size as u8, types: [0; MAX_MEMBERS] };
        let mut lowest = 0;
        for place in 0..size {
            lowest =
                (lowest..types).find(|&this| !passes(choices(types - this, size - place - 1)))?;
            party.types[place] = lowest as u8;
        }
        Some(party)
    }

    fn next(mut self, types: usize) -> Option<Self> {
        let size = usize::from(self.size);
        match self.types().iter().rposition(|&this| usize::from(this) + 1 < types) {
            Some(place) => {
                let raised = self.types[place] + 1;
                self.types[place..size].fill(raised);
                Some(self)
            }
            None => (size < MAX_MEMBERS)
                .then_some(Self { size: self.size + 1, types: [0; MAX_MEMBERS] }),
        }
    }
}
