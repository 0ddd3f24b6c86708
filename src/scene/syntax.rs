//! Parses TOML text, and explains its mistakes to someone who is not a programmer.

use toml_edit::{Item, TableLike};

use crate::base::language::{Text, text};
use crate::base::problem::{Problem, Result};
use crate::base::user_text::{excerpt, half_width};

const MAX_NESTING: usize = 64;

/// The bytes of the text that something was read from.
type ByteRange = Option<std::ops::Range<usize>>;

/// A parsed file that can tell the line of any part.
pub struct ParsedToml<'a> {
    pub toml: toml_edit::Document<&'a str>,
    /// The byte offset of each `\n`.
    line_ends: Vec<usize>,
}

impl<'a> ParsedToml<'a> {
    pub fn new(text: &'a str) -> Result<Self> {
        let toml = toml_edit::Document::parse(text).map_err(|error| explain(text, &error))?;
        if table_depth(toml.as_table()) > MAX_NESTING {
            return Err(too_deep());
        }
        let line_ends = text.match_indices('\n').map(|(offset, _)| offset).collect();
        Ok(Self { toml, line_ends })
    }

    /// The line on which a part starts, counted from 1.
    pub fn line(&self, span: ByteRange) -> Option<u64> {
        span.map(|span| self.line_ends.partition_point(|&end| end < span.start) as u64 + 1)
    }
}

fn too_deep() -> Problem {
    Problem::new(text!("is nested deeper than the limit of {limit} levels", limit = MAX_NESTING))
}

fn table_depth(table: &dyn TableLike) -> usize {
    let depth = |item: &Item| match item {
        Item::Table(table) => 1 + table_depth(table),
        Item::ArrayOfTables(tables) => {
            1 + tables.iter().map(|table| table_depth(table)).max().unwrap_or(0)
        }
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
    // The parser has a nesting limit of its own, and only its message tells that error from others.
    let problem = if error.message().contains("recurs") {
        too_deep()
    } else {
        let advice =
            likely_cause(line).unwrap_or(text!("each line should read key = value, or [table]"));
        Problem::new(text!(
            "cannot read `{line}` ({reason}); {advice}",
            line = excerpt(line),
            reason = Text::foreign(error.message()),
            advice
        ))
    };
    let problem = problem.at_line(error.span().map(|_| index as u64 + 1));
    match line.split_once('=') {
        Some((key, _)) => problem.in_field(excerpt(key.trim())),
        None => problem,
    }
}

/// Recognises the slips of people who type in a word processor, on a Chinese keyboard or on Windows.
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
    } else if line.contains(|c| half_width(c) != c) || line.contains(['【', '】']) {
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
pub fn list_entries(item: &Item) -> Option<Vec<(&dyn TableLike, ByteRange)>> {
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
