//! Every party that some types of player can make, in a fixed order that can be entered anywhere.

use std::ops::{Range, RangeInclusive};

use crate::scene::MAX_MEMBERS;

/// Some types of player who play together, each as its place among a sweep's types.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Party {
    size: u8,
    /// Always ascending, which is the order that the game ranks them in.
    types: [u8; MAX_MEMBERS],
    /// Which member is the MVP, where the formation or the camera depends on that.
    mvp: u8,
    /// Whether members of one body type also share a role, where the type does not say.
    pub has_twins: bool,
}

/// The ways to pick `size` members from `types`, with repeats and in no order.
fn choices(types: usize, size: usize) -> u64 {
    (0..size as u64).fold(1, |ways, picked| ways * (types as u64 + picked) / (picked + 1))
}

impl Party {
    /// The party of these one to eight types, in any order.
    pub fn of(members: &[u8]) -> Self {
        let mut party = Self::first_of_size(members.len());
        party.types[..members.len()].copy_from_slice(members);
        party.types[..members.len()].sort_unstable();
        party
    }

    fn first_of_size(size: usize) -> Self {
        Self { size: size as u8, types: [0; MAX_MEMBERS], mvp: 0, has_twins: false }
    }

    /// Its members are spread evenly over the types, so it is at no extreme.
    pub fn mixed(size: usize, types: usize) -> Self {
        let place = |member: usize| ((2 * member + 1) * types / (2 * size)) as u8;
        Self::of(&(0..size).map(place).collect::<Vec<_>>())
    }

    /// The numbers of the parties that this many types make in these sizes.
    pub fn numbers(types: usize, sizes: RangeInclusive<usize>) -> Range<u64> {
        let smaller_than = |size| (1..size).map(|smaller| choices(types, smaller)).sum();
        smaller_than(*sizes.start())..smaller_than(sizes.end() + 1)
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

    pub fn size(&self) -> usize {
        self.size.into()
    }

    /// The types with the MVP's first, which is how a formation that features the MVP ranks them.
    pub fn ranked(&self) -> impl Iterator<Item = usize> + use<> {
        let mut ranked = self.types;
        if self.mvp > 0 {
            ranked[..=self.mvp.into()].rotate_right(1);
        }
        ranked.into_iter().take(self.size()).map(usize::from)
    }

    /// The MVP's place in [`Self::types`].
    pub fn mvp_place(&self) -> usize {
        self.mvp.into()
    }

    /// The same types, as twins.
    pub fn as_twins(self) -> Self {
        Self { has_twins: true, ..self }
    }

    /// This party once for each of its members, with that member as the MVP.
    pub fn with_anyone_as_mvp(self) -> impl Iterator<Item = Self> {
        (0..self.size).map(move |mvp| self.with_mvp(mvp))
    }

    pub fn mvp_type(&self) -> usize {
        self.types[usize::from(self.mvp)].into()
    }

    /// This party once for each of its types, with that type as the MVP.
    pub fn with_each_mvp(self) -> impl Iterator<Item = Self> {
        let is_first_of_type = move |&member: &u8| {
            member == 0 || self.types[usize::from(member)] != self.types[usize::from(member) - 1]
        };
        (0..self.size).filter(is_first_of_type).map(move |mvp| self.with_mvp(mvp))
    }

    /// The same types, whoever is the MVP and whatever their roles.
    pub fn without_mvp(self) -> Self {
        Self { mvp: 0, has_twins: false, ..self }
    }

    fn with_mvp(self, mvp: u8) -> Self {
        Self { mvp, ..self }
    }

    /// Its number among all the parties that this many types make.
    pub fn number(&self, types: usize) -> u64 {
        let mut number = Self::numbers(types, self.size()..=self.size()).start;
        let mut lowest = 0;
        for (member, &own) in self.types().iter().enumerate() {
            let members_after = self.size() - member - 1;
            number += (lowest..own.into())
                .map(|lower| choices(types - lower, members_after))
                .sum::<u64>();
            lowest = own.into();
        }
        number
    }

    /// Finds a party from its number by skipping whole groups of parties: first those of each
    /// smaller size, and then for each member those in which that member has a lower type.
    pub fn nth(types: usize, mut number: u64) -> Option<Self> {
        let mut is_in_group = |group_size: u64| {
            let is_in = number < group_size;
            if !is_in {
                number -= group_size;
            }
            is_in
        };
        let size = (1..=MAX_MEMBERS).find(|&size| is_in_group(choices(types, size)))?;
        let mut party = Self::first_of_size(size);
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
            None => (size < MAX_MEMBERS).then(|| Self::first_of_size(size + 1)),
        }
    }
}
