//! The worst parties as CSV.

use super::SceneSweep;
use crate::analysis::framing::{Party, PhotoReport, SweepInputs, is_cropped};
use crate::base::language::Text;
use crate::base::user_text::defuse_formula;
use crate::scene::{Flaw, Screen};
use crate::wording::describe_party;

/// Without it, Excel reads UTF-8 as the system's code page.
const BYTE_ORDER_MARK: &str = "\u{feff}";

/// A row for each of the worst parties on each screen, with its reach there.
pub fn crop_spreadsheet(scenes: &[SceneSweep]) -> Vec<u8> {
    let mut parties = Vec::new();
    for scene in scenes {
        parties.extend(scene.sweep.worst.iter().map(|swept| (scene, swept)));
    }
    parties.sort_by(|(_, a), (_, b)| b.reach.total_cmp(&a.reach));

    let mut rows = Vec::new();
    for (scene, swept) in parties {
        for (&screen, reach) in scene.sweep.screens.iter().zip(scene.inputs.reaches(swept.party)) {
            let mut row = photo_cells(&scene.name, &scene.inputs, swept.party, screen);
            row.push(if reach.is_finite() { format!("{reach:.5}") } else { String::new() });
            row.push(yes_or_no(is_cropped(reach)));
            rows.push(row);
        }
    }
    to_csv(&["scene", "party", "size", "screen", "reach", "cropped"], rows)
}

/// A row for the worst photo of each of the worst parties, with a column for each flaw.
pub fn flaw_spreadsheet(report: &PhotoReport) -> Vec<u8> {
    let mut rows = Vec::new();
    for (inputs, judged) in report.worst() {
        let dungeon = inputs.dungeon_title().map(Text::english).unwrap_or_default();
        let screen = inputs.camera.screens[judged.screen];
        let mut row = photo_cells(&dungeon, inputs, judged.party, screen);
        row.extend(Flaw::ALL.iter().map(|&flaw| yes_or_no(judged.counted_flaws.contains(flaw))));
        rows.push(row);
    }
    let mut header = vec!["dungeon", "party", "size", "screen"];
    header.extend(Flaw::ALL.iter().map(|flaw| flaw.key()));
    to_csv(&header, rows)
}

/// The place, the party, its size and the screen.
fn photo_cells(place: &str, inputs: &SweepInputs, party: Party, screen: Screen) -> Vec<String> {
    vec![
        defuse_formula(place),
        // With words in front, no body type's name can make the cell a formula or a date.
        format!("party of {}", describe_party(inputs, party).english()),
        party.size().to_string(),
        // A bare 16:9 would be read as a time of day.
        format!("{screen} screen"),
    ]
}

fn yes_or_no(is_so: bool) -> String {
    if is_so { "yes" } else { "no" }.into()
}

fn to_csv(header: &[&str], rows: Vec<Vec<String>>) -> Vec<u8> {
    const IN_MEMORY: &str = "writing to memory cannot fail";
    let mut csv = csv::Writer::from_writer(Vec::from(BYTE_ORDER_MARK));
    csv.write_record(header).expect(IN_MEMORY);
    for row in rows {
        csv.write_record(row).expect(IN_MEMORY);
    }
    csv.into_inner().expect(IN_MEMORY)
}
