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
            let (value, warning) = if text.trim().starts_with('(') {
                traits.read_bracketed(text.trim()).map_err(problem)?
            } else {
                traits.read_bare(text)
            };
            table.warnings.extend(warning.map(problem));
            cell.value = value.unwrap_or_else(|| text.into());
            cell.may_be_code = traits.may_be_codes && cell.value.is_number();
        }
    }
    for row in &mut table.rows {
        row.name_cell.value = bare_value(&row.name());
    }
    table.mark_empty_maps();
    Ok(())
}

/// A cell's value, unless it stays text, and a warning if the other cells of its column suggest that
/// it was meant as something else.
type CellMeaning = (Option<Value>, Option<Text>);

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
    /// One such cell decides for all, so that `1.9` and `1.10` are of one type.
    may_be_codes: bool,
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
            may_be_codes: is_csv && texts.iter().any(|text| loses_its_spelling(text)),
        }
    }

    fn read_bracketed(&self, text: &str) -> Result<CellMeaning, Text> {
        Ok(match parse_struct_text(text) {
            Ok(Value::Object(fields)) if fields.is_empty() && self.is_lists => {
                (Some(Value::Array(Vec::new())), None)
            }
            Ok(value) if self.is_all_bracketed || (value.is_object() && text != "()") => {
                (Some(value), None)
            }
            Ok(_) => (None, None),
            Err(error @ StructTextError::TooDeep) => return Err(error.into()),
            Err(StructTextError::Malformed(why)) => {
                (None, self.has_structs.then(|| text!("is kept as text, because {why}", why)))
            }
        })
    }

    fn read_bare(&self, text: &str) -> CellMeaning {
        let word = text.trim();
        if self.is_lists {
            // Unreal writes nothing at all for an empty list.
            return (Some(Value::Array(Vec::new())), None);
        }
        if self.is_flags {
            return (parse_flag(word).map(Value::from), None);
        }
        let value = bare_value(word);
        if self.is_csv && !value.is_string() {
            return (Some(value), None);
        }
        let warning =
            || text!("`{text}` is kept as text, in a column of numbers", text = excerpt(text));
        (None, (self.is_mostly_numbers && !word.is_empty()).then(warning))
    }
}

/// Whether it is a number that JSON would spell otherwise. Six decimals are Unreal's own spelling.
fn loses_its_spelling(text: &str) -> bool {
    let Value::Number(number) = bare_value(text) else { return false };
    let is_usual = |float: f64| text == float.to_string() || text == format!("{float:.6}");
    let json = number.to_string();
    text != json && !number.as_f64().is_some_and(is_usual)
}

fn parse_flag(text: &str) -> Option<bool> {
    match text.to_ascii_lowercase().as_str() {
        "true" | "yes" | "1" => Some(true),
        "false" | "no" | "0" => Some(false),
        _ => None,
    }
}
