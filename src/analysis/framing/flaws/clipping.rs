//! Which members reach into a teammate or into the level.

use glam::DVec3;

use super::clash_memory::{ClashMemory, FirstClash, Placing};
use super::{Culprit, MemberFlaw};
use crate::base::rotation::Rotation;
use crate::scene::{CheckSettings, Flaw};
use crate::world::{Body, FramedParty, Ground, Neighbour, PlacedBody, later_moments};

/// What is looked at.
#[derive(Clone, Copy)]
pub enum When<'a> {
    /// The whole pose, with what is already known of it.
    Throughout(&'a ClashMemory),
    /// It holds the seconds into the photo.
    At(f64),
}

#[derive(Clone, Copy)]
pub struct ClippingJudge<'a> {
    pub ground: &'a Ground,
    pub limits: &'a CheckSettings,
    pub when: When<'a>,
}

impl ClippingJudge<'_> {
    /// The work is done as they are asked for. Those with the level come first.
    pub fn flaws(self, framed: &FramedParty) -> impl Iterator<Item = MemberFlaw> {
        let bodies = &framed.bodies;
        let flaw = |slot, culprit, (secs, point): (f64, DVec3)| {
            let placed: &PlacedBody = &bodies[slot];
            let point = placed.footing.feet + placed.facing().world_from_local(point);
            MemberFlaw {
                slot,
                flaw: Flaw::Clipping,
                secs,
                culprit: Some(culprit),
                point: Some(point),
            }
        };
        let with_level = (0..bodies.len()).filter_map(move |slot| {
            Some(flaw(slot, Culprit::Level, self.with_level(&bodies[slot])?))
        });
        let pairs = (0..bodies.len())
            .flat_map(|slot| (slot + 1..bodies.len()).map(move |other| (slot, other)));
        let of_pair = move |(slot, other): (usize, usize)| {
            let own = flaw(
                slot,
                Culprit::Teammate(other),
                self.with_teammate(&bodies[slot], &bodies[other])?,
            );
            Some([own, MemberFlaw { slot: other, culprit: Some(Culprit::Teammate(slot)), ..own }])
        };
        with_level.chain(pairs.filter_map(of_pair).flatten())
    }

    fn with_level(self, placed: &PlacedBody) -> FirstClash {
        let (body, &CheckSettings { clip_depth, clip_above, .. }) = (placed.body(), self.limits);
        let find = |feet, facing| {
            let level =
                body.level_within_reach(self.ground, (feet, &facing), clip_above, clip_depth);
            (!level.is_empty()).then(|| {
                self.first([body], |secs| body.clash_with_level(&level, secs, clip_depth))
            })?
        };
        if body.model.is_none() {
            return find(placed.footing.feet, *placed.facing());
        }
        let placing = Placing::near(placed.footing.feet, placed.yaw);
        self.recall(body, None, placing, || {
            find(placing.place(), Rotation::new(0.0, placing.turn()).axes())
        })
    }

    fn with_teammate(self, placed: &PlacedBody, other: &PlacedBody) -> FirstClash {
        let apart = other.footing.feet - placed.footing.feet;
        if apart.truncate().length_squared()
            >= (placed.body().reach() + other.body().reach()).powi(2)
        {
            return None;
        }
        let offset = placed.facing().local_from_world(apart);
        self.with_neighbour(
            placed.body(),
            Neighbour { body: other.body(), offset, turn: other.yaw - placed.yaw },
        )
    }

    pub fn with_neighbour(self, body: &Body, other: Neighbour) -> FirstClash {
        let find = |other: Neighbour| {
            let theirs = other.body.swept_bounds().transformed(&other.own_from_theirs());
            let clash_at = |secs| body.clash_with(&other, secs, self.limits.clip_depth);
            theirs
                .overlaps(&body.swept_bounds())
                .then(|| self.first([body, other.body], clash_at))?
        };
        if body.model.is_none() && other.body.model.is_none() {
            return find(other);
        }
        let placing = Placing::near(other.offset, other.turn);
        let rounded = Neighbour { offset: placing.place(), turn: placing.turn(), ..other };
        self.recall(body, Some(other.body), placing, || find(rounded))
    }

    fn recall(
        self,
        body: &Body,
        other: Option<&Body>,
        placing: Placing,
        find: impl FnOnce() -> FirstClash,
    ) -> FirstClash {
        match self.when {
            When::Throughout(memory) => memory.recall(body, other, placing, find),
            When::At(_) => find(),
        }
    }

    fn first<const N: usize>(
        self,
        bodies: [&Body; N],
        clash_at: impl Fn(f64) -> Option<DVec3>,
    ) -> FirstClash {
        let (start, later) = match self.when {
            When::Throughout(_) => (0.0, later_moments(bodies, 0.0)),
            When::At(secs) => (secs, Vec::new()),
        };
        [start].into_iter().chain(later).find_map(|secs| Some((secs, clash_at(secs)?)))
    }
}
