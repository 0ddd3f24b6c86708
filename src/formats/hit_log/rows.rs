//! Turns a hit log's records into rows, cell by cell.

use std::borrow::Cow;
use std::collections::HashMap;

use csv::ByteRecord;

use super::header::{Column, Header};
use super::numbers::{Evidence, doubt_bit};
use super::{HitLog, Row};
use crate::base::files;
use crate::base::language::{Text, text};
use crate::base::problem::{Problem, Result};
use crate::base::time::Ticks;
use crate::base::user_text::excerpt;
use crate::formats::hit_log::{HitKind, MAX_HITS, loses_digits};
use crate::formats::spreadsheet::{self, Mark};

pub struct RowReader {
    header: Header,
    rows: Vec<Row>,
    locations: Vec<[f64; 3]>,
    /// Names stay bytes until all are in: together they show their encoding best.
    names: HashMap<Vec<u8>, u32>,
    evidence: Evidence,
}

impl RowReader {
    pub fn new(header: Header) -> Self {
        let names = HashMap::from([(Vec::new(), 0)]);
        Self {
            header,
            rows: Vec::new(),
            locations: Vec::new(),
            names,
            evidence: Evidence::default(),
        }
    }

    pub fn read(&mut self, record: &ByteRecord, line: u64) -> Result<()> {
        let blank = |cell: &[u8]| cell.trim_ascii().is_empty();
        // Logs that were joined end to end repeat their header.
        if record.iter().all(blank) || self.cell(record, Column::Time).eq_ignore_ascii_case(b"time")
        {
            return Ok(());
        }
        if !record.iter().skip(self.header.width).all(blank) {
            let advice = text!(
                "has more cells than the header; put quotes around a cell that holds the separator"
            );
            return Err(Problem::new(advice).at_line(line));
        }
        if self.rows.len() == MAX_HITS {
            return Err(Problem::new(text!("passes the limit of 10 million hits; split the log"))
                .at_line(line));
        }

        let mut doubts = 0;
        let mut numbers = [f64::NAN; Column::NUMERIC.len()];
        for column in Column::NUMERIC {
            let bytes = self.cell(record, column);
            if !bytes.is_empty() || matches!(column, Column::Time | Column::Amount) {
                let cell = text(bytes);
                let cell = cell.trim();
                let (number, reading) = spreadsheet::parse(cell)
                    .ok_or(text!("is not a number; write digits only, with no unit"))
                    .and_then(|parsed| check_range(column, parsed.0).map(|()| parsed))
                    .map_err(|why| self.bad_cell(record, column, line, why))?;
                numbers[column as usize] = number;
                doubts |= self.evidence.note(column, reading, cell, line);
            }
        }
        let [time, amount, max_health, x, y, z] = numbers;
        if [Column::X, Column::Y, Column::Z].iter().any(|&axis| self.header.place(axis).is_some()) {
            self.locations.push([x, y, z]);
        }
        let kind = self.kind(record, line)?;
        let [source, target] =
            [Column::Source, Column::Target].map(|column| self.intern(self.cell(record, column)));
        let place = self.rows.len() as u32;
        self.rows.push(Row { time, amount, max_health, target, source, place, doubts, kind });
        Ok(())
    }

    pub fn finish(mut self) -> Result<HitLog> {
        let mut warnings = std::mem::take(&mut self.header.warnings);
        let thousands = self.evidence.settle(self.header.delimiter, &mut warnings)?;
        for row in self.rows.iter_mut().filter(|row| row.doubts & thousands != 0) {
            let location = self.locations.get_mut(row.place as usize).into_iter().flatten();
            let numbers = [&mut row.time, &mut row.amount, &mut row.max_health].into_iter();
            for (number, column) in numbers.chain(location).zip(Column::NUMERIC) {
                if Mark::BOTH
                    .iter()
                    .any(|&mark| row.doubts & thousands & doubt_bit(column, mark) != 0)
                {
                    *number = (*number * 1000.0).round();
                }
            }
        }
        // Sorting in place spares half the log's memory; `place` keeps equal times in file order.
        self.rows.sort_unstable_by(|a, b| a.time.total_cmp(&b.time).then(a.place.cmp(&b.place)));
        warnings.extend(lost_digits_warning(&self.rows));
        if self.rows.is_empty() {
            warnings.push(Problem::new(text!("has a header but no hits")));
        }
        let names = decode_names(self.names);
        Ok(HitLog { rows: self.rows, locations: self.locations, names, warnings })
    }

