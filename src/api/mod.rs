//! The library's stable interface. It is a thin layer, so that the modules under it stay free to change.

mod formats;
mod framing;
mod popups;
mod scene;

use std::fmt;

pub use formats::{Curve, Table, TableRow};
pub use framing::{Photo, ScreenReach, ScreenSweep, Slot, Sweep};
pub use popups::{HitKind, Popup, PopupStyle};
pub use scene::Scene;

use crate::base::problem::Problem;

/// Bad input, or a warning about it. It displays as the place, the cause and what to do.
///
/// ```
/// let error = curtaincall::Scene::parse("format = 1\n[camera]\nfov = 500").unwrap_err();
/// assert_eq!((error.line(), error.field()), (Some(3), Some("camera.fov")));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error(Problem);

impl Error {
    /// The file that it is in.
    pub fn file(&self) -> Option<&str> {
        self.0.file.as_deref()
    }

    /// Counted from 1.
    pub fn line(&self) -> Option<u64> {
        self.0.line
    }

    /// The key or the column.
    pub fn field(&self) -> Option<&str> {
        self.0.field.as_deref()
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl std::error::Error for Error {}
