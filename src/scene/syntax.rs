//! TOML text: parsing with helpful errors, and values to and from TOML's.

use std::path::{Component, Path, PathBuf};

use toml_edit::{Item, TableLike};

use super::{Kind, Value};
use crate::base::language::{Text, text};
use crate::base::problem::{Problem, Result};
use crate::base::user_text::excerpt;

const MAX_NESTING: usize = 64;

/// The bytes of the text that something was read from.
type Span = Option<std::ops::Range<usize>>;

/// A parsed file that can tell the line of any part.
pub struct Parsed<'a> {
    pub toml: toml_edit::Document<&'a str>,
    line_ends: Vec<usize>,
}

impl<'a> Parsed<'a> {
    pub fn new(text: &'a str) -> Result<Self> {
        let toml = toml_edit::Document::parse(text).map_err(|error| explain(text, &error))?;
        if table_depth(toml.as_table()) > MAX_NESTING {
            return Err(too_deep());
        }
        Ok(Self { toml, line_ends: text.match_indices('\n').map(|(at, _)| at).collect() })
    }

    pub fn line(&self, span: Span) -> Option<u64> {
        span.map(|span| self.line_ends.partition_point(|&end| end < span.start) as u64 + 1)
    }
}

fn too_deep() -> Problem {
    Problem::new(text!("is nested deeper than the limit of {limit} levels", limit = MAX_NESTING))
}

fn table_depth(table: &dyn TableLike) -> usize {
    let depth = |item: &Item| match item {
        Item::Table(table) => 1 + table_depth(table),
        Item::ArrayOfTables(tables) => 1 + tables.iter().map(|t| table_depth(t)).max().unwrap_or(0),
        Item::Value(value) => value_depth(value),
        Item::None => 0,
    };
    table.iter().map(|(_, item)| depth(item)).max().unwrap_or(0)
}

fn value_depth(value: &toml_edit::Value) -> usize {
    match value {
        toml_edit::Value::Array(items) => 1 + items.iter().map(value_depth).max().unwrap_or(0),
        toml_edit::Value::InlineTable(table) => 1 + table_depth(table),
        _ => 0,
    }
}

fn explain(text: &str, error: &toml_edit::TomlError) -> Problem {
    let before = text.get(..error.span().map_or(0, |span| span.start)).unwrap_or("");
    let index = before.matches('\n').count();
    let line = text.lines().nth(index).unwrap_or("").trim();
    let problem = if error.message().contains("recurs") {
        too_deep()
    } else {
        let advice =
            likely_cause(line).unwrap_or(text!("each line should read key = value, or [table]"));
        Problem::new(text!(
            "cannot read `{line}` ({reason}); {advice}",
            line = excerpt(line),
            reason = error.message(),
            advice
        ))
    };
    let problem = problem.at_line(error.span().map(|_| index as u64 + 1));
    match line.split_once('=') {
        Some((key, _)) => problem.in_field(excerpt(key.trim())),
        None => problem,
    }
}

/// The slips of people who type in a word processor, on a Chinese keyboard or on Windows.
fn likely_cause(line: &str) -> Option<Text> {
    let value = line.split_once('=').map_or("", |(_, value)| value.trim());
    if line.contains('\0') {
        Some(text!(
            "this is not a text file, or is UTF-16 with no byte-order mark; save it as UTF-8"
        ))
    } else if line.contains(['“', '”', '‘', '’']) {
        Some(text!("replace the curly quotes with straight ones"))
    } else if line.contains(['\u{a0}', '\u{3000}', '\u{200b}', '\u{feff}']) {
        Some(text!("it holds a no-break, full-width or invisible space; type the line again"))
    } else if line.contains(|c| ('\u{ff01}'..='\u{ff5e}').contains(&c) || "。【】".contains(c)) {
        Some(text!("type full-width digits and punctuation again in half-width"))
    } else if value.contains('\\') {
        Some(text!("write a path with / in place of \\"))
    } else if value.starts_with('#') {
        Some(text!("put a colour in quotes"))
    } else if value.starts_with(|c: char| c.is_ascii_digit() || c == '.') {
        Some(text!(
            "write a number like 0.5, with no comma or unit, and put anything else in quotes"
        ))
    } else if value.starts_with(char::is_alphabetic) {
        Some(text!("put text in quotes, and write true and false in lower case"))
    } else {
        None
    }
}

/// The entries of a list, whether written `[[like.this]]` or `like = [{ this }]`.
pub fn list_entries(item: &Item) -> Option<Vec<(&dyn TableLike, Span)>> {
    match item {
        Item::ArrayOfTables(tables) => {
            Some(tables.iter().map(|table| (table as &dyn TableLike, table.span())).collect())
        }
        Item::Value(toml_edit::Value::Array(items)) => items
            .iter()
            .map(|item| Some((item.as_inline_table()? as &dyn TableLike, item.span())))
            .collect(),
        _ => None,
    }
}

/// Paths in the file are relative to `folder`.
pub fn from_toml(value: &toml_edit::Value, kind: Kind, folder: &Path) -> Result<Value, Text> {
    use toml_edit::Value as Toml;
    Ok(match value {
        Toml::String(text) if kind == Kind::File => path_value(text.value(), folder),
        Toml::String(text) => Value::Text(text.value().clone()),
        Toml::Integer(integer) => Value::Integer(*integer.value()),
        Toml::Float(number) => Value::Number(*number.value()),
        Toml::Boolean(flag) => Value::Flag(*flag.value()),
        Toml::Array(items) => Value::List(
            items.iter().map(|item| from_toml(item, kind, folder)).collect::<Result<_, _>>()?,
        ),
        Toml::Datetime(_) => return Err(text!("found a date or a time; put text in quotes")),
        Toml::InlineTable(table) => {
            let fields = table
                .iter()
                .map(|(key, field)| Ok((key.to_owned(), from_toml(field, kind, folder)?)));
            Value::Record(fields.collect::<Result<_, Text>>()?)
        }
    })
}

pub fn path_value(text: &str, folder: &Path) -> Value {
    if text.is_empty() {
        return Value::Unset;
    }
    // Scenes travel between Windows and other systems.
    Value::Path(without_dots(&folder.join(text.replace('\\', "/"))))
}

fn without_dots(path: &Path) -> PathBuf {
    let mut plain = PathBuf::new();
    for part in path.components() {
        if part != Component::ParentDir || !plain.pop() {
            plain.push(part);
        }
    }
    plain
}

/// `None` for a value that is written by leaving its key out.
pub fn to_toml(value: &Value, folder: &Path) -> Option<toml_edit::Value> {
    Some(match value {
        Value::Unset => return None,
        Value::Flag(flag) => (*flag).into(),
        Value::Integer(integer) => (*integer).into(),
        Value::Number(number) => (*number).into(),
        Value::Text(text) => text.into(),
        Value::Path(path) => {
            let relative = pathdiff::diff_paths(path, folder).unwrap_or_else(|| path.clone());
            // The scene's own folder would be an empty path, which means none.
            let relative = if relative.as_os_str().is_empty() { ".".into() } else { relative };
            relative.to_string_lossy().replace('\\', "/").into()
        }
        Value::Record(fields) => {
            fields.iter().filter_map(|(key, field)| Some((key, to_toml(field, folder)?))).collect()
        }
        Value::List(items) => items.iter().filter_map(|item| to_toml(item, folder)).collect(),
    })
}
