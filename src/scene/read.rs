//! Fills sections from a parsed file.

use std::collections::HashMap;
use std::path::Path;

use toml_edit::{Item, TableLike};

use super::check::check_format;
use super::syntax::{Parsed, from_toml, list_entries};
use super::{Child, FORMAT, Section, SectionList, join_key};
use crate::base::language::{Text, text};
use crate::base::problem::{Problem, Result};
use crate::base::user_text::{excerpt, nearest};

/// More than this and the file is not a scene at all; the rest would only scroll these away.
const MAX_WARNINGS: usize = 50;

/// What reading learnt besides the values.
#[derive(Default)]
pub struct Notes {
    pub warnings: Vec<Problem>,
    /// The line of each key, by its full name.
    pub lines: HashMap<String, u64>,
}

/// Reads `text` over the values that `root` already has.
pub fn read(text: &str, folder: &Path, root: &mut dyn Section) -> Result<Notes> {
    let parsed = Parsed::new(text)?;
    let table = parsed.toml.as_table();
    // First, because a newer format explains whatever else would look wrong.
    let Some(format) = table.get("format") else {
        let advice =
            text!("is missing; make `format = {format}` the file's first line", format = FORMAT);
        return Err(Problem::new(advice).in_field("format").at_line(1));
    };
    if let Some(number) = format.as_integer() {
        check_format(number).map_err(|problem| problem.at_line(parsed.line(format.span())))?;
    }
    let mut reader = Reader { parsed: &parsed, folder, notes: Notes::default() };
    reader.section(table, root, "")?;
    Ok(reader.notes)
}

struct Reader<'a> {
    parsed: &'a Parsed<'a>,
    folder: &'a Path,
    notes: Notes,
}

impl Reader<'_> {
    fn section(
        &mut self,
        table: &dyn TableLike,
        section: &mut dyn Section,
        path: &str,
    ) -> Result<()> {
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
                self.notes.lines.extend(line.map(|line| (field, line)));
                continue;
            }
            match section.child(key) {
                Some(Child::Table(child)) => {
                    let advice = || problem(text!("write it as a table, under [{field}]", field));
                    self.section(item.as_table_like().ok_or_else(advice)?, child, &field)?;
                }
                Some(Child::List { entries, limit }) => {
                    self.list(item, entries, limit, &field, line)?;
                }
                None if self.notes.warnings.len() >= MAX_WARNINGS => {}

                None => {
                    let message = text!(
                        "{unknown}; it is kept but has no effect",
                        unknown = unknown_key(key, section)
                    );
                    self.notes.warnings.push(problem(message));
                }
            }
        }
        Ok(())
    }

    fn list(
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
            self.notes
                .lines
                .extend(self.parsed.line(span).map(|line| (join_key(path, index), line)));
            self.section(table, entry, &join_key(path, index))?;
        }
        Ok(())
    }
}

pub fn unknown_key(key: &str, section: &mut dyn Section) -> Text {
    match nearest(key, section.keys()) {
        Some(name) => text!("unknown key (did you mean `{name}`?)", name),
        None => text!("unknown key"),
    }
}
