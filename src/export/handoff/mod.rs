//! The hand-off: all that was tuned, as a folder of files for the game's programmer. Each submodule
//! adds its own part, and `assets/handoff/README.txt` describes every file.

mod atlas;
mod code;
mod editor;
mod folder;
mod framing;
mod pictures;
mod popups;
mod row_structs;
mod tables;
mod values;

pub use framing::photo_camera_text;
pub use popups::settings_text;

use super::scene_check::SceneCheck;
use crate::base::language::{Text, text};
use crate::base::problem::{Problem, Result};
use crate::base::progress::Progress;
use crate::base::user_text::printable;
use crate::formats::unreal::{Format, Table};
use crate::project::Preview;

const README_NAME: &str = "README.txt";
/// Its first line is how the folder of an earlier hand-off is recognised.
const README: &str = include_str!("../../../assets/handoff/README.txt");

/// Every file is made in memory first, so that a failure to make one writes none.
#[derive(Default)]
pub struct Handoff {
    /// Each file's path within the folder, and its contents.
    pub files: Vec<(String, Vec<u8>)>,
    pub warnings: Vec<Problem>,
    /// What a player would still find wrong, which the README opens with.
    faults: Vec<Text>,
    row_structs: row_structs::RowStructs,
}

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
        handoff.files.insert(0, (README_NAME.into(), readme.into()));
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

    fn add(&mut self, name: impl Into<String>, contents: impl Into<Vec<u8>>) {
        self.files.push((name.into(), contents.into()));
    }

    /// Adds a table that the game does not have yet, with the row struct that it needs.
    fn add_new_table(
        &mut self,
        name: impl Into<String>,
        row_struct: &str,
        table: &Table,
    ) -> Result<()> {
        self.row_structs.add(row_struct, table);
        self.add(name, table.to_bytes(Format::Csv)?);
        Ok(())
    }
}

fn safe_file_name(name: &str) -> String {
    name.replace(|letter: char| !letter.is_alphanumeric() && letter != '-', "_")
}

/// It is made of the dungeon's number, since a user's name may not suit a row or a file.
fn dungeon_row(index: usize) -> String {
    format!("Dungeon_{}", index + 1)
}
