//! Numbers as spreadsheets write them, where a comma or a point may be the decimal mark.
//!
//! Most cells can be read one way only, and those are evidence for the few, like `4,970`, that
//! can be read two ways. Such a cell is first read as a decimal and corrected once the whole file
//! has been seen.

use super::header::Column;
use crate::base::language::{Text, text};
use crate::base::problem::{Problem, Result};
use crate::formats::spreadsheet::{Mark, Reading};

/// What the cells so far have said, by column and then by mark.
#[derive(Default)]
pub struct Evidence {
    decimal: [[bool; 2]; Column::NUMERIC.len()],
    /// The first doubtful cell and its line.
    doubts: [[Option<(String, u64)>; 2]; Column::NUMERIC.len()],
}

/// Stands for a column and a mark in a row's set of doubtful cells.
pub fn doubt_bit(column: Column, mark: Mark) -> u16 {
    1 << (2 * column as usize + mark as usize)
}

impl Evidence {
    /// Returns the cell's [`doubt_bit`], or 0.
    pub fn note(&mut self, column: Column, reading: Reading, cell: &str, line: u64) -> u16 {
        match reading {
            Reading::Neutral => {}
            Reading::DecimalIs(mark) => self.decimal[column as usize][mark as usize] = true,
            Reading::Doubtful(mark) => {
                self.doubts[column as usize][mark as usize]
                    .get_or_insert_with(|| (cell.into(), line));
                return doubt_bit(column, mark);
            }
        }
        0
    }

    /// The [`doubt_bit`]s of the cells whose mark separates thousands.
    pub fn settle(&self, delimiter: u8, warnings: &mut Vec<Problem>) -> Result<u16> {
        let mut thousands = 0;
        for column in Column::NUMERIC {
            for mark in Mark::BOTH {
                let Some((cell, line)) = &self.doubts[column as usize][mark as usize] else {
                    continue;
                };
                let (whole, decimal) = (cell.replace([',', '.'], ""), cell.replace(',', "."));
                let doubt = |outcome: Text| {
                    let message = text!(
                        "`{cell}` could be {whole} or {decimal}, and nothing in the file settles it; \
                         {outcome}save the log without thousands separators, or with more decimals",
                        cell,
                        whole,
                        decimal,
                        outcome
                    );
                    Problem::new(message).in_field(column.name()).at_line(*line)
                };
                let usual = if delimiter == b';' { Mark::Comma } else { Mark::Point };
                let decimal_mark = match self.decimal_mark(column, delimiter) {
                    Some(decimal_mark) => decimal_mark,
                    None if mark == usual => {
                        warnings.push(doubt(text!(
                            "it was read as {decimal}. If that is wrong, ",
                            decimal
                        )));
                        usual
                    }
                    None => return Err(doubt(Text::default())),
                };
                if decimal_mark != mark {
                    thousands |= doubt_bit(column, mark);
                }
            }
        }
        Ok(thousands)
    }

    fn decimal_mark(&self, column: Column, delimiter: u8) -> Option<Mark> {
        let only = |seen: [bool; 2]| {
            Mark::BOTH.into_iter().find(|&mark| seen == Mark::BOTH.map(|m| m == mark))
        };
        let in_file = [0, 1].map(|mark| self.decimal.iter().any(|seen| seen[mark]));
        only(self.decimal[column as usize])
            .or(only(in_file))
            .or((delimiter == b',').then_some(Mark::Point))
    }
}
