//! A sweep's worst parties, as a picture and as spreadsheets for people to look through.

mod contact_sheet;
mod spreadsheet;

pub use contact_sheet::{CONTACT_SHEET_PHOTOS, contact_sheet};
pub use spreadsheet::{crop_spreadsheet, flaw_spreadsheet};

use crate::analysis::framing::{CropSweep, SweepInputs};

/// The sweep for crops in one dungeon, and what to call it.
#[derive(Clone, Debug)]
pub struct SceneSweep {
    pub name: String,
    pub inputs: SweepInputs,
    pub sweep: CropSweep,
}
