//! Every party on every screen, in memory that does not grow with their number.

use glam::DVec2;

use super::{Party, SweepInputs, is_cropped};
use crate::base::problem::Result;
use crate::base::progress::Progress;
use crate::scene::{MAX_MEMBERS, Screen};
use crate::world::{FramedParty, PhotoRig, picture_size, screen_tangents};

impl SweepInputs {
    /// Keeps the `keep` worst parties.
    pub fn sweep(&self, keep: usize, progress: &Progress) -> Result<CropSweep> {
        progress.begin(self.party_count());
        let judge = CropJudge::new(self.rig());
        let visit =
            |sweep: &mut CropSweep, party, framed: &FramedParty| judge.record(sweep, party, framed);
        let mut sweep = self.fold(progress, || judge.blank(keep), visit, CropSweep::merge)?;
        sweep.keep_only_the_worst();
        Ok(sweep)
    }
}

/// One party, and the tangents that a picture needs to show all of it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SweptParty {
    pub party: Party,
    /// Its reach on the screen where it is worst, and that screen's index.
    pub reach: f64,
    pub screen: usize,
    extent: DVec2,
}

impl SweptParty {
    /// Worst first, and then in the parties' order, so that threads cannot change a result.
    fn order(&self, other: &Self) -> std::cmp::Ordering {
        other.reach.total_cmp(&self.reach).then(self.party.cmp(&other.party))
    }
}

/// How a set of parties came out on one screen.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct CropCount {
    pub parties: u64,
    pub cropped: u64,
    pub worst: Option<SweptParty>,
}

impl CropCount {
    pub fn merge(self, other: Self) -> Self {
        let worst = self.worst.into_iter().chain(other.worst).min_by(SweptParty::order);
        Self { parties: self.parties + other.parties, cropped: self.cropped + other.cropped, worst }
    }

    pub fn worst_reach(&self) -> f64 {
        self.worst.map_or(0.0, |swept| swept.reach)
    }
}

/// Characters' heights in pixels, over every member of every party on every screen.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Heights {
    pub smallest: f64,
    /// In whole thousandths, because a sum of floats would depend on the threads.
    total: u128,
    count: u64,
}

impl Heights {
    pub const NONE: Self = Self { smallest: f64::INFINITY, total: 0, count: 0 };

    pub fn mean(&self) -> f64 {
        self.total as f64 / 1e3 / self.count.max(1) as f64
    }

    pub fn merge(self, other: Self) -> Self {
        Self {
            smallest: self.smallest.min(other.smallest),
            total: self.total + other.total,
            count: self.count + other.count,
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct CropSweep {
    pub screens: Vec<Screen>,
    /// What each screen shows.
    tangents: Vec<DVec2>,
    /// For each screen, by party size from 1.
    pub tallies: Vec<[CropCount; MAX_MEMBERS]>,
    /// Parties that are cropped on any screen.
    pub cropped: u64,
    /// Parties in which a ground ray missed.
    pub ungrounded: u64,
    pub heights: Heights,
    /// Worst first.
    pub worst: Vec<SweptParty>,
    /// How many of the worst parties are kept.
    keep: usize,
    /// A party that reaches less than this cannot be among the worst.
    least_kept_reach: f64,
}

impl CropSweep {
    /// The count over all party sizes on one screen.
    pub fn total(&self, screen: usize) -> CropCount {
        self.tallies[screen].into_iter().fold(CropCount::default(), CropCount::merge)
    }

    pub fn reach_on(&self, swept: &SweptParty, screen: usize) -> f64 {
        (swept.extent / self.tangents[screen]).max_element()
    }

    pub(super) fn merge(mut self, other: Self) -> Self {
        for (tally, other) in
            self.tallies.iter_mut().flatten().zip(other.tallies.into_iter().flatten())
        {
            *tally = tally.merge(other);
        }
        self.cropped += other.cropped;
        self.ungrounded += other.ungrounded;
        self.heights = self.heights.merge(other.heights);
        self.worst.extend(other.worst);
        self.keep_only_the_worst();
        self
    }

    fn keep_only_the_worst(&mut self) {
        self.worst.sort_unstable_by(SweptParty::order);
        if let Some(first_out) = self.worst.get(self.keep) {
            self.least_kept_reach = first_out.reach;
            self.worst.truncate(self.keep);
        }
    }
}

/// Frames parties with one rig and records how they come out.
pub(super) struct CropJudge {
    rig: PhotoRig,
    tangents: Vec<DVec2>,
    /// Pixels per unit of tangent, on the screen that has the fewest and over all screens.
    least_px_per_tangent: f64,
    mean_px_per_tangent: f64,
}

impl CropJudge {
    pub fn new(rig: PhotoRig) -> Self {
        let screens = &rig.camera.screens;
        let tangents: Vec<_> =
            screens.iter().map(|screen| screen_tangents(&rig.camera, screen.aspect())).collect();
        let px_per_tangent = |(screen, tangents): (&Screen, &DVec2)| {
            picture_size(*tangents, screen.pixels()).y / (2.0 * tangents.y)
        };
        let scales = screens.iter().zip(&tangents).map(px_per_tangent);
        let least_px_per_tangent = scales.clone().fold(f64::INFINITY, f64::min);
        let mean_px_per_tangent = scales.sum::<f64>() / screens.len() as f64;
        Self { rig, tangents, least_px_per_tangent, mean_px_per_tangent }
    }

    /// A sweep of no parties yet.
    pub fn blank(&self, keep: usize) -> CropSweep {
        CropSweep {
            screens: self.rig.camera.screens.clone(),
            tangents: self.tangents.clone(),
            tallies: vec![Default::default(); self.tangents.len()],
            cropped: 0,
            ungrounded: 0,
            heights: Heights::NONE,
            worst: Vec::new(),
            keep,
            least_kept_reach: 0.0,
        }
    }

    pub fn record(&self, sweep: &mut CropSweep, party: Party, framed: &FramedParty) {
        let mut extent = DVec2::ZERO;
        for span in framed.spans(self.rig.fit(framed).pose.location) {
            extent = extent.max(span.map_or(DVec2::INFINITY, |span| span.extent()));
            if let Some(span) = span {
                let smallest = span.height() * self.least_px_per_tangent;
                let mean = span.height() * self.mean_px_per_tangent;
                let total = ((mean * 1e3) as u64).into();
                sweep.heights = sweep.heights.merge(Heights { smallest, total, count: 1 });
            }
        }
        let mut worst = SweptParty { party, reach: 0.0, screen: 0, extent };
        for (screen, (tangents, tallies)) in
            self.tangents.iter().zip(&mut sweep.tallies).enumerate()
        {
            let swept =
                SweptParty { party, reach: (extent / tangents).max_element(), screen, extent };
            let tally = &mut tallies[party.types().len() - 1];
            tally.parties += 1;
            tally.cropped += u64::from(is_cropped(swept.reach));
            if swept.reach > tally.worst_reach() {
                tally.worst = Some(swept);
            }
            if swept.reach > worst.reach {
                worst = swept;
            }
        }
        sweep.cropped += u64::from(is_cropped(worst.reach));
        sweep.ungrounded += u64::from(framed.bodies.iter().any(|placed| !placed.footing.grounded));
        if worst.reach >= sweep.least_kept_reach {
            sweep.worst.push(worst);
            // Sorting only once the list has doubled keeps the cost for each party constant.
            if sweep.worst.len() > 2 * sweep.keep {
                sweep.keep_only_the_worst();
            }
        }
    }
}
