//! A sweep's worst parties, as a picture and as a spreadsheet for people to look through.

mod contact_sheet;
mod spreadsheet;

pub use contact_sheet::contact_sheet;
pub use spreadsheet::spreadsheet;

use crate::analysis::framing::{CropSweep, SweepInputs, SweptParty};

/// One scene's sweep, and what to call the scene.
#[derive(Clone, Debug)]
pub struct SceneSweep {
    pub name: String,
    pub inputs: SweepInputs,
    pub sweep: CropSweep,
}

/// The worst parties of all the scenes together, each with its scene. The very worst comes first.
fn worst_parties(scenes: &[SceneSweep]) -> Vec<(&SceneSweep, &SweptParty)> {
    let mut parties: Vec<_> = scenes
        .iter()
        .flat_map(|scene| scene.sweep.worst.iter().map(move |party| (scene, party)))
        .collect();
    parties.sort_by(|(_, a), (_, b)| b.reach.total_cmp(&a.reach));
    parties
}
