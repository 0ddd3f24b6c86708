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
    /// How many parties of one to eight this many body types make.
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

    /// Finds a party from its number by skipping whole groups of parties: first those of each
    /// smaller size, and then for each member those in which that member has a lower type.
    fn nth(types: usize, mut number: u64) -> Option<Self> {
        let mut is_in_group = |group_size: u64| {
            let is_in = number < group_size;
            if !is_in {
                number -= group_size;
            }
            is_in
        };
        let size = (1..=MAX_MEMBERS).find(|&size| is_in_group(choices(types, size)))?;
        let mut party = Self { size: size as u8, types: [0; MAX_MEMBERS] };
        let mut lowest = 0;
        for member in 0..size {
            let members_after = size - member - 1;
            lowest = (lowest..types)
                .find(|&tried| is_in_group(choices(types - tried, members_after)))?;
            party.types[member] = lowest as u8;
        }
        Some(party)
    }

    /// Counts on like an odometer whose digits never descend.
    fn next(mut self, types: usize) -> Option<Self> {
        let size = usize::from(self.size);
        match self.types().iter().rposition(|&place| usize::from(place) + 1 < types) {
            Some(member) => {
                let raised = self.types[member] + 1;
                self.types[member..size].fill(raised);
                Some(self)
            }
            None if size < MAX_MEMBERS => {
                Some(Self { size: self.size + 1, types: [0; MAX_MEMBERS] })
            }
            None => None,
        }
    }
}
