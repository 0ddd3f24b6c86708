//! The categories of Unreal's log that have amounts. A shop's amounts are not hits.

use crate::base::language::text;
use crate::base::problem::{Problem, Result};
use crate::base::user_text::excerpts;
use crate::formats::hit_log::row::{LogKind, LogRow};
use crate::formats::hit_log::{LogMapping, plain_name};

/// The category follows the time in each row.
const CATEGORY_CELL: usize = 1;
const MOST_LISTED: usize = 12;

pub struct HitCategories(Vec<Vec<u8>>);

impl HitCategories {
    pub fn unless_chosen(kind: LogKind, mapping: &LogMapping) -> Option<Self> {
        let is_chosen = mapping.filters.iter().any(|it| plain_name(&it.column) == "category");
        (kind == LogKind::Unreal && !is_chosen).then(|| Self(Vec::new()))
    }

    pub fn note(&mut self, row: &LogRow) {
        let category = row.cell(Some(CATEGORY_CELL));
        if self.0.len() <= MOST_LISTED && !self.0.iter().any(|known| known == category) {
            self.0.push(category.to_vec());
        }
    }

    pub fn check(&self) -> Result<()> {
        if self.0.len() < 2 {
            return Ok(());
        }
        let question = text!(
            "amounts come from several categories: {categories}; set hits.keep.0.column to category, and hits.keep.0.values to those that are hits",
            categories = excerpts(self.0.iter().map(|it| String::from_utf8_lossy(it)), MOST_LISTED)
        );
        Err(Problem::new(question).in_field("hits.keep"))
    }
}
