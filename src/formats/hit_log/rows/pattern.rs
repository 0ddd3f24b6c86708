//! The rows of free text. Each named group of a regular expression is a column.

use regex::bytes::{CaptureLocations, Regex};

use super::text::LogLines;
use crate::base::language::{Text, text};
use crate::base::problem::{Problem, Result};
use crate::formats::hit_log::row::{LogRow, RowReader};

pub struct PatternRows<'a> {
    lines: LogLines<'a>,
    pattern: Regex,
    /// Each named group's number and name.
    groups: Vec<(usize, String)>,
    found: CaptureLocations,
    has_matched: bool,
}

fn bad_pattern(message: Text) -> Problem {
    Problem::new(message).in_field("hits.pattern")
}

impl<'a> PatternRows<'a> {
    pub fn new(pattern: &str, lines: LogLines<'a>) -> Result<Self> {
        let pattern = Regex::new(pattern).map_err(|error| {
            // The lines above the last one only repeat the pattern.
            let error = error.to_string();
            let why = error.lines().last().unwrap_or_default().trim_start_matches("error: ");
            bad_pattern(text!("is not a regular expression: {why}", why = Text::foreign(why)))
        })?;
        let names = pattern.capture_names().enumerate();
        let groups: Vec<_> = names.filter_map(|(at, name)| Some((at, name?.to_owned()))).collect();
        if groups.is_empty() {
            return Err(bad_pattern(text!(
                "has no named group; mark each column, as in (?<amount>[0-9]+)"
            )));
        }
        Ok(Self { found: pattern.capture_locations(), lines, pattern, groups, has_matched: false })
    }
}

impl RowReader for PatternRows<'_> {
    fn read(&mut self, row: &mut LogRow) -> Result<bool> {
        while self.lines.advance()? {
            let line = self.lines.text.strip_suffix(b"\n").unwrap_or(&self.lines.text);
            if self.pattern.captures_read(&mut self.found, line).is_some() {
                row.start_at(self.lines.number);
                for (group, name) in &self.groups {
                    let (start, end) = self.found.get(*group).unwrap_or_default();
                    row.push(name.as_bytes(), &line[start..end]);
                }
                self.has_matched = true;
                return Ok(true);
            }
        }
        if self.has_matched {
            return Ok(false);
        }
        Err(bad_pattern(text!("matches no line of the log; compare it with a line that is a hit")))
    }
}
