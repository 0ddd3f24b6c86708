//! The one verdict on a scene. The window, `check`, the review page, the hand-off and the library all
//! show a [`Verdict`], and none of them decides for itself what passes.
//!
//! A [`Scope`] says what is judged. Each part has a report, which is slow to make, so the window makes
//! them one by one in the background. [`Verdict::new`] then only reads the reports.

mod backgrounds;
mod cameras;
mod findings;
mod popups;
mod premises;
mod reports;
mod scope;
mod variants;
mod verdict;

pub use cameras::{CameraReport, CheckedMove, MoveKind};
pub use popups::{DungeonPopups, PopupReport};
pub use reports::{Reports, WORST_PARTIES_KEPT};
pub use scope::Scope;
pub use verdict::{PartStatus, PartVerdict, Verdict};
