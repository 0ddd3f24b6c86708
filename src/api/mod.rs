//! The library's stable interface. It is a thin layer, so that the modules under it stay free to change.

mod formats;
mod framing;
mod photo_check;
mod popups;
mod scene;
mod verdict;

use std::fmt;

pub use formats::{Curve, Table, TableRow};
pub use framing::{Photo, ScreenReach, Slot};
pub use photo_check::{DungeonCheck, PhotoCheck};
pub use popups::{HitKind, Popup, PopupStyle};
pub use scene::Scene;
pub use verdict::{PartStatus, Verdict};

use crate::base::language::Text;
use crate::base::problem::Problem;

/// Bad input, or a warning about it. It displays as the place, the cause and what to do.
///
/// ```
/// let error = curtaincall::Scene::parse("format = 2\n[camera]\nfov = 500").unwrap_err();
/// assert_eq!((error.line(), error.field()), (Some(3), Some("camera.fov")));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    file: Option<String>,
    line: Option<u64>,
    field: Option<String>,
    /// All of it, in English.
    whole: String,
}

impl Error {
    fn new(problem: Problem) -> Self {
        Self {
            file: problem.file.as_ref().map(Text::english),
            line: problem.line,
            field: problem.field.as_ref().map(Text::english),
            whole: problem.to_string(),
        }
    }

    /// The file that it is in.
    pub fn file(&self) -> Option<&str> {
        self.file.as_deref()
    }

    /// Counted from 1.
    pub fn line(&self) -> Option<u64> {
        self.line
    }

    /// The key or the column.
    pub fn field(&self) -> Option<&str> {
        self.field.as_deref()
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.whole)
    }
}

impl std::error::Error for Error {}
