//! The hand-off: the tuned tables, popups and framing, as a folder of files for the game's
//! programmer. Each submodule adds its own part.

mod folder;
mod framing;
mod popups;
mod tables;

pub use framing::photo_camera_text;
pub use popups::settings_text;

use crate::base::problem::{Problem, Result};
use crate::base::progress::Progress;
use crate::project::Preview;

const README_NAME: &str = "README.txt";
/// Its first line is how the folder of an earlier hand-off is recognised.
const README: &str = include_str!("../../../assets/handoff.txt");

/// Every file is made in memory first, so that a failure to make one writes none.
#[derive(Default)]
pub struct Handoff {
    /// Each file's path within the folder, and its contents.
    pub files: Vec<(String, Vec<u8>)>,
    pub warnings: Vec<Problem>,
}

impl Handoff {
    /// Curves are baked to within `curve_tolerance` of their true values.
    pub fn new(preview: &Preview, curve_tolerance: f64, progress: &Progress) -> Result<Self> {
        let mut handoff = Self::default();
        handoff.add(README_NAME, README.replace("TOLERANCE", &curve_tolerance.to_string()));
        tables::add_to(&mut handoff, preview, curve_tolerance)?;
        popups::add_to(&mut handoff, preview, curve_tolerance)?;
        framing::add_to(&mut handoff, preview, progress)?;
        Ok(handoff)
    }

    fn add(&mut self, name: impl Into<String>, contents: impl Into<Vec<u8>>) {
        self.files.push((name.into(), contents.into()));
    }
}
