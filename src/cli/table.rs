//! `curtaincall table`.

use std::io::{self, Write};
use std::path::PathBuf;

use serde_json::{Map, Value, json};

use super::output::{print, print_json, warn};
use crate::base::output::{OutputFile, ProtectedFiles};
use crate::base::problem::Result;
use crate::base::user_text::printable;
use crate::formats::unreal::Table;

#[derive(clap::Args)]
pub struct TableArgs {
    /// Editor CSV, editor JSON, FModel JSON or an .xlsx workbook
    file: PathBuf,
    /// The workbook's sheet to read, in place of the first
    #[arg(long, value_name = "NAME")]
    sheet: Option<String>,
    /// Write it as editor CSV or JSON, by the extension
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Print JSON for scripts
    #[arg(long)]
    json: bool,
}

impl TableArgs {
    pub fn run(&self) -> Result<()> {
        let table = Table::open_sheet(&self.file, self.sheet.as_deref())?;
        for warning in &table.warnings {
            warn(&warning.clone().in_file(&self.file));
        }
        if let Some(path) = &self.output {
            let rewritten = table.can_be_written_back().then_some(self.file.as_path());
            let file = OutputFile::new(
                path,
                Table::FILE,
                &ProtectedFiles::of(&self.file).except(rewritten),
            )?;
            table.save(&file)?.iter().for_each(warn);
        }
        if self.json {
            print_json(&json!({ "rows": named_rows(&table).collect::<Vec<_>>() }))?;
        } else if self.output.is_none() {
            print(|out| describe(out, &table))?;
        }
        Ok(())
    }
}

/// Each row's fields, with its name first.
fn named_rows(table: &Table) -> impl Iterator<Item = Map<String, Value>> {
    table.rows.iter().map(|row| {
        let mut fields = Map::new();
        fields.insert("Name".into(), row.name().into());
        fields.extend(table.plain_fields(row));
        fields
    })
}

fn describe(out: &mut dyn Write, table: &Table) -> io::Result<()> {
    for (column, value) in named_rows(table).flatten() {
        let text = printable(&Table::cell_text(&value));
        if column == "Name" {
            writeln!(out, "{text}")?;
        } else {
            writeln!(out, "  {:<22} {text}", printable(&column))?;
        }
    }
    Ok(())
}
