//! Files that are made for people to look through.

mod contact_sheet;
mod spreadsheet;

pub use contact_sheet::contact_sheet;
pub use spreadsheet::spreadsheet;

use crate::analysis::framing::{Sweep, SweepInputs, SweptParty};

/// One scene's sweep, and what to call the scene.
#[derive(Clone, Debug)]
pub struct SceneSweep {
    pub name: String,
    pub inputs: SweepInputs,
    pub sweep: Sweep,
}

/// The parties that the sweeps kept, worst first across all scenes.
pub fn worst_of(scenes: &[SceneSweep]) -> Vec<(&SceneSweep, &SweptParty)> {
    let mut cases: Vec<_> = scenes
        .iter()
        .flat_map(|swept| swept.sweep.worst.iter().map(move |case| (swept, case)))
        .collect();
    cases.sort_by(|a, b| b.1.reach.total_cmp(&a.1.reach));
    cases
}
