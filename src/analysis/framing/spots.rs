//! Where on a level's floor the photo works, and which way to face there.
//!
//! A grid is laid over the floor, and a few telling parties are judged on each cell with each
//! facing. The best cells are then tried with some hundreds more. That is still a sample, so
//! the sweep has the last word on a spot that is taken.

use std::cmp::Ordering;
use std::sync::Arc;

use glam::{DVec2, DVec3};
use rayon::prelude::*;

use super::{LineUps, Party, PartyJudge, SweepInputs};
use crate::base::problem::Result;
use crate::base::progress::Progress;
use crate::base::rotation::normalize_degrees;
use crate::world::{Footing, Site};

const CELLS_ALONG_A_SIDE: u32 = 32;
const SMALLEST_CELL_CM: f64 = 50.0;
/// In a larger level, the map covers a square of this side around the party.
const LONGEST_SIDE_CM: f64 = 8000.0;
const FACINGS: u32 = 8;
const MIXED_PARTIES: usize = 4;
/// A cell takes about as long as judging this many parties.
const WORK_OF_A_CELL: u64 = 40;
const WORK_OF_CELLS: u64 = (CELLS_ALONG_A_SIDE as u64).pow(2) * WORK_OF_A_CELL;
/// This many of the best spots are swept, each with a sample of this many parties.
const SPOTS_SWEPT: usize = 16;
const PARTIES_SWEPT: usize = 500;

/// What is behind the party is looked at in this many places across the picture.
const BACKDROP_COLUMNS: usize = 7;

/// How a spot does, from the best.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SpotGrade {
    Works,
    /// The level is in nobody's way, but the camera's settings leave flaws.
    ClearButFlawed,
    /// The level hides some parties, or has no even floor for them.
    Blocked,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Spot {
    /// On the floor, in whole cm.
    pub base: DVec3,
    /// The best facing there.
    pub yaw: f64,
    pub tried: u64,
    /// How many of the tried parties the level is in the way of, and how many others are flawed.
    pub blocked: u64,
    pub flawed: u64,
    /// How much of the picture behind the party has no level in it, from 0 to [`BACKDROP_COLUMNS`].
    pub emptiness: usize,
}

impl Spot {
    pub fn grade(&self) -> SpotGrade {
        match self.cost() {
            (0, 0) => SpotGrade::Works,
            (0, _) => SpotGrade::ClearButFlawed,
            _ => SpotGrade::Blocked,
        }
    }

    fn cost(&self) -> (u64, u64) {
        (self.blocked, self.flawed)
    }

    /// Best first. Of two that do equally well, the one that was tried with more parties is surer.
    fn order(&self, other: &Self) -> Ordering {
        // Multiplying across compares the shares without rounding.
        let scaled = |spot: &Self, by: u64| (spot.blocked * by, spot.flawed * by);
        scaled(self, other.tried).cmp(&scaled(other, self.tried)).then(other.tried.cmp(&self.tried))
    }