    fn cell<'a>(&self, record: &'a ByteRecord, column: Column) -> &'a [u8] {
        self.header
            .place(column)
            .and_then(|place| record.get(place))
            .unwrap_or_default()
            .trim_ascii()
    }

    fn kind(&self, record: &ByteRecord, line: u64) -> Result<HitKind> {
        let either = |column, no: &[&str], yes: &[&str], advice| {
            let cell = text(self.cell(record, column));
            let among =
                |words: &[&str]| words.iter().any(|word| word.eq_ignore_ascii_case(cell.trim()));
            if among(no) || among(yes) {
                Ok(among(yes))
            } else {
                Err(self.bad_cell(record, column, line, advice))
            }
        };
        let critical = either(
            Column::Critical,
            &["", "0", "false", "no", "n", "0.0", "否"],
            &["1", "true", "yes", "y", "1.0", "是"],
            text!("is neither yes nor no; write 1 or 0, true or false, yes or no"),
        )?;
        let heal = either(
            Column::Kind,
            &["", "damage", "伤害"],
            &["heal", "healing", "治疗"],
            text!("is not a kind; write damage or heal"),
        )?;
        Ok(match (heal, critical) {
            (true, _) => HitKind::Heal,
            (false, true) => HitKind::Critical,
            (false, false) => HitKind::Damage,
        })
    }

    fn intern(&mut self, name: &[u8]) -> u32 {
        if name.is_empty() {
            return 0;
        }
        self.names.get(name).copied().unwrap_or_else(|| {
            let number = self.names.len() as u32;
            self.names.insert(name.into(), number);
            number
        })
    }

    fn bad_cell(&self, record: &ByteRecord, column: Column, line: u64, why: Text) -> Problem {
        let message = match self.cell(record, column) {
            [] => text!("is empty; fill it in or delete the row"),
            cell => text!("`{cell}` {why}", cell = excerpt(&text(cell)), why),
        };
        let place = self.header.place(column).unwrap_or_default() + 1;
        Problem::new(message)
            .in_field(text!("column {place} ({column})", place, column = column.name()))
            .at_line(line)
    }
}

/// A cell's text, with what a Chinese keyboard types in full width made ordinary.
fn text(cell: &[u8]) -> Cow<'_, str> {
    match str::from_utf8(cell) {
        Ok(ascii) if ascii.is_ascii() => ascii.into(),
        _ => files::decode(cell).chars().map(crate::base::user_text::half_width).collect(),
    }
}

fn check_range(column: Column, number: f64) -> Result<(), Text> {
    let (holds, why) = match column {
        Column::Time => {
            (number.abs() <= Ticks::LIMIT_SECS, text!("is out of range; write times in seconds"))
        }
        Column::Amount => {
            ((number as f32).is_finite(), text!("is not an amount the game can hold"))
        }
        Column::MaxHealth => {
            (number > 0.0 && number.is_finite(), text!("must be above 0, or left empty"))
        }
        _ => (number.abs() <= 1e9, text!("is outside the world; write places in cm")),
    };
    if holds { Ok(()) } else { Err(why) }
}

fn decode_names(interned: HashMap<Vec<u8>, u32>) -> Vec<String> {
    let mut names = vec![Vec::new(); interned.len()];
    for (name, number) in interned {
        names[number as usize] = name;
    }
    let foreign: Vec<_> =
        names.iter().filter(|name| !name.is_ascii()).take(1000).cloned().collect();
    let encoding = files::guess_encoding(&foreign.join(&b' '));
    names.iter().map(|name| encoding.decode(name).0.trim().to_owned()).collect()
}

fn lost_digits_warning(rows: &[Row]) -> Option<Problem> {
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
