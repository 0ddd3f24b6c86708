//! A hand-off's files while its parts add to them.

use super::row_structs::RowStructs;
use crate::base::language::Text;
use crate::base::problem::{Problem, Result};
use crate::formats::unreal::{Format, Table};

/// A row's name, and each of its cells after its column's name.
pub type NewRow = (String, Vec<(&'static str, serde_json::Value)>);

/// Every file is made in memory first, so that a failure to make one writes none.
#[derive(Default)]
pub struct Handoff {
    /// Each file's path within the folder, and its contents.
    pub files: Vec<(String, Vec<u8>)>,
    pub warnings: Vec<Problem>,
    /// What is wrong with these files themselves. The README has it after the verdict on the scene.
    pub(super) faults: Vec<Text>,
    pub(super) row_structs: RowStructs,
}

impl Handoff {
    pub(super) fn add(&mut self, name: impl Into<String>, contents: impl Into<Vec<u8>>) {
        self.files.push((name.into(), contents.into()));
    }

    /// Adds a table that the game does not have yet, with the row struct that it needs.
    pub(super) fn add_new_table(
        &mut self,
        name: &str,
        row_struct: &str,
        rows: impl IntoIterator<Item = NewRow>,
    ) -> Result<()> {
        let mut table = Table::new(&[]);
        for (row_name, cells) in rows {
            let row = table.add_row(&row_name);
            cells.into_iter().for_each(|(column, cell)| table.set(row, column, cell));
        }
        self.row_structs.add(row_struct, &table);
        self.add(name, table.to_bytes(Format::Csv)?);
        Ok(())
    }
}

pub fn safe_file_name(name: &str) -> String {
    name.replace(|letter: char| !letter.is_alphanumeric() && letter != '-', "_")
}

/// It is made of the dungeon's number, since a user's name may not suit a row or a file.
pub fn dungeon_row(index: usize) -> String {
    format!("Dungeon_{}", index + 1)
}