    fn swept(self, inputs: &SweepInputs, progress: &Progress) -> Result<Self> {
        let sweep = inputs.at_spot(self.base, self.yaw).flaw_sweep(0, progress)?;
        let flawed = sweep.flawed().saturating_sub(sweep.blocked);
        Ok(Self { tried: sweep.total.judged, blocked: sweep.blocked, flawed, ..self })
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct SpotMap {
    /// One for each cell that has a floor. The best come first. Of equal ones, those come first that
    /// have the level behind the party, and then the nearest.
    pub spots: Vec<Spot>,
    /// The side of a cell. Cells lie along the world's axes.
    pub cell_cm: f64,
}

impl SpotMap {
    /// The most that making one advances a progress.
    pub fn work(inputs: &SweepInputs) -> u64 {
        WORK_OF_CELLS
            + SPOTS_SWEPT as u64 * inputs.sampling_at_most(PARTIES_SWEPT).flaw_sweep_work()
    }

    pub fn new(inputs: &SweepInputs, progress: &Progress) -> Result<Self> {
        progress.begin(Self::work(inputs));
        Self::as_part_of(inputs, progress)
    }

    /// The same, for a progress that the caller has begun.
    pub fn as_part_of(inputs: &SweepInputs, progress: &Progress) -> Result<Self> {
        let site = &inputs.site;
        let (cells, cell_cm) = grid_over_level(site);
        let parties = telling_parties(inputs);
        let turned = |facing: u32| {
            let yaw = normalize_degrees(360.0 * f64::from(facing) / f64::from(FACINGS));
            inputs.at_spot(site.origin, yaw)
        };
        let by_facing: Vec<_> = (0..FACINGS).map(turned).collect();
        let memory = Arc::default();
        let line_ups: Vec<_> = by_facing.iter().map(|it| it.line_ups_with(&memory)).collect();

        let work_of_a_cell = WORK_OF_CELLS / cells.len() as u64;
        let try_cell = |cell: DVec2| {
            progress.advance(work_of_a_cell)?;
            let floor = site.ground.floor_near(cell.extend(site.origin.z));
            Ok(floor.and_then(|floor| best_facing(floor.round() + 0.0, &line_ups, &parties)))
        };
        let tried: Vec<_> = cells.into_par_iter().map(try_cell).collect::<Result<_>>()?;
        let mut spots: Vec<Spot> = tried.into_iter().flatten().collect();
        spots.sort_by_key(|spot| {
            (spot.cost(), spot.emptiness, spot.base.distance(site.origin) as u64)
        });
        let sampled = inputs.sampling_at_most(PARTIES_SWEPT);
        for spot in spots.iter_mut().take(SPOTS_SWEPT).filter(|spot| spot.blocked == 0) {
            *spot = spot.swept(&sampled, progress)?;
        }
        spots.sort_by(Spot::order);
        Ok(Self { spots, cell_cm })
    }
}

/// The centres of the cells, and a cell's side.
fn grid_over_level(site: &Site) -> (Vec<DVec2>, f64) {
    let party = site.origin.truncate();
    let [min, max] = match site.ground.bounds() {
        Some(bounds) => [bounds.min.truncate(), bounds.max.truncate()],
        None => [party - LONGEST_SIDE_CM, party + LONGEST_SIDE_CM],
    };
    let size = (max - min).min(DVec2::splat(LONGEST_SIDE_CM));
    let centre = party.max(min + size / 2.0).min(max - size / 2.0);
    let cell_cm = (size.max_element() / f64::from(CELLS_ALONG_A_SIDE)).ceil().max(SMALLEST_CELL_CM);
    let counts = (size / cell_cm).floor().max(DVec2::ONE);
    let first = centre - (counts - 1.0) * cell_cm / 2.0;
    let mut cells = Vec::new();
    for row in 0..counts.y as u32 {
        for column in 0..counts.x as u32 {
            cells.push(first + DVec2::new(column.into(), row.into()) * cell_cm);
        }
    }
    (cells, cell_cm)
}

/// The extremes of the smallest, a middling and the largest size, and a few mixed parties. The
/// largest come first, as they are the soonest to rule a facing out.
fn telling_parties(inputs: &SweepInputs) -> Vec<Party> {
    let sizes = inputs.rules.limits.party_sizes();
    let (smallest, largest) = (*sizes.start(), *sizes.end());
    let mut parties = inputs.extreme_parties([smallest, smallest.midpoint(largest), largest]);
    let sampled = inputs.sampling_at_most(sizes.count()).sample().weighted_parties();
    parties.extend(sampled.into_iter().rev().take(MIXED_PARTIES).map(|(party, _)| party));
    parties.sort_unstable_by(|a, b| b.cmp(a));
    parties.dedup();
    parties
}

/// Of two facings that do equally well, it takes the one with more of the level behind the party, and
/// then the one with more room ahead.
fn best_facing<'a>(base: DVec3, by_facing: &[LineUps<'a>], parties: &[Party]) -> Option<Spot> {
    const EYE_HEIGHT_CM: f64 = 120.0;
    let moved = |line_ups: &LineUps<'a>| {
        let mut line_ups = line_ups.clone();
        line_ups.site.origin = base;
        (emptiness(&line_ups, parties[0]), line_ups)
    };
    let mut facings: Vec<_> = by_facing.iter().map(moved).collect();
    facings.sort_by_cached_key(|(emptiness, LineUps { site, .. })| {
        let room = site.ground.cast(base + DVec3::Z * EYE_HEIGHT_CM, site.axes.forward, f64::MAX);
        (*emptiness, std::cmp::Reverse(room.map_or(u64::MAX, |room| room as u64)))
    });
    let mut best: Option<Spot> = None;
    for (emptiness, line_ups) in facings {
        best = try_facing(&line_ups, parties, best).map(|spot| Spot { emptiness, ..spot }).or(best);
    }
    best
}

