//! One exact camera for each party size, for a game that would rather look its camera up.

use glam::DVec3;

use super::{Party, SweepInputs};
use crate::base::problem::Result;
use crate::base::progress::Progress;
use crate::scene::MAX_MEMBERS;
use crate::world::{Envelope, FramedParty, Pose};

type EnvelopeBySize = [Envelope; MAX_MEMBERS];

impl SweepInputs {
    /// Each camera keeps every party of its size in the safe share of every screen. Its location
    /// is measured from the base point.
    pub fn exact_cameras(&self, progress: &Progress) -> Result<[Pose; MAX_MEMBERS]> {
        progress.begin(self.party_count());
        let rig = self.rig();
        let visit = |envelopes: &mut EnvelopeBySize, party: Party, framed: &FramedParty| {
            let of_size = &mut envelopes[party.types().len() - 1];
            *of_size = of_size.union(rig.envelope(framed, self.site.origin));
        };
        let merge = |a: EnvelopeBySize, b: EnvelopeBySize| {
            std::array::from_fn(|size| a[size].union(b[size]))
        };
        let envelopes = self.fold(progress, || [Envelope::EMPTY; MAX_MEMBERS], visit, merge)?;
        Ok(envelopes.map(|envelope| rig.fit_envelope(&envelope, DVec3::ZERO).pose))
    }
}
