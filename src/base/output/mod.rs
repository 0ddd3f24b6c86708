//! The one way in which files are written.
//!
//! [`OutputFile`] decides whether a name may be written to. [`OutputBatch`] writes drafts beside
//! their files, and puts them in place only once all are whole. So a failure, a full disk or Ctrl+C
//! leaves what was there before.

mod batch;
mod file;
pub mod interrupt;
mod kind;

pub use batch::OutputBatch;
pub use file::{OutputFile, ProtectedFiles, cannot_write};

pub use kind::FileKind;
