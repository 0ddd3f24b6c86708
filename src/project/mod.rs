//! An open scene with its linked files, its undo history, and what is derived from it.

mod assets;
mod history;
mod linked_file;
mod preview;
pub mod read_asset;

pub use assets::{Art, Asset, Assets};
pub use history::History;
pub use linked_file::LinkedFile;
pub use preview::Preview;