/// In how many places across the picture the camera sees nothing at the height of a party's heads.
fn emptiness(line_ups: &LineUps, party: Party) -> usize {
    let rig = &line_ups.rigs[0];
    let (eye, top) = line_ups.of(party, |ways| {
        let framed = ways[0].framed;
        (
            rig.fit(framed, &rig.screens[0]).pose.location,
            framed.bounds.centre().with_z(framed.bounds.max.z),
        )
    });
    let heads = rig.axes.view_from_world(top - eye);
    let is_empty = |column: &usize| {
        let across = (2 * column + 1) as f64 / BACKDROP_COLUMNS as f64 - 1.0;
        let way = DVec3::new(across * rig.screens[0].tangents.x, heads.y / heads.z, 1.0);
        line_ups.site.ground.cast_sight(eye, rig.axes.world_from_view(way), f64::MAX).is_none()
    };
    (0..BACKDROP_COLUMNS).filter(is_empty).count()
}

/// It gives up as soon as it cannot beat `to_beat`.
fn try_facing(line_ups: &LineUps, parties: &[Party], to_beat: Option<Spot>) -> Option<Spot> {
    /// Without floor this far ahead, the party would be on top of a wall or at a cliff's edge.
    const APRON_CM: f64 = 150.0;

    let site = &line_ups.site;
    let has_apron = is_on_even_floor(site, site.stand(site.origin + site.axes.forward * APRON_CM));
    let judge = PartyJudge::new(line_ups);
    let tried = parties.len() as u64;
    let mut spot =
        Spot { base: site.origin, yaw: site.yaw, tried, blocked: 0, flawed: 0, emptiness: 0 };
    let can_win = |spot: &Spot| to_beat.is_none_or(|other| spot.cost() < other.cost());
    for &party in parties {
        if !can_win(&spot) {
            return None;
        }
        let can_stand = has_apron
            && line_ups.of(party, |of_party| {
                let mut bodies = of_party.iter().flat_map(|line_up| &line_up.framed.bodies);
                bodies.all(|placed| is_on_even_floor(site, placed.footing))
            });
        match can_stand.then(|| judge.judge(party)) {
            Some(judged) if !judged.overall.is_level_at_fault => {
                spot.flawed += u64::from(judged.is_flawed())
            }
            _ => spot.blocked += 1,
        }
    }
    can_win(&spot).then_some(spot)
}

/// Steps and slopes are even enough. A low crate is no flaw, but no place to stand either.
fn is_on_even_floor(site: &Site, footing: Footing) -> bool {
    const STEP_CM: f64 = 30.0;
    const SLOPE: f64 = 0.1;
    let from_base = footing.off_riser() - site.origin;
    footing.grounded
        && (from_base.z - site.lift).abs() <= STEP_CM + SLOPE * from_base.truncate().length()
}
