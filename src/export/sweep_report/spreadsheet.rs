//! The worst parties as CSV, one row for each party on each screen.

use super::{SceneSweep, worst_of};
use crate::analysis::framing::is_cropped;

pub fn spreadsheet(scenes: &[SceneSweep]) -> Vec<u8> {
    // Without the mark, Excel reads UTF-8 as the system's code page.
    let mut csv = csv::Writer::from_writer("\u{feff}".as_bytes().to_vec());
    let mut row =
        |cells: [&str; 6]| csv.write_record(cells).expect("writing to memory cannot fail");
    row(["scene", "party", "size", "screen", "reach", "cropped"]);
    for (SceneSweep { name, inputs, sweep }, case) in worst_of(scenes) {
        for (index, screen) in sweep.screens.iter().enumerate() {
            let reach = sweep.reach_on(case, index);
            row([
                &as_text(name),
                // With words in front, no name can make it a formula or a date.
                &format!(
                    "party of {}",
                    crate::wording::describe_party(inputs, case.party).english()
                ),
                &case.party.types().len().to_string(),
                // Alone, 16:9 would be read as a time of day.
                &format!("{screen} screen"),
                &if reach.is_finite() { format!("{reach:.5}") } else { String::new() },
                if is_cropped(reach) { "yes" } else { "no" },
            ]);
        }
    }
    csv.into_inner().expect("writing to memory cannot fail")
}

/// Keeps a spreadsheet from running users' text as a formula.
fn as_text(text: &str) -> String {
    let text = crate::base::user_text::printable(text);
    if text.trim_start().starts_with(['=', '+', '-', '@']) { format!("'{text}") } else { text }
}
