//! The one shape of every error and warning: where it is, and what to do about it.

use std::fmt;
use std::path::Path;

use super::language::{Text, ToText, text};

pub type Result<T, E = Problem> = std::result::Result<T, E>;

/// Something wrong with the user's input or machine, told for someone who is not a programmer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    /// A file's path, or what stands for one, such as the clipboard.
    pub file: Option<Text>,
    /// Counted from 1.
    pub line: Option<u64>,
    /// The key, the column or the row.
    pub field: Option<Text>,
    pub message: Text,
}

impl Problem {
    pub fn new(message: impl ToText) -> Self {
        Self { file: None, line: None, field: None, message: message.to_text() }
    }

    /// Names the file, unless a step nearer the cause already has.
    pub fn in_file(self, path: &Path) -> Self {
        self.in_source(path)
    }

    /// Names a source that may be no file, unless a step nearer the cause has named one.
    pub fn in_source(mut self, source: impl ToText) -> Self {
        self.file.get_or_insert_with(|| source.to_text());
        self
    }

    pub fn at_line(self, line: impl Into<Option<u64>>) -> Self {
        Self { line: line.into(), ..self }
    }

    pub fn in_field(self, field: impl ToText) -> Self {
        Self { field: Some(field.to_text()), ..self }
    }
}

impl ToText for Problem {
    fn to_text(&self) -> Text {
        let heading = |name: &Text| Text::join([name.clone(), Text::default()], ": ");
        let place = match (&self.file, self.line) {
            (Some(file), Some(line)) => Some(text!("{file}, line {line}: ", file, line)),
            (Some(file), None) => Some(heading(file)),
            (None, Some(line)) => Some(text!("line {line}: ", line)),
            (None, None) => None,
        };
        let parts = [place, self.field.as_ref().map(heading), Some(self.message.clone())];
        Text::join(parts.into_iter().flatten(), "")
    }
}

/// In English, for the command line, the library and the log.
impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.to_text().english())
    }
}

impl std::error::Error for Problem {}
