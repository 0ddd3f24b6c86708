//! One exact camera for each party size, for a game that would rather look its camera up.

use glam::DVec2;

use super::{Party, SweepInputs};
use crate::base::problem::Result;
use crate::base::progress::Progress;
use crate::scene::MAX_MEMBERS;
use crate::world::{Envelope, FramedParty, Pose};

impl SweepInputs {
    /// From the base point. Each keeps every party of its size in the safe share of every screen.
    pub fn exact_cameras(&self, progress: &Progress) -> Result<[Pose; MAX_MEMBERS]> {
        progress.begin(self.party_count());
        let (rig, base) = (self.rig(), self.site.origin);
        let nobody =
            Envelope { pushes: [DVec2::NEG_INFINITY; 2], near_plane_distance: f64::NEG_INFINITY };
        let visit = |all: &mut [Envelope; MAX_MEMBERS], party: Party, framed: &FramedParty| {
            let of_size = &mut all[party.types().len() - 1];
            *of_size = of_size.union(rig.envelope(framed, base));
        };
        let merge = |a: [Envelope; MAX_MEMBERS], b: [Envelope; MAX_MEMBERS]| {
            std::array::from_fn(|size| a[size].union(b[size]))
        };
        let envelopes = self.fold(progress, || [nobody; MAX_MEMBERS], visit, merge)?;
        Ok(envelopes.map(|envelope| rig.fit_envelope(&envelope, glam::DVec3::ZERO).pose))
    }
}
