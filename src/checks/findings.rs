//! What the report on any one part shows.

use crate::base::language::{Text, ToText};
use crate::base::problem::Problem;

#[derive(Default)]
pub struct PartFindings {
    pub summary: Option<Text>,
    /// Whether nothing is left to be looked at.
    pub is_complete: bool,
    pub lacks: Vec<Text>,
    pub faults: Vec<Text>,
}

/// A sentence about one dungeon or variant, after its name if it has one.
pub fn under_title(title: &Option<Text>, sentence: Text) -> Text {
    Problem { file: title.clone(), ..Problem::new(sentence) }.to_text()
}
