//! The quick sweep, which finds only who is cropped. It visits every party on every screen, in
//! memory that does not grow with their number.

use std::ops::Range;

use glam::DVec2;

use super::{LineUp, Party, SweepInputs, is_cropped};
use crate::base::problem::Result;
use crate::base::progress::Progress;
use crate::scene::{MAX_MEMBERS, Screen};
use crate::world::{FramedParty, PhotoRig, picture_size};

impl SweepInputs {
    /// Keeps the `keep` worst parties.
    pub fn sweep(&self, keep: usize, progress: &Progress) -> Result<CropSweep> {
        progress.begin(self.party_count());
        let judge = CropJudge::new(self.rig());
        let visit = |sweep: &mut CropSweep, line_ups: &[LineUp]| judge.record(sweep, line_ups);
        let mut sweep = self.fold(progress, || judge.blank(keep), visit, CropSweep::merge)?;
        sweep.keep_only_the_worst();
        Ok(sweep)
    }

    /// A party's reach on each screen.
    pub fn reaches(&self, party: Party) -> Vec<f64> {
        let line_ups = self.line_ups();
        let judge = CropJudge::new(self.rig());
        let mut sweep = judge.blank(0);
        line_ups.of(party, |of_party| judge.record(&mut sweep, of_party));
        (0..sweep.screens.len()).map(|screen| sweep.total(screen).worst_reach()).collect()
    }
}

/// One party, as the sweep found it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SweptParty {
    pub party: Party,
    /// Its reach on the screen where it is worst, and that screen's index.
    pub reach: f64,
    pub screen: usize,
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
    cameras: Vec<SharedCamera>,
}

/// The screens that see one camera.
struct SharedCamera {
    screens: Range<usize>,
    /// Pixels per unit of tangent, on the screen that has the fewest and over all of them.
    least_px_per_tangent: f64,
    mean_px_per_tangent: f64,
}

impl CropJudge {
    pub fn new(rig: PhotoRig) -> Self {
        let px_per_tangent = |screen: usize| {
            let tangents = rig.screens[screen].tangents;
            picture_size(tangents, rig.camera.screens[screen].pixels()).y / (2.0 * tangents.y)
        };
        let shared_camera = |screens: Range<usize>| {
            let scales = screens.clone().map(px_per_tangent);
            SharedCamera {
                least_px_per_tangent: scales.clone().fold(f64::INFINITY, f64::min),
                mean_px_per_tangent: scales.sum::<f64>() / screens.len() as f64,
                screens,
            }
        };
        Self { cameras: rig.screens_by_camera().map(shared_camera).collect(), rig }
    }

    /// A sweep of no parties yet.
    pub fn blank(&self, keep: usize) -> CropSweep {
        CropSweep {
            screens: self.rig.camera.screens.clone(),
            tallies: vec![Default::default(); self.rig.screens.len()],
            cropped: 0,
            ungrounded: 0,
            heights: Heights::NONE,
            worst: Vec::new(),
            keep,
            least_kept_reach: 0.0,
        }
    }

    /// Records one party, by the worst of its line-ups on each screen.
    pub fn record(&self, sweep: &mut CropSweep, line_ups: &[LineUp]) {
        let unseen = SweptParty { party: line_ups[0].party, reach: 0.0, screen: 0 };
        let mut worst = unseen;
        for camera in &self.cameras {
            let mut extents = [DVec2::ZERO; MAX_MEMBERS];
            for (extent, line_up) in extents.iter_mut().zip(line_ups) {
                *extent = self.extent(line_up.framed, camera, &mut sweep.heights);
            }
            for screen in camera.screens.clone() {
                let mut swept = unseen;
                for (line_up, extent) in line_ups.iter().zip(&extents) {
                    let reach = (extent / self.rig.screens[screen].tangents).max_element();
                    if reach > swept.reach {
                        swept = SweptParty { party: line_up.party, reach, screen };
                    }
                }
                let tally = &mut sweep.tallies[screen][swept.party.size() - 1];
                tally.parties += 1;
                tally.cropped += u64::from(is_cropped(swept.reach));
                if swept.reach > tally.worst_reach() {
                    tally.worst = Some(swept);
                }
                if swept.reach > worst.reach {
                    worst = swept;
                }
            }
        }
        let mut bodies = line_ups.iter().flat_map(|line_up| &line_up.framed.bodies);
        sweep.ungrounded += u64::from(bodies.any(|placed| !placed.footing.grounded));
        sweep.cropped += u64::from(is_cropped(worst.reach));
        if worst.reach >= sweep.least_kept_reach {
            sweep.worst.push(worst);
            // Sorting only once the list has doubled keeps the cost for each party constant.
            if sweep.worst.len() > 2 * sweep.keep {
                sweep.keep_only_the_worst();
            }
        }
    }

    /// The tangents that a picture needs to show the whole party. It adds everyone to `heights`.
    fn extent(&self, framed: &FramedParty, camera: &SharedCamera, heights: &mut Heights) -> DVec2 {
        let shot = self.rig.fit(framed, &self.rig.screens[camera.screens.start]);
        let mut extent = DVec2::ZERO;
        let (mut least, mut sum, mut count) = (f64::INFINITY, 0.0, 0);
        for span in framed.swept_spans(shot.pose.location) {
            extent = extent.max(span.map_or(DVec2::INFINITY, |span| span.extent()));
            if let Some(height) = span.map(|span| span.height()) {
                least = least.min(height);
                sum += height;
                count += 1;
            }
        }
        let smallest = least * camera.least_px_per_tangent;
        let total = ((sum * camera.mean_px_per_tangent * 1e3) as u64).into();
        *heights = heights.merge(Heights { smallest, total, count });
        extent
    }
}
