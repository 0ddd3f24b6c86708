//! Decides, for each column of a hit log, whether a comma or a point is the decimal mark.
//!
//! Most cells can be read one way only, and those are evidence for the few, like `4,970`, that
//! can be read two ways. Such a doubtful cell is first read as a decimal, and is corrected once the
//! whole file has been seen.

use super::LogColumn;
use super::row::LogKind;
use crate::base::language::{Text, text};
use crate::base::problem::{Problem, Result};
use crate::formats::spreadsheet::{DecimalMark, MarkClue, Separator};

/// A set of doubtful cells, with one bit for each numeric column and mark.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct DoubtfulCells(u16);

impl DoubtfulCells {
    fn bit(column: LogColumn, mark: DecimalMark) -> u16 {
        1 << (2 * column as usize + mark as usize)
    }

    fn insert(&mut self, column: LogColumn, mark: DecimalMark) {
        self.0 |= Self::bit(column, mark);
    }

    pub fn intersection(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn has_column(self, column: LogColumn) -> bool {
        DecimalMark::BOTH.iter().any(|&mark| self.0 & Self::bit(column, mark) != 0)
    }
}

/// What the cells so far have revealed. Both arrays are indexed by column, and then by mark.
#[derive(Default)]
pub struct MarkEvidence {
    seen_as_decimal: [[bool; 2]; LogColumn::NUMERIC.len()],
    first_doubts: [[Option<DoubtfulCell>; 2]; LogColumn::NUMERIC.len()],
}

/// Kept to be quoted in a message.
struct DoubtfulCell {
    text: String,
    line: u64,
}

impl MarkEvidence {
    /// Takes the clues of one row's numeric cells, and returns which of those cells are doubtful.
    pub fn note_row(
        &mut self,
        clues: [MarkClue; LogColumn::NUMERIC.len()],
        text_of: impl Fn(LogColumn) -> String,
        line: u64,
    ) -> DoubtfulCells {
        let mut doubtful = DoubtfulCells::default();
        for (column, clue) in LogColumn::NUMERIC.into_iter().zip(clues) {
            match clue {
                MarkClue::Neutral => {}
                MarkClue::DecimalIs(mark) => {
                    self.seen_as_decimal[column as usize][mark as usize] = true;
                }
                MarkClue::Doubtful(mark) => {
                    doubtful.insert(column, mark);
                    self.first_doubts[column as usize][mark as usize]
                        .get_or_insert_with(|| DoubtfulCell { text: text_of(column), line });
                }
            }
        }
        doubtful
    }

    /// The doubtful cells whose mark separates thousands.
    ///
    /// A doubt that nothing settles is an error. Outside the amounts it is only a warning, if its
    /// mark is the usual decimal mark beside this separator.
    pub fn settle(
        &self,
        kind: LogKind,
        chosen: Option<DecimalMark>,
        warnings: &mut Vec<Problem>,
    ) -> Result<DoubtfulCells> {
        let usual_mark = match kind {
            LogKind::Table { separator: Separator::Semicolon, .. } => DecimalMark::Comma,
            _ => DecimalMark::Point,
        };
        let mut thousands = DoubtfulCells::default();
        for column in LogColumn::NUMERIC {
            for mark in DecimalMark::BOTH {
                let Some(cell) = &self.first_doubts[column as usize][mark as usize] else {
                    continue;
                };
                match chosen.or_else(|| self.decimal_mark(column, kind)) {
                    Some(decimal_mark) if decimal_mark == mark => {}
                    Some(_) => thousands.insert(column, mark),
                    None if mark == usual_mark && column != LogColumn::Amount => {
                        let outcome = text!(
                            "it was read as {decimal}. If that is wrong, ",
                            decimal = cell.as_decimal()
                        );
                        warnings.push(cell.unsettled(column, outcome));
                    }
                    None => return Err(cell.unsettled(column, Text::default())),
                }
            }
        }
        Ok(thousands)
    }

    /// The column's own cells count first, then those of the whole file, then the separator.
    fn decimal_mark(&self, column: LogColumn, kind: LogKind) -> Option<DecimalMark> {
        // JSON and Unreal never write numbers in their user's way.
        if matches!(kind, LogKind::Json | LogKind::Unreal) {
            return Some(DecimalMark::Point);
        }
        let only_mark = |seen: [bool; 2]| match seen {
            [true, false] => Some(DecimalMark::Point),
            [false, true] => Some(DecimalMark::Comma),
            _ => None,
        };
        let seen_in_file = DecimalMark::BOTH
            .map(|mark| self.seen_as_decimal.iter().any(|seen| seen[mark as usize]));
        only_mark(self.seen_as_decimal[column as usize]).or(only_mark(seen_in_file)).or(matches!(
            kind,
            LogKind::Table { separator: Separator::Comma | Separator::Pipe, .. }
        )
        .then_some(DecimalMark::Point))
    }
}

impl DoubtfulCell {
    fn as_decimal(&self) -> String {
        self.text.replace(',', ".")
    }

    fn unsettled(&self, column: LogColumn, outcome: Text) -> Problem {
        let message = text!(
            "`{cell}` could be {whole} or {decimal}, and nothing in the file settles it; \
             {outcome}set hits.decimal_mark to point or comma",
            cell = self.text,
            whole = self.text.replace([',', '.'], ""),
            decimal = self.as_decimal(),
            outcome
        );
        Problem::new(message).in_field(column.key()).at_line(self.line)
    }
}
