//! Numbers as spreadsheets write them, where a comma or a point may be the decimal mark.
//!
//! Most cells can be read one way only, and those are evidence for the few, like `4,970`, that
//! can be read two ways. Such a cell is first read as a decimal and corrected once the whole file
//! has been seen.

use super::header::Column;
use crate::language::tr;
use crate::problem::{Problem, Result};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    Point,
    Comma,
}

impl Mark {
    pub const BOTH: [Self; 2] = [Self::Point, Self::Comma];

    fn byte(self) -> u8 {
        b".,"[self as usize]
    }

    fn other(self) -> Self {
        Self::BOTH[1 - self as usize]
    }
}

/// What a cell says about the decimal mark.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Reading {
    Neutral,
    DecimalIs(Mark),
    /// This mark is either the decimal mark or separates thousands.
    Doubtful(Mark),
}

pub fn parse(cell: &str) -> Option<(f64, Reading)> {
    // Nearly every cell is plain, and this path allocates nothing.
    if let Ok(number) = cell.parse::<f64>() {
        let reading = match cell.split_once('.') {
            None => Reading::Neutral,
            Some((whole, fraction)) if could_be_thousands(whole, fraction) => {
                Reading::Doubtful(Mark::Point)
            }
            Some(_) => Reading::DecimalIs(Mark::Point),
        };
        return number.is_finite().then_some((number, reading));
    }
    let cell = cell.replace('−', "-");
    let decimal_as = |mark: Mark| {
        let (whole, fraction) = cell.split_once(char::from(mark.byte())).unwrap_or((&cell, ""));
        let number = format!("{}.{fraction}", ungroup(whole, mark.other())?).parse::<f64>();
        number.ok()
    };
    match Mark::BOTH.map(decimal_as) {
        [Some(a), Some(b)] if a == b => Some((a, Reading::Neutral)),
        [Some(_), Some(decimal)] => Some((decimal, Reading::Doubtful(Mark::Comma))),
        [Some(number), None] => Some((number, Reading::DecimalIs(Mark::Point))),
        [None, Some(number)] => Some((number, Reading::DecimalIs(Mark::Comma))),
        [None, None] => None,
    }
}

/// For a file whose cells are read one by one, where the delimiter alone settles a doubt.
pub fn spreadsheet_number(cell: &str, delimiter: u8) -> Option<f64> {
    Some(match parse(cell)? {
        (number, Reading::Doubtful(Mark::Comma)) if delimiter == b',' => (number * 1e3).round(),
        (number, _) => number,
    })
}

fn could_be_thousands(first: &str, group: &str) -> bool {
    let first = first.trim_start_matches(['-', '+']);
    let digits = |text: &str| text.bytes().all(|byte| byte.is_ascii_digit());
    (1..=3).contains(&first.len())
        && !first.starts_with('0')
        && group.len() == 3
        && digits(first)
        && digits(group)
}

/// The digits of a whole number, if its separators all stand between thousands.
fn ungroup(whole: &str, mark: Mark) -> Option<String> {
    let separators = [char::from(mark.byte()), ' ', '\'', '’', '\u{a0}', '\u{202f}'];
    let mut groups = whole.split(separators);
    let first = groups.next()?;
    groups.all(|group| could_be_thousands(first, group)).then(|| whole.replace(separators, ""))
}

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
                let doubt = |outcome: &str| {
                    let message = tr!(
                        "`{cell}` could be {whole} or {decimal}, and nothing in the file settles it; \
                         {outcome}save the log without thousands separators, or with more decimals"
                    );
                    Problem::new(message).in_field(column.name()).at_line(*line)
                };
                let usual = if delimiter == b';' { Mark::Comma } else { Mark::Point };
                let decimal_mark = match self.decimal_mark(column, delimiter) {
                    Some(decimal_mark) => decimal_mark,
                    None if mark == usual => {
                        warnings.push(doubt(&tr!("it was read as {decimal}. If that is wrong, ")));
                        usual
                    }
                    None => return Err(doubt("")),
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
