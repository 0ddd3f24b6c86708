//! The hand-off: all that was tuned, as a folder of files for the game's programmer. Each submodule
//! adds its own part, and `assets/handoff/README.txt` describes every file.

mod atlas;
mod code;
mod contents;
mod editor;
mod folder;
mod framing;
mod pictures;
mod popups;
mod row_structs;
mod table_changes;
mod tables;
mod values;

pub use contents::Handoff;
use contents::{dungeon_row, safe_file_name};
pub use framing::photo_camera_text;
pub use popups::settings_text;

use super::scene_check::SceneCheck;
use crate::base::language::{Text, text};
use crate::base::problem::{Problem, Result};
use crate::base::progress::Progress;
use crate::base::user_text::printable;
use crate::project::Preview;

const README: &str = include_str!("../../../assets/handoff/README.txt");

impl Handoff {
    /// Curves are baked to within `curve_tolerance` of their true values.
    pub fn new(preview: &Preview, curve_tolerance: f64, progress: &Progress) -> Result<Self> {
        let mut handoff =
            Self { faults: SceneCheck::of(preview, progress)?.faults(), ..Self::default() };
        let copied = values::add_to(&mut handoff, &preview.scene)?;
        let table_advice = tables::add_to(&mut handoff, preview, curve_tolerance)?;
        popups::add_to(&mut handoff, preview, curve_tolerance)?;
        framing::add_to(&mut handoff, preview, progress)?;
        code::add_to(&mut handoff, preview, &copied)?;
        editor::add_to(&mut handoff, preview, curve_tolerance)?;
        pictures::add_to(&mut handoff, preview, progress)?;
        handoff.add("tables/Rows.h", handoff.row_structs.header());

        // The faults go in last, since they hold names that users typed.
        let readme = README
            .replace("{tolerance}", &curve_tolerance.to_string())
            .replace("{tables}", &table_advice)
            .replace("{faults}", &handoff.describe_faults());
        if !handoff.faults.is_empty() {
            handoff.warnings.push(Problem::new(text!(
                "some checks still fail; the hand-off's README.txt lists them first"
            )));
        }
        handoff.files.insert(0, ("README.txt".into(), readme.into()));
        Ok(handoff)
    }

    fn describe_faults(&self) -> String {
        if self.faults.is_empty() {
            return "Every check passed.".into();
        }
        let line = |fault: &Text| format!("\n  - {}", printable(&fault.english()));
        format!(
            "STILL WRONG, when this was exported:{}",
            self.faults.iter().map(line).collect::<String>()
        )
    }
}
