//! Searches from a sample's worst parties for worse ones.
//!
//! A flaw that few parties have lies at an extreme: the widest party, or the smallest member between
//! two giants. For each size and each measure, the search starts at the party that went furthest,
//! and swaps one member at a time for whichever type takes it further still.

use std::collections::HashMap;

use rayon::prelude::*;

use super::{PartyJudge, PartyJudgement, PartySample};
use crate::analysis::framing::{Judgement, Party};
use crate::base::problem::Result;
use crate::base::progress::Progress;
use crate::scene::MAX_MEMBERS;

/// Each grows as a party comes nearer to some flaw.
const MEASURES: [fn(&Judgement) -> f64; 6] = [
    |judgement| judgement.reach,
    |judgement| -judgement.height,
    |judgement| judgement.hidden,
    |judgement| judgement.under_ui,
    |judgement| -judgement.face_clearance,
    // The widest parties back the camera into walls, and stand on the furthest ground.
    |judgement| judgement.camera_distance,
];

/// Enough for a climb to replace every member twice.
const MAX_STEPS: usize = 2 * MAX_MEMBERS;

/// For each party size from 1 and each measure, the greatest value and the party that has it.
#[derive(Clone, Debug, Default)]
pub struct Leaders([[Option<(f64, Party)>; MEASURES.len()]; MAX_MEMBERS]);

/// About how many parties the climbs will judge, for a progress bar.
pub fn work(sample: &PartySample, types: usize) -> u64 {
    sample.sampled_sizes().map(|size| MEASURES.len() as u64 * work_of_one_climb(size, types)).sum()
}

fn work_of_one_climb(size: usize, types: usize) -> u64 {
    // A climb takes about a step for every second member, and each step tries every swap.
    (size.div_ceil(2) * size * types) as u64
}

/// Keeps the greater value. A tie goes to the later party, so that threads cannot change a result.
fn keep_greater(leader: &mut Option<(f64, Party)>, challenger: (f64, Party)) {
    if leader.is_none_or(|leader| challenger > leader) {
        *leader = Some(challenger);
    }
}

impl Leaders {
    pub fn consider(&mut self, party: Party, judgement: &Judgement) {
        for (leader, measure) in self.0[party.size() - 1].iter_mut().zip(MEASURES) {
            keep_greater(leader, (measure(judgement), party));
        }
    }

    pub fn merge(mut self, other: &Self) -> Self {
        for (leader, other) in self.0.iter_mut().flatten().zip(other.0.iter().flatten()) {
            if let Some(other) = *other {
                keep_greater(leader, other);
            }
        }
        self
    }

    /// Returns the judgement of each party that was met on the way and is not in the sample.
    pub fn climb(
        &self,
        judge: &PartyJudge,
        sample: &PartySample,
        types: usize,
        progress: &Progress,
    ) -> Result<Vec<PartyJudgement>> {
        let mut met: HashMap<Party, PartyJudgement> = HashMap::new();
        for size in sample.sampled_sizes() {
            for (mut leader, measure) in self.0[size - 1].into_iter().zip(MEASURES) {
                for _ in 0..MAX_STEPS {
                    let Some((value, party)) = leader else { break };
                    let neighbours = one_swap_from(party, types);
                    let new = neighbours.par_iter().filter(|party| !met.contains_key(party));
                    let judged: Vec<_> = new.map(|&party| (party, judge.judge(party))).collect();
                    met.extend(judged);
                    for neighbour in neighbours {
                        keep_greater(&mut leader, (measure(&met[&neighbour].overall), neighbour));
                    }
                    progress.advance(0)?;
                    if leader.is_none_or(|(reached, _)| reached <= value) {
                        break;
                    }
                }
                progress.advance(work_of_one_climb(size, types))?;
            }
        }
        met.retain(|&party, _| !sample.contains(party));
        Ok(met.into_values().collect())
    }
}

/// Every party that has another type in place of one member, or of all the members of one type.
fn one_swap_from(party: Party, types: usize) -> Vec<Party> {
    let mut neighbours = Vec::new();
    for other in 0..types as u8 {
        for (member, &own) in party.types().iter().enumerate() {
            let mut one_swapped = party.types().to_vec();
            one_swapped[member] = other;
            let all_swapped: Vec<_> =
                party.types().iter().map(|&kept| if kept == own { other } else { kept }).collect();
            neighbours.extend([Party::of(&one_swapped), Party::of(&all_swapped)]);
        }
    }
    neighbours.sort_unstable();
    neighbours.dedup();
    neighbours
}
