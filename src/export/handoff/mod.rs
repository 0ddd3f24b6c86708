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
mod proof;
mod readme;
mod row_structs;
mod table_changes;
mod tables;
mod values;
mod variants;

pub use contents::Handoff;
use contents::{dungeon_row, safe_file_name};
pub use framing::photo_camera_text;
pub use popups::settings_text;

use crate::base::language::text;
use crate::base::problem::{Problem, Result};
use crate::base::progress::Progress;
use crate::base::shared::Shared;
use crate::checks::{Scope, Verdict};
use crate::project::Preview;

impl Handoff {
    /// Only `data/`, which is all that a running game loads.
    pub fn of_data(preview: &Shared<Preview>) -> Result<Self> {
        let mut handoff = Self::default();
        popup_data::add_to(&mut handoff, preview)?;
        photo::add_data(&mut handoff, &preview.scene);
        variants::add_to(&mut handoff, preview)?;
        Ok(handoff)
    }

    /// Curves are baked to within `curve_tolerance` of their true values.
    pub fn new(
        preview: &Shared<Preview>,
        curve_tolerance: f64,
        progress: &Progress,
    ) -> Result<Self> {
        let mut renderer = None;
        let verdict = Verdict::judge_after(&[], Scope::of(preview), &mut renderer, progress)?;
        let preview = &verdict.scope.preview;
        let mut handoff = Self::of_data(preview)?;
        values::add_to(&mut handoff, &preview.scene)?;
        let table_advice = tables::add_to(&mut handoff, preview, curve_tolerance)?;
        popups::add_to(&mut handoff, preview, curve_tolerance)?;
        framing::add_to(&mut handoff, preview, progress)?;
        photo::add_answers(&mut handoff, &preview.scene);
        for (name, contents) in curtaincall_runtime::source::files() {
            handoff.add(format!("runtime/{name}"), contents);
        }
        editor::add_to(&mut handoff, preview, curve_tolerance)?;
        pictures::add_to(&mut handoff, &verdict, &mut renderer, progress)?;
        handoff.add("tables/Rows.h", handoff.row_structs.header());

        let readme = readme::text(&handoff, &verdict, &table_advice, curve_tolerance);
        if !verdict.has_passed() || !handoff.faults.is_empty() {
            handoff.warnings.push(Problem::new(text!(
                "some checks still fail; the hand-off's README.txt lists them first"
            )));
        }
        handoff.files.insert(0, ("README.txt".into(), readme.into()));
        Ok(handoff)
    }
}
