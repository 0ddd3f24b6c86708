//! Works out what each cell's text means. A file does not give its columns' types, so each column
//! is judged by all of its cells.

use serde_json::Value;

use super::{Format, Table};
use crate::base::language::{Text, text};
use crate::base::problem::{Problem, Result};
use crate::base::user_text::excerpt;
use crate::formats::unreal::struct_text::bare_value;
use crate::formats::unreal::{StructTextError, parse_struct_text};

/// Gives a value to each cell that was written as text.
pub fn assign_values(table: &mut Table) -> Result<()> {
    for (column, column_name) in table.columns.iter().enumerate() {
        let traits = ColumnTraits::of(table, column);
        for row in &mut table.rows {
            let Some(cell) = row.cells.get_mut(column) else { continue };
            let Some(text) = cell.written.as_str() else { continue };
            let problem =
                |message| Problem::new(message).in_field(excerpt(column_name)).at_line(row.line);
            let meaning = if text.trim().starts_with('(') {
                traits.read_bracketed(text).map_err(problem)?
            } else {
                traits.read_bare(text)
            };
            cell.value = match meaning {
                CellMeaning::Typed(value) => value,
                CellMeaning::Text => text.into(),
                CellMeaning::OddText { warning } => {
                    table.warnings.push(problem(warning));
                    text.into()
                }
            };
        }
    }
    for row in &mut table.rows {
        row.name_cell.value = bare_value(&row.name());
    }
    table.mark_empty_maps();
    Ok(())
}

enum CellMeaning {
    Typed(Value),
    Text,
    /// Text in a column whose other cells suggest that it was meant as something else.
    OddText {
        warning: Text,
    },
}

/// What the filled cells of a column have in common. JSON has its own flags, numbers and lists, so
/// only structs are looked for in its strings.
struct ColumnTraits {
    is_csv: bool,
    has_structs: bool,
    /// Only in such a column is `(aside)` a list, and not a remark.
    is_all_bracketed: bool,
    is_lists: bool,
    is_flags: bool,
    is_mostly_numbers: bool,
}

impl ColumnTraits {
    fn of(table: &Table, column: usize) -> Self {
        let cells = table.rows.iter().filter_map(|row| row.cells.get(column));
        let texts: Vec<_> =
            cells.map(|cell| cell.text().trim()).filter(|text| !text.is_empty()).collect();
        let is_csv = table.format == Format::Csv;
        let has_structs = texts.iter().any(|text| {
            matches!(parse_struct_text(text), Ok(Value::Object(fields)) if !fields.is_empty())
        });
        let is_all_bracketed = is_csv && texts.iter().all(|text| text.starts_with('('));
        let number_count = texts.iter().filter(|text| bare_value(text).is_number()).count();
        Self {
            is_csv,
            has_structs,
            is_all_bracketed,
            is_lists: is_all_bracketed && !has_structs && !texts.is_empty(),
            // A column of nothing but 0 and 1 holds numbers.
            is_flags: is_csv
                && texts.iter().all(|text| parse_flag(text).is_some())
                && texts.iter().any(|text| text.len() > 1),
            is_mostly_numbers: is_csv && 2 * number_count > texts.len(),
        }
    }

    fn read_bracketed(&self, text: &str) -> Result<CellMeaning, Text> {
        let text = text.trim();
        Ok(match parse_struct_text(text) {
            Ok(Value::Object(fields)) if fields.is_empty() && self.is_lists => {
                CellMeaning::Typed(Value::Array(Vec::new()))
            }
            Ok(value) if self.is_all_bracketed || (value.is_object() && text != "()") => {
                CellMeaning::Typed(value)
            }
            Err(error @ StructTextError::TooDeep) => return Err(error.into()),
            Err(StructTextError::Malformed(why)) if self.has_structs => {
                CellMeaning::OddText { warning: text!("is kept as text, because {why}", why) }
            }
            Ok(_) | Err(StructTextError::Malformed(_)) => CellMeaning::Text,
        })
    }

    fn read_bare(&self, text: &str) -> CellMeaning {
        let word = text.trim();
        if self.is_lists {
            // Unreal writes nothing at all for an empty list.
            return CellMeaning::Typed(Value::Array(Vec::new()));
        }
        if self.is_flags {
            return parse_flag(word)
                .map_or(CellMeaning::Text, |flag| CellMeaning::Typed(flag.into()));
        }
        let value = bare_value(word);
        if self.is_csv && !value.is_string() {
            CellMeaning::Typed(value)
        } else if self.is_mostly_numbers && !word.is_empty() {
            let warning =
                text!("`{text}` is kept as text, in a column of numbers", text = excerpt(text));
            CellMeaning::OddText { warning }
        } else {
            CellMeaning::Text
        }
    }
}

fn parse_flag(text: &str) -> Option<bool> {
    match text.to_ascii_lowercase().as_str() {
        "true" | "yes" | "1" => Some(true),
        "false" | "no" | "0" => Some(false),
        _ => None,
    }
}
