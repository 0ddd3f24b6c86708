//! Fills sections from a parsed file.

use std::collections::HashMap;
use std::path::Path;

use toml_edit::{Item, TableLike};

use super::migration::migrate;
use super::syntax::{ParsedToml, list_entries};
use super::toml_value::from_toml;
use super::{Child, FORMAT, Section, SectionList, join_key};
use crate::base::language::{Text, text};
use crate::base::problem::{Problem, Result};
use crate::base::user_text::{excerpt, nearest};

/// A file with more unknown keys than this is not a scene at all, and further warnings would only
/// scroll the first ones away.
const MAX_WARNINGS: usize = 50;

/// The line of each key that a file has, by the key's full name.
pub type KeyLines = HashMap<String, u64>;

/// What reading found besides the values.
#[derive(Default)]
pub struct ReadReport {
    pub warnings: Vec<Problem>,
    pub key_lines: KeyLines,
}

/// Reads `text` over the values that `root` already has.
pub fn read(text: &str, folder: &Path, root: &mut dyn Section) -> Result<ReadReport> {
    let parsed = ParsedToml::new(text)?;
    let mut table = parsed.toml.as_table().clone();
    // The format is checked first, because a newer format explains whatever else would look wrong.
    let Some(format) = table.get("format") else {
        let advice =
            text!("is missing; make `format = {format}` the file's first line", format = FORMAT);
        return Err(Problem::new(advice).in_field("format").at_line(1));
    };
    if let Some(advice) = format.as_integer().and_then(unreadable_format) {
        return Err(Problem::new(advice).in_field("format").at_line(parsed.line(format.span())));
    }
    migrate(&mut table);
    let mut reader = SectionReader { parsed: &parsed, folder, report: ReadReport::default() };
    reader.read_section(&table, root, "")?;
    Ok(reader.report)
}

/// Why a file of this format cannot be read, if it cannot.
fn unreadable_format(format: i64) -> Option<Text> {
    let other_format = FORMAT;
    match format {
        1..=FORMAT => None,
        ..1 => Some(text!(
            "there is no format {format}; write format = {other_format}",
            format,
            other_format
        )),
        _ => Some(text!(
            "this scene is format {format}, and this version reads up to format {other_format}; update Curtain Call",
            format,
            other_format
        )),
    }
}

struct SectionReader<'a> {
    parsed: &'a ParsedToml<'a>,
    folder: &'a Path,
    report: ReadReport,
}

impl SectionReader<'_> {
    fn read_section(
        &mut self,
        table: &dyn TableLike,
        section: &mut dyn Section,
        path: &str,
    ) -> Result<()> {
        let mut unknown = Vec::new();
        for (key, item) in table.iter() {
            let field = join_key(path, excerpt(key));
            let line = self.parsed.line(table.key(key).and_then(toml_edit::Key::span));
            let problem = |message: Text| Problem::new(message).in_field(&field).at_line(line);
            if let Some(setting) = section.setting(key) {
                item.clone()
                    .into_value()
                    .map_err(|_| text!("write {key} = and a value", key))
                    .and_then(|value| from_toml(&value, setting.kind, self.folder))
                    .and_then(|value| section.set(key, &value))
                    .map_err(problem)?;
                self.report.key_lines.extend(line.map(|line| (field, line)));
                continue;
            }
            match section.child(key) {
                Some(Child::Table(mut child)) => {
                    let advice = || problem(text!("write it as a table, under [{field}]", field));
                    let table = item.as_table_like().ok_or_else(advice)?;
                    self.read_section(table, &mut *child, &field)?;
                }
                Some(Child::List { entries, limit }) => {
                    self.read_list(item, entries, limit, &field, line)?
                }
                None => unknown.push((key, field, line)),
            }
        }
        for (key, field, line) in
            unknown.into_iter().take(MAX_WARNINGS.saturating_sub(self.report.warnings.len()))
        {
            let message = text!(
                "{unknown}; it is kept but has no effect",
                unknown = unknown_key(key, section)
            );
            self.report.warnings.push(Problem::new(message).in_field(field).at_line(line));
        }
        self.report.warnings.sort_by_key(|it| it.line);
        Ok(())
    }

    fn read_list(
        &mut self,
        item: &Item,
        list: &mut dyn SectionList,
        limit: usize,
        path: &str,
        line: Option<u64>,
    ) -> Result<()> {
        let problem = |message: Text, line| Problem::new(message).in_field(path).at_line(line);
        let entries = list_entries(item).ok_or_else(|| {
            problem(text!("write each one under [[{path}]], with double brackets", path), line)
        })?;
        if let Some((_, span)) = entries.get(limit) {
            let message = text!(
                "there are {count}, and the limit is {limit}; remove some",
                count = entries.len(),
                limit
            );
            return Err(problem(message, self.parsed.line(span.clone())));
        }
        for (index, (table, span)) in entries.into_iter().enumerate() {
            let entry = list.push_default();
            if let Some((key, _)) = entry.id().filter(|(key, _)| !table.contains_key(key)) {
                let message = text!(
                    "this one has no {key}; add a line like {key} = {example}",
                    key,
                    example = index + 1
                );
                return Err(problem(message, self.parsed.line(span)));
            }
            let entry_path = join_key(path, index);
            self.read_section(table, entry, &entry_path)?;
            self.report.key_lines.extend(self.parsed.line(span).map(|line| (entry_path, line)));
        }
        Ok(())
    }
}

/// Says that `section` has no such key, and which one was probably meant.
pub fn unknown_key(key: &str, section: &mut dyn Section) -> Text {
    match nearest(key, section.keys()) {
        Some(name) => text!("unknown key (did you mean `{name}`?)", name),
        None => text!("unknown key"),
    }
}
