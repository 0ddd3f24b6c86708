//! A sweep's worst parties, as a picture and as a spreadsheet for people to look through.

mod contact_sheet;
mod spreadsheet;

pub use contact_sheet::write_contact_sheet;
pub use spreadsheet::{SPREADSHEET_FILE, flaw_spreadsheet};
