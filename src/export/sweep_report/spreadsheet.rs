//! The worst parties as CSV.

use crate::analysis::framing::PhotoReport;
use crate::base::language::{Text, text};
use crate::base::output::FileKind;
use crate::base::user_text::defuse_formula;
use crate::scene::Flaw;
use crate::wording::describe_party;

/// Without it, Excel reads UTF-8 as the system's code page.
const BYTE_ORDER_MARK: &str = "\u{feff}";
const FIRST_COLUMNS: [&str; 4] = ["dungeon", "party", "size", "screen"];

pub const SPREADSHEET_FILE: FileKind = FileKind {
    name: text!("a list of the worst parties"),
    extensions: &[],
    recognises: |path| {
        FileKind::text_starts(path, |text| text.starts_with(&FIRST_COLUMNS.join(",")))
    },
};

/// A row for the worst photo of each of the worst flawed parties, with a column for each flaw.
pub fn flaw_spreadsheet(report: &PhotoReport) -> Vec<u8> {
    const IN_MEMORY: &str = "writing to memory cannot fail";

    let mut csv = csv::Writer::from_writer(Vec::from(BYTE_ORDER_MARK));
    let flaws = Flaw::ALL.iter().copied();
    csv.write_record(FIRST_COLUMNS.into_iter().chain(flaws.clone().map(Flaw::key)))
        .expect(IN_MEMORY);
    for (inputs, judged) in report.worst_flawed() {
        let photo = [
            defuse_formula(&inputs.dungeon_title.as_ref().map(Text::english).unwrap_or_default()),
            // With words in front, no body type's name can make the cell a formula or a date.
            format!("party of {}", describe_party(inputs, judged.party).english()),
            judged.party.size().to_string(),
            // A bare 16:9 would be read as a time of day.
            format!("{} screen", inputs.camera.screens[judged.screen]),
        ];
        let has = |flaw| if judged.counted_flaws.contains(flaw) { "yes" } else { "no" };
        let cells = photo.iter().map(String::as_str).chain(flaws.clone().map(has));
        csv.write_record(cells).expect(IN_MEMORY);
    }
    csv.into_inner().expect(IN_MEMORY)
}
