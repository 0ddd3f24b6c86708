//! The one shape of every error and warning: where it is, and what to do about it.

use std::fmt;
use std::path::Path;

use crate::base::language::tr;

pub type Result<T, E = Problem> = std::result::Result<T, E>;

/// Something wrong with the user's input or machine, worded for someone who is not a programmer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    pub file: Option<String>,
    pub line: Option<u64>,
    pub field: Option<String>,
    pub message: String,
}

impl Problem {
    pub fn new(message: impl Into<String>) -> Self {
        Self { file: None, line: None, field: None, message: message.into() }
    }

    /// Names the file, unless a step nearer the cause already has.
    pub fn in_file(mut self, path: &Path) -> Self {
        self.file.get_or_insert_with(|| path.display().to_string());
        self
    }

    pub fn at_line(self, line: impl Into<Option<u64>>) -> Self {
        Self { line: line.into(), ..self }
    }

    pub fn in_field(self, field: impl Into<String>) -> Self {
        Self { field: Some(field.into()), ..self }
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&self.file, self.line) {
            (Some(file), Some(line)) => f.write_str(&tr!("{file}, line {line}: "))?,
            (Some(file), None) => write!(f, "{file}: ")?,
            (None, Some(line)) => f.write_str(&tr!("line {line}: "))?,
            (None, None) => {}
        }
        if let Some(field) = &self.field {
            write!(f, "{field}: ")?;
        }
        f.write_str(&self.message)
    }
}

impl std::error::Error for Problem {}
