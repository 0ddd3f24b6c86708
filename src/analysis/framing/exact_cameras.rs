//! One exact camera for each party size, for a game that would rather look its camera up.

use glam::DVec3;
use rayon::prelude::*;

use super::{LineUp, Party, SweepInputs};
use crate::base::language::{grouped, text};
use crate::base::problem::{Problem, Result};
use crate::base::progress::Progress;
use crate::world::{Envelope, Pose};

/// Such a camera must suit every party, so no sample can stand in for them.
const MAX_PARTIES: u64 = 100_000_000;
const PARTIES_PER_TASK: usize = 1024;

impl SweepInputs {
    /// Each party size, with a camera that keeps every party of that size in the safe share of every
    /// screen. Its location is measured from the base point.
    pub fn exact_cameras(&self, progress: &Progress) -> Result<Vec<(usize, Pose)>> {
        if self.party_count() > MAX_PARTIES {
            let advice = text!(
                "{types} types make {parties} parties, and the limit is 100 million; keep to 33 types",
                types = self.type_count(),
                parties = grouped(self.party_count())
            );
            return Err(Problem::new(advice).in_field("body_type"));
        }
        progress.begin(self.party_count());
        let computed = self.with_computed_camera();
        let line_ups = computed.line_ups();
        let rig = &line_ups.rigs[0];
        let frame = &rig.shared_frame;
        let envelope_of = |party| {
            let measure = |it: &LineUp| Envelope::new(it.framed, frame, self.site.origin);
            line_ups
                .of(party, |ways| ways.iter().map(measure).fold(Envelope::EMPTY, Envelope::union))
        };
        let camera = |size: usize| {
            let all = Party::numbers(self.type_count(), size..=size);
            let envelope_from = |first: u64| {
                let numbers = first..all.end.min(first + PARTIES_PER_TASK as u64);
                progress.advance(numbers.end - numbers.start)?;
                let parties = Party::numbered(self.type_count(), numbers);
                Ok(parties.map(envelope_of).fold(Envelope::EMPTY, Envelope::union))
            };
            let firsts: Vec<_> = all.clone().step_by(PARTIES_PER_TASK).collect();
            let envelopes = firsts.into_par_iter().map(envelope_from);
            let envelope = envelopes.try_reduce(|| Envelope::EMPTY, |a, b| Ok(a.union(b)))?;
            Ok((size, rig.fit_envelope(&envelope, frame, DVec3::ZERO).pose))
        };
        self.rules.limits.party_sizes().map(camera).collect()
    }
}
