//! What a cell's text means. A table does not say, so each column is judged as a whole.

use serde_json::Value;

use super::{Format, Table};
use crate::base::language::{Text, text};
use crate::base::problem::{Problem, Result};
use crate::base::user_text::excerpt;
use crate::formats::unreal::parse_struct_text;
use crate::formats::unreal::struct_text::bare_value;

fn yes_or_no(text: &str) -> Option<bool> {
    let among = |words: [&str; 3]| words.iter().any(|word| word.eq_ignore_ascii_case(text));
    [(["true", "yes", "1"], true), (["false", "no", "0"], false)]
        .into_iter()
        .find(|(words, _)| among(*words))
        .map(|(_, flag)| flag)
}

/// Gives a value to each cell that was written as text.
pub fn assign(table: &mut Table) -> Result<()> {
    let is_csv = table.format == Format::Csv;
    for (column, name) in table.columns.iter().enumerate() {
        let texts = || {
            table
                .rows
                .iter()
                .filter_map(|row| row.cells.get(column)?.written.as_str())
                .map(str::trim)
                .filter(|text| !text.is_empty())
        };
        let is_flag = is_csv
            && texts().all(|text| yes_or_no(text).is_some())
            && texts().any(|text| text.len() > 1);
        // A remark in brackets is only a list if the whole column is in brackets.
        let is_list = is_csv && texts().all(|text| text.starts_with('('));
        let has_structs = texts().any(|text| {
            parse_struct_text(text)
                .is_ok_and(|value| value.as_object().is_some_and(|fields| !fields.is_empty()))
        });

        let has_lists = is_list && !has_structs && texts().next().is_some();
        let is_numeric = is_csv
            && 2 * texts().filter(|text| bare_value(text).is_number()).count() > texts().count();

        for row in &mut table.rows {
            let Some(cell) = row.cells.get_mut(column) else { continue };
            let Some(text) = cell.written.as_str() else { continue };
            let trimmed = text.trim();
            let problem =
                |message: Text| Problem::new(message).in_field(excerpt(name)).at_line(row.line);
            cell.value = match trimmed.starts_with('(').then(|| parse_struct_text(trimmed)) {
                Some(Ok(Value::Object(fields))) if fields.is_empty() && has_lists => {
                    Value::Array(Vec::new())
                }
                Some(Ok(value @ Value::Object(_))) if is_list || trimmed != "()" => value,
                Some(Ok(value)) if is_list => value,
                Some(Err(why)) if why == crate::formats::unreal::struct_text::too_deep() => {
                    return Err(problem(why));
                }
                Some(Err(why)) if has_structs => {
                    table.warnings.push(problem(text!("is kept as text, because {why}", why)));
                    text.into()
                }
                None if has_lists => Value::Array(Vec::new()),
                None if is_flag => yes_or_no(trimmed).map_or_else(|| text.into(), Value::Bool),
                None if is_csv && !bare_value(trimmed).is_string() => bare_value(trimmed),
                None if is_numeric && !trimmed.is_empty() => {
                    let message = text!(
                        "`{text}` is kept as text, in a column of numbers",
                        text = excerpt(text)
                    );
                    table.warnings.push(problem(message));
                    text.into()
                }
                _ => text.into(),
            };
        }
    }
    Ok(())
}
