//! The hand-off: all that was tuned, as a folder of files for the game's programmer. Each submodule
//! adds its own part, and `assets/handoff/README.txt` describes every file.

mod contents;
mod editor;
mod folder;
mod framing;
mod photo;
mod pictures;
mod popup_data;
mod popups;
mod row_structs;
mod table_changes;
mod tables;
mod values;

pub use contents::Handoff;
use contents::{dungeon_row, safe_file_name};
pub use framing::photo_camera_text;
pub use popups::settings_text;

use crate::base::language::{Text, text};
use crate::base::problem::{Problem, Result};
use crate::base::progress::Progress;
use crate::base::shared::Shared;
use crate::base::user_text::printable;
use crate::checks::{Scope, Verdict};
use crate::project::Preview;

const README: &str = include_str!("../../../assets/handoff/README.txt");

impl Handoff {
    /// Only `data/`, which is all that a running game loads.
    pub fn of_data(preview: &Shared<Preview>) -> Result<Self> {
        let mut handoff = Self::default();
        popup_data::add_to(&mut handoff, preview)?;
        Ok(handoff)
    }

    /// Curves are baked to within `curve_tolerance` of their true values.
    pub fn new(
        preview: &Shared<Preview>,
        curve_tolerance: f64,
        progress: &Progress,
    ) -> Result<Self> {
        let verdict = Verdict::judge(Scope::of(preview), progress)?;
        let preview = &verdict.scope.preview;
        let mut handoff = Self::of_data(preview)?;
        values::add_to(&mut handoff, &preview.scene)?;
        let table_advice = tables::add_to(&mut handoff, preview, curve_tolerance)?;
        popups::add_to(&mut handoff, preview, curve_tolerance)?;
        framing::add_to(&mut handoff, preview, progress)?;
        photo::add_to(&mut handoff, &preview.scene);
        for (name, contents) in curtaincall_runtime::source::files() {
            handoff.add(format!("runtime/{name}"), contents);
        }
        editor::add_to(&mut handoff, preview, curve_tolerance)?;
        pictures::add_to(&mut handoff, &verdict, progress)?;
        handoff.add("tables/Rows.h", handoff.row_structs.header());

        // The verdict goes in last, since it holds names that users typed.
        let readme = README
            .replace("{tolerance}", &curve_tolerance.to_string())
            .replace("{tables}", &table_advice)
            .replace("{verdict}", &describe(&verdict, &handoff.faults));
        if !verdict.has_passed() || !handoff.faults.is_empty() {
            handoff.warnings.push(Problem::new(text!(
                "some checks still fail; the hand-off's README.txt lists them first"
            )));
        }
        handoff.files.insert(0, ("README.txt".into(), readme.into()));
        Ok(handoff)
    }
}

fn describe(verdict: &Verdict, faults: &[Text]) -> String {
    let list = |lines: &[Text]| -> String {
        lines
            .iter()
            .map(|line| format!("\n  - {}", printable(&line.without_folders().english())))
            .collect()
    };
    let headline =
        if verdict.has_passed() { "PASSED" } else { "NOT PASSED, when this was exported" };
    let parts = Text::join(&verdict.parts, " ").english();
    let (problems, premises) = (list(&verdict.problems()), list(&verdict.rests_on()));
    let faults = if faults.is_empty() {
        String::new()
    } else {
        format!("\n\nWRONG IN THESE FILES:{}", list(faults))
    };
    format!("{headline}. {parts}{problems}\n\nThat rests on:{premises}{faults}")
}
