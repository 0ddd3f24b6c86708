//! What only the whole file can settle: decimal marks, guessed columns, the order and the unit of time.

use super::GatheredHits;
use crate::base::choice::Choice;
use crate::base::language::text;
use crate::base::problem::{Problem, Result};
use crate::formats::hit_log::cameras::LONGEST_CAMERA_SECS;
use crate::formats::hit_log::decimal_marks::DoubtfulCells;
use crate::formats::hit_log::logged_hits::{HitLog, LoggedHit, LoggedName, loses_digits};
use crate::formats::hit_log::sides::LoggedSides;
use crate::formats::hit_log::time_units::PlainTimes;
use crate::formats::hit_log::{LogColumn, TimeUnit};
use crate::formats::spreadsheet::undo_decimal;

impl GatheredHits<'_> {
    /// `later_warnings` follow its own.
    pub fn finish(mut self, later_warnings: Vec<Problem>) -> Result<HitLog> {
        let mut warnings = std::mem::take(&mut self.warnings);
        let thousands =
            self.evidence.settle(self.kind, self.mapping.decimal_mark, &mut warnings)?;
        self.correct_thousands(thousands);
        self.forget_columns_given_up();
        // A stable sort would need half as much memory again, so ties are broken by hand.
        self.rows.sort_unstable_by(|a, b| {
            a.time.total_cmp(&b.time).then(a.file_index.cmp(&b.file_index))
        });
        self.count_times_in_seconds()?;
        if self.clock.is_some_and(|clock| clock.has_left_summer_time) {
            warnings.push(Problem::new(text!(
                "the clock goes back by an hour, which is taken as the end of summer time, so the hits keep their order"
            )));
        }
        warnings.extend(lost_digits_warning(&self.rows));
        warnings.extend(self.camera_warnings());
        let mut other_columns = self.other_columns.finish(&mut warnings);
        warnings.extend(later_warnings);

        let texts = self.texts.into_strings();
        let names = self.names.iter().map(|pair| {
            let [name, id] = pair.map(|text| texts[text as usize].clone());
            LoggedName { name, id, is_target: false }
        });
        let mut names: Vec<_> = names.collect();
        self.rows.iter().for_each(|row| names[row.target as usize].is_target = true);
        Ok(HitLog {
            rows: self.rows,
            locations: self.locations,
            names,
            sides: LoggedSides::take_from(&mut other_columns),
            cameras: self.cameras,
            words: Vec::from_iter(self.words),
            other_columns,
            headers: self.headers,
            warnings,
            ..HitLog::default()
        })
    }

    fn camera_warnings(&mut self) -> impl Iterator<Item = Problem> {
        let ends = self.rows.first().zip(self.rows.last());
        let is_long =
            ends.is_some_and(|(first, last)| last.time - first.time > LONGEST_CAMERA_SECS);
        let too_long = (is_long && self.cameras.count() > 1).then(|| {
            Problem::new(text!(
                "the checks and spreading follow the camera only in the last {hours} hours; split the log",
                hours = LONGEST_CAMERA_SECS / 3600.0
            ))
        });
        self.cameras.warning.take().into_iter().chain(too_long)
    }

    /// Corrects the cells that were read as decimals, but whose mark separates thousands.
    fn correct_thousands(&mut self, thousands: DoubtfulCells) {
        for row in &mut self.rows {
            let misread = row.doubtful_cells.intersection(thousands);
            if misread.is_empty() {
                continue;
            }
            let location = self.locations.get_mut(row.file_index as usize).into_iter().flatten();
            let numbers = [&mut row.time, &mut row.amount, &mut row.max_health].into_iter();
            for (number, column) in numbers.chain(location).zip(LogColumn::NUMERIC) {
                if misread.has_column(column) {
                    *number = undo_decimal(*number);
                }
            }
        }
    }

    /// Takes back what such a column said before it proved to hold something else.
    fn forget_columns_given_up(&mut self) {
        let is_given_up = |column: LogColumn| self.is_given_up[column.index()];
        for row in &mut self.rows {
            row.is_critical &= !is_given_up(LogColumn::Critical);
            if is_given_up(LogColumn::MaxHealth) {
                row.max_health = f64::NAN;
            }
        }
        if is_given_up(LogColumn::Kind) {
            for &(file_index, effect) in &self.effects_without_kind {
                self.rows[file_index as usize].effect = effect;
            }
        }
    }

    /// Stamps count from the first hit, and plain numbers stay where they are.
    fn count_times_in_seconds(&mut self) -> Result<()> {
        let (Some(first), Some(last)) = (self.rows.first(), self.rows.last()) else {
            return Ok(());
        };
        let (first, last) = (first.time, last.time);
        if self.clock.is_some() {
            self.rows.iter_mut().for_each(|row| row.time -= first);
            return Ok(());
        }
        let header = self.headers.iter().find(|(column, _)| *column == LogColumn::Time);
        let header = header.map_or("", |(_, name)| name);
        let told = || match PlainTimes::of(header, self.rows.iter().map(|row| row.time)) {
            // After ten hours of play, a game's seconds look like a spreadsheet's dates.
            PlainTimes::DateSerials | PlainTimes::Doubtful if self.has_secs => {
                PlainTimes::In(TimeUnit::Seconds)
            }
            told => told,
        };
        let times = self.mapping.time_unit.map_or_else(told, PlainTimes::In);
        times.check(first, last)?;
        self.rows.iter_mut().for_each(|row| row.time = times.in_secs(row.time, first));
        Ok(())
    }
}

fn lost_digits_warning(rows: &[LoggedHit]) -> Option<Problem> {
    let mut lossy = rows.iter().map(|row| row.amount).filter(|&amount| loses_digits(amount));
    let first = lossy.next()?;
    let message = text!(
        "the game's f32 holds whole numbers exactly only to 16,777,216, so {count} of these hits lose \
         digits: {first} shows as {shown:.0}",
        count = 1 + lossy.count(),
        first,
        shown = f64::from(first as f32)
    );
    Some(Problem::new(message).in_field("amount"))
}
