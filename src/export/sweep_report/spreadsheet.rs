//! The worst parties as CSV, with one row for each party on each screen.

use super::{SceneSweep, worst_parties};
use crate::analysis::framing::is_cropped;
use crate::base::user_text::printable;
use crate::wording::describe_party;

/// Without it, Excel reads UTF-8 as the system's code page.
const BYTE_ORDER_MARK: &str = "\u{feff}";

pub fn spreadsheet(scenes: &[SceneSweep]) -> Vec<u8> {
    let mut csv = csv::Writer::from_writer(Vec::from(BYTE_ORDER_MARK));
    let mut write_row =
        |cells: [&str; 6]| csv.write_record(cells).expect("writing to memory cannot fail");
    write_row(["scene", "party", "size", "screen", "reach", "cropped"]);
    for (scene, swept) in worst_parties(scenes) {
        let scene_name = defuse_formula(&scene.name);
        // With words in front, no body type's name can make the cell a formula or a date.
        let party = format!("party of {}", describe_party(&scene.inputs, swept.party).english());
        let party_size = swept.party.types().len().to_string();
        for (index, screen) in scene.sweep.screens.iter().enumerate() {
            // A bare 16:9 would be read as a time of day.
            let screen = format!("{screen} screen");
            let reach = scene.sweep.reach_on(swept, index);
            let cropped = if is_cropped(reach) { "yes" } else { "no" };
            let reach = if reach.is_finite() { format!("{reach:.5}") } else { String::new() };
            write_row([&scene_name, &party, &party_size, &screen, &reach, cropped]);
        }
    }
    csv.into_inner().expect("writing to memory cannot fail")
}

/// Keeps a spreadsheet from running a user's text as a formula.
fn defuse_formula(text: &str) -> String {
    let text = printable(text);
    if text.trim_start().starts_with(['=', '+', '-', '@']) { format!("'{text}") } else { text }
}
