//! The columns that say more about a hit than is needed to play it, such as its element or skill.
//!
//! Such a column has few different values, so each cell is kept as a two-byte code.

use indexmap::IndexMap;

use super::interned::InternedTexts;
use crate::base::language::text;
use crate::base::problem::Problem;
use crate::base::user_text::excerpt;

const MAX_COLUMNS: usize = 64;

#[derive(Debug)]
pub struct OtherColumn {
    pub name: String,
    /// The first is empty.
    pub values: Vec<String>,
    /// In file order. It ends at the last hit that has such a cell.
    pub(super) codes: Vec<u16>,
}

#[derive(Default)]
pub struct OtherColumnsBuilder {
    /// Each column's values and codes, which go once there are too many different values.
    columns: IndexMap<String, Option<(InternedTexts, Vec<u16>)>>,
    first_left_out: Option<String>,
}

impl OtherColumnsBuilder {
    /// What [`Self::push`] knows this column by. There is none past the limit.
    pub fn index_of(&mut self, name: &str) -> Option<usize> {
        if self.columns.len() == MAX_COLUMNS && !self.columns.contains_key(name) {
            self.first_left_out.get_or_insert_with(|| name.into());
            return None;
        }
        self.columns.entry(name.into()).or_insert_with(|| Some(Default::default()));
        self.columns.get_index_of(name)
    }

    pub fn push(&mut self, column: usize, file_index: usize, cell: &[u8]) {
        let cells = &mut self.columns[column];
        let Some((values, codes)) = cells.as_mut().filter(|_| !cell.is_empty()) else { return };
        match u16::try_from(values.index_of(cell)) {
            Ok(code) => {
                codes.resize(file_index, 0);
                codes.push(code);
            }
            Err(_) => *cells = None,
        }
    }

    pub fn finish(self, warnings: &mut Vec<Problem>) -> Vec<OtherColumn> {
        if let Some(name) = self.first_left_out {
            let message = text!(
                "is not kept, nor is any later column, as the limit is {limit} other columns",
                limit = MAX_COLUMNS
            );
            warnings.push(Problem::new(message).in_field(excerpt(&name)));
        }
        let mut kept = Vec::new();
        for (name, cells) in self.columns {
            match cells {
                Some((values, codes)) => {
                    kept.push(OtherColumn { name, values: values.into_strings(), codes });
                }
                None => {
                    let message = text!("is not kept, as it has over 65,535 different values");
                    warnings.push(Problem::new(message).in_field(excerpt(&name)));
                }
            }
        }
        kept
    }
}
