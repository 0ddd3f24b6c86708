//! One exact camera for each party size, for a game that would rather look its camera up.

use glam::DVec3;

use super::{LineUp, SweepInputs};
use crate::base::problem::Result;
use crate::base::progress::Progress;
use crate::scene::MAX_MEMBERS;
use crate::world::{Envelope, Pose};

type EnvelopeBySize = [Envelope; MAX_MEMBERS];

impl SweepInputs {
    /// Each party size, with a camera that keeps every party of that size in the safe share of every
    /// screen. Its location is measured from the base point.
    pub fn exact_cameras(&self, progress: &Progress) -> Result<Vec<(usize, Pose)>> {
        progress.begin(self.party_count());
        let rig = self.rig();
        let visit = |envelopes: &mut EnvelopeBySize, line_ups: &[LineUp]| {
            for LineUp { party, framed } in line_ups {
                let of_size = &mut envelopes[party.size() - 1];
                *of_size = of_size.union(rig.envelope(framed, self.site.origin));
            }
        };
        let merge = |a: EnvelopeBySize, b: EnvelopeBySize| {
            std::array::from_fn(|size| a[size].union(b[size]))
        };
        let envelopes = self.fold(progress, || [Envelope::EMPTY; MAX_MEMBERS], visit, merge)?;
        let camera = |size: usize| (size, rig.fit_envelope(&envelopes[size - 1], DVec3::ZERO).pose);
        Ok(self.rules.limits.party_sizes().map(camera).collect())
    }
}
