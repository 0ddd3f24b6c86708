//! Reads the cells of one row, and says what is wrong with a bad one.

use super::GatheredHits;
use crate::base::choice::Choice;
use crate::base::language::{Text, text};
use crate::base::problem::{Problem, Result};
use crate::base::user_text::excerpt;
use crate::formats::hit_log::LogColumn;
use crate::formats::hit_log::cells::{
    WrittenKind, not_a_time, read_amount, read_kind, read_number,
};
use crate::formats::hit_log::layout::RowLayout;
use crate::formats::hit_log::logged_hits::Effect;
use crate::formats::hit_log::row::LogRow;
use crate::formats::hit_log::spelling::{MAX_WORDS, decode_cell, is_word};
use crate::formats::hit_log::times::{LogClock, Stamp};
use crate::formats::spreadsheet::MarkClue;

/// What an empty cell reads as.
pub const NO_NUMBER: (f64, MarkClue) = (f64::NAN, MarkClue::Neutral);

/// One row, whose cells are found by their columns.
#[derive(Clone, Copy)]
pub struct HitCells<'a> {
    pub row: &'a LogRow,
    pub layout: &'a RowLayout,
    /// Whether the amount is the one in the row's cell for healing.
    pub is_healing: bool,
}

impl<'a> HitCells<'a> {
    pub fn get(&self, column: LogColumn) -> &'a [u8] {
        let is_healing = self.is_healing && column == LogColumn::Amount;
        self.row.cell(if is_healing {
            self.layout.healing_cell
        } else {
            self.layout.cell_of(column)
        })
    }

    /// What a `type` cell says, where that is a heal or stands in for the amount.
    pub fn kind_by_type(&self) -> Option<WrittenKind> {
        let kind = read_kind(&decode_cell(self.row.cell(Some(self.layout.type_cell?)))).ok()?;
        (kind == WrittenKind::Heal || self.get(LogColumn::Amount).is_empty()).then_some(kind)
    }
}

impl GatheredHits<'_> {
    /// The first hit's time decides whether all are plain numbers or all are stamps.
    pub(super) fn read_time(&self, cells: HitCells) -> Result<((f64, MarkClue), Option<LogClock>)> {
        let cell = decode_cell(cells.get(LogColumn::Time));
        let stamped = match (&self.clock, &self.mapping.time_format) {
            (clock, Some(format)) => match Stamp::parse_as(format, &cell) {
                Ok(stamp) => clock
                    .map_or(Some(LogClock::starting_at(stamp)), |it| it.at(stamp))
                    .ok_or_else(not_a_time),
                Err(error) => Err(text!(
                    "does not fit hits.time_format: {error}",
                    error = Text::foreign(error)
                )),
            },
            (Some(clock), None) => {
                Stamp::parse(&cell).and_then(|stamp| clock.at(stamp)).ok_or_else(not_a_time)
            }
            (None, None) => match read_number(&cell, LogColumn::Time, self.time_unit) {
                Ok(number) => return Ok((number, None)),
                Err(why) => {
                    let first_stamp = Stamp::parse(&cell).filter(|_| self.rows.is_empty());
                    first_stamp.map(LogClock::starting_at).ok_or(why)
                }
            },
        };
        let clock = stamped.map_err(|why| self.bad_cell(cells, LogColumn::Time, why))?;
        Ok(((clock.secs(), MarkClue::Neutral), Some(clock)))
    }

    /// It also says which column has the word that the popup shows, if one has.
    pub(super) fn read_amount(
        &self,
        cells: HitCells,
        kind: Option<WrittenKind>,
    ) -> Result<((f64, MarkClue), Option<LogColumn>)> {
        let cell = decode_cell(cells.get(LogColumn::Amount));
        let word_of_kind = (kind == Some(WrittenKind::Word)).then_some(LogColumn::Kind);
        match read_amount(&cell, self.mapping.amount_form) {
            Ok(amount) => Ok((amount, word_of_kind)),
            Err(_) if is_word(&cell) => Ok((NO_NUMBER, Some(LogColumn::Amount))),
            Err(_) if cell.is_empty() && word_of_kind.is_some() => Ok((NO_NUMBER, word_of_kind)),
            Err(why) => Err(self.bad_cell(cells, LogColumn::Amount, why)),
        }
    }

    /// It is `None` for an empty cell, and for a column that has been given up.
    pub(super) fn read_optional<T>(
        &mut self,
        cells: HitCells,
        column: LogColumn,
        read: impl FnOnce(&str) -> Result<T, Text>,
    ) -> Result<Option<T>> {
        let cell = cells.get(column);
        if cell.is_empty() || self.is_given_up[column.index()] {
            return Ok(None);
        }
        match read(&decode_cell(cell)) {
            Ok(value) => Ok(Some(value)),
            Err(why) if !cells.layout.is_guessed(column) => Err(self.bad_cell(cells, column, why)),
            Err(why) => {
                self.is_given_up[column.index()] = true;
                let mut warning = self.bad_cell(cells, column, why).at_line(cells.row.line);
                let name = excerpt(cells.layout.name_of(column).unwrap_or_default());
                let why = warning.message;
                warning.message = text!("the column {name} is ignored, because {why}", name, why);
                self.warnings.push(warning);
                Ok(None)
            }
        }
    }

    pub(super) fn word_in(&mut self, cells: HitCells, column: LogColumn) -> Result<Effect> {
        let word = decode_cell(match cells.get(column) {
            [] => cells.row.cell(cells.layout.type_cell),
            cell => cell,
        });
        if self.words.len() == MAX_WORDS && !self.words.contains(&*word) {
            let why = text!(
                "passes the limit of {limit} different words; spell each in one way",
                limit = MAX_WORDS
            );
            return Err(self.bad_cell(cells, column, why));
        }
        Ok(Effect(self.words.insert_full(word.into_owned()).0 as u8))
    }

    fn bad_cell(&self, cells: HitCells, column: LogColumn, why: Text) -> Problem {
        let message = match cells.get(column) {
            [] => text!("is empty; fill it in or delete the row"),
            cell => text!("`{cell}` {why}", cell = excerpt(&decode_cell(cell)), why),
        };
        if cells.is_healing && column == LogColumn::Amount {
            return Problem::new(message).in_field("healing");
        }
        Problem::new(message).in_field(cells.layout.place_of(column, self.kind.is_table()))
    }
}
