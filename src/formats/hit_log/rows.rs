//! Turns the cells of a hit log into hits.

use std::borrow::Cow;
use std::collections::HashMap;

use csv::ByteRecord;

use super::decimal_marks::{DoubtfulCells, MarkEvidence};
use super::header::{LogColumn, LogHeader};
use super::{HitKind, HitLog, LoggedHit, MAX_HITS, loses_digits};
use crate::base::files;
use crate::base::language::{Text, text};
use crate::base::problem::{Problem, Result};
use crate::base::time::Ticks;
use crate::base::user_text::{excerpt, half_width};
use crate::formats::spreadsheet::{MarkClue, parse_number_with_clue, undo_decimal};

const MAX_COORDINATE_CM: f64 = 1e9;
/// How many names that are not ASCII are enough to guess their encoding from.
const ENCODING_SAMPLE_NAMES: usize = 1000;

/// A column whose cells say one of two things, and the words for each.
struct TwoWayColumn {
    column: LogColumn,
    no: &'static [&'static str],
    yes: &'static [&'static str],
    advice: fn() -> Text,
}

const IS_CRITICAL: TwoWayColumn = TwoWayColumn {
    column: LogColumn::Critical,
    no: &["", "0", "false", "no", "n", "0.0", "否"],
    yes: &["1", "true", "yes", "y", "1.0", "是"],
    advice: || text!("is neither yes nor no; write 1 or 0, true or false, yes or no"),
};

const IS_HEAL: TwoWayColumn = TwoWayColumn {
    column: LogColumn::Kind,
    no: &["", "damage", "伤害"],
    yes: &["heal", "healing", "治疗"],
    advice: || text!("is not a kind; write damage or heal"),
};

pub struct HitLogBuilder {
    header: LogHeader,
    has_locations: bool,
    rows: Vec<LoggedHit>,
    locations: Vec<[f64; 3]>,
    names: InternedNames,
    evidence: MarkEvidence,
}

impl HitLogBuilder {
    pub fn new(header: LogHeader) -> Self {
        let axes = [LogColumn::X, LogColumn::Y, LogColumn::Z];
        Self {
            has_locations: axes.iter().any(|&axis| header.cell_index(axis).is_some()),
            header,
            rows: Vec::new(),
            locations: Vec::new(),
            names: InternedNames::new(),
            evidence: MarkEvidence::default(),
        }
    }

    /// Adds the hit in this record, if it holds one.
    pub fn push(&mut self, record: &ByteRecord, line: u64) -> Result<()> {
        let cells = LogCells { header: &self.header, record, line };
        if cells.hold_no_hit() {
            return Ok(());
        }
        cells.check_width()?;
        if self.rows.len() == MAX_HITS {
            let problem = Problem::new(text!("passes the limit of 10 million hits; split the log"));
            return Err(problem.at_line(line));
        }

        let mut numbers = [f64::NAN; LogColumn::NUMERIC.len()];
        let mut doubtful_cells = DoubtfulCells::default();
        for column in LogColumn::NUMERIC {
            let bytes = cells.get(column);
            if bytes.is_empty() && !LogColumn::REQUIRED.contains(&column) {
                continue;
            }
            let cell = decode_cell(bytes);
            let cell = cell.trim();
            let (number, clue) =
                read_number(cell, column).map_err(|why| cells.problem(column, why))?;
            numbers[column as usize] = number;
            self.evidence.note(column, clue, cell, line);
            if let MarkClue::Doubtful(mark) = clue {
                doubtful_cells.insert(column, mark);
            }
        }
        let [time, amount, max_health, location @ ..] = numbers;
        if self.has_locations {
            self.locations.push(location);
        }
        self.rows.push(LoggedHit {
            time,
            amount,
            max_health,
            kind: cells.kind()?,
            source: self.names.index_of(cells.get(LogColumn::Source)),
            target: self.names.index_of(cells.get(LogColumn::Target)),
            file_index: self.rows.len() as u32,
            doubtful_cells,
        });
        Ok(())
    }

    pub fn finish(mut self) -> Result<HitLog> {
        let mut warnings = std::mem::take(&mut self.header.warnings);
        let thousands = self.evidence.settle(self.header.separator, &mut warnings)?;
        self.correct_thousands(thousands);
        // A stable sort would need half as much memory again, so ties are broken by hand.
        self.rows.sort_unstable_by(|a, b| {
            a.time.total_cmp(&b.time).then(a.file_index.cmp(&b.file_index))
        });
        warnings.extend(lost_digits_warning(&self.rows));
        if self.rows.is_empty() {
            warnings.push(Problem::new(text!("has a header but no hits")));
        }
        let names = self.names.decode();
        Ok(HitLog { rows: self.rows, locations: self.locations, names, warnings })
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
}

/// One record, whose cells are found by their columns.
struct LogCells<'a> {
    header: &'a LogHeader,
    record: &'a ByteRecord,
    line: u64,
}

impl LogCells<'_> {
    /// Empty if the log has no such column, or the row stops short of it.
    fn get(&self, column: LogColumn) -> &[u8] {
        let cell = self.header.cell_index(column).and_then(|index| self.record.get(index));
        cell.unwrap_or_default().trim_ascii()
    }

    /// The row is blank, or repeats the header because several logs were joined end to end.
    fn hold_no_hit(&self) -> bool {
        self.record.iter().all(is_blank) || self.get(LogColumn::Time).eq_ignore_ascii_case(b"time")
    }

    fn check_width(&self) -> Result<()> {
        if self.record.iter().skip(self.header.width).all(is_blank) {
            return Ok(());
        }
        let message = text!(
            "has more cells than the header; put quotes around a cell that holds the separator"
        );
        Err(Problem::new(message).at_line(self.line))
    }

    fn kind(&self) -> Result<HitKind> {
        let is_critical = self.says_yes(&IS_CRITICAL)?;
        Ok(if self.says_yes(&IS_HEAL)? {
            HitKind::Heal
        } else if is_critical {
            HitKind::Critical
        } else {
            HitKind::Damage
        })
    }

    fn says_yes(&self, question: &TwoWayColumn) -> Result<bool> {
        let cell = decode_cell(self.get(question.column));
        let cell = cell.trim();
        let is_among = |words: &[&str]| words.iter().any(|word| word.eq_ignore_ascii_case(cell));
        if is_among(question.no) {
            Ok(false)
        } else if is_among(question.yes) {
            Ok(true)
        } else {
            Err(self.problem(question.column, (question.advice)()))
        }
    }

    fn problem(&self, column: LogColumn, why: Text) -> Problem {
        let message = match self.get(column) {
            [] => text!("is empty; fill it in or delete the row"),
            cell => text!("`{cell}` {why}", cell = excerpt(&decode_cell(cell)), why),
        };
        let place = self.header.cell_index(column).unwrap_or_default() + 1;
        Problem::new(message)
            .in_field(text!("column {place} ({column})", place, column = column.name()))
            .at_line(self.line)
    }
}

fn is_blank(cell: &[u8]) -> bool {
    cell.trim_ascii().is_empty()
}

/// A cell's text, with what a Chinese keyboard types in full width made ordinary.
fn decode_cell(cell: &[u8]) -> Cow<'_, str> {
    match str::from_utf8(cell) {
        Ok(text) if text.is_ascii() => text.into(),
        _ => files::decode(cell).chars().map(half_width).collect(),
    }
}

fn read_number(cell: &str, column: LogColumn) -> Result<(f64, MarkClue), Text> {
    let Some((number, clue)) = parse_number_with_clue(cell) else {
        return Err(text!("is not a number; write digits only, with no unit"));
    };
    match column {
        LogColumn::Time if number.abs() > Ticks::LIMIT_SECS => {
            Err(text!("is out of range; write times in seconds"))
        }
        LogColumn::Amount if !(number as f32).is_finite() => {
            Err(text!("is not an amount the game can hold"))
        }
        LogColumn::MaxHealth if number <= 0.0 || !number.is_finite() => {
            Err(text!("must be above 0, or left empty"))
        }
        LogColumn::X | LogColumn::Y | LogColumn::Z if number.abs() > MAX_COORDINATE_CM => {
            Err(text!("is outside the world; write places in cm"))
        }
        _ => Ok((number, clue)),
    }
}

/// The index of each name. Names stay bytes until all are in, because one alone is too short to
/// guess an encoding from.
struct InternedNames(HashMap<Vec<u8>, u32>);

impl InternedNames {
    const EMPTY_NAME: u32 = 0;

    fn new() -> Self {
        Self(HashMap::from([(Vec::new(), Self::EMPTY_NAME)]))
    }

    fn index_of(&mut self, name: &[u8]) -> u32 {
        // This spares a log with no names two hashes for each row.
        if name.is_empty() {
            return Self::EMPTY_NAME;
        }
        if let Some(&index) = self.0.get(name) {
            return index;
        }
        let index = self.0.len() as u32;
        self.0.insert(name.into(), index);
        index
    }

    /// The names in the order of their indices.
    fn decode(self) -> Vec<String> {
        let mut names = vec![Vec::new(); self.0.len()];
        for (name, index) in self.0 {
            names[index as usize] = name;
        }
        let not_ascii = names.iter().filter(|name| !name.is_ascii());
        let sample: Vec<_> = not_ascii.take(ENCODING_SAMPLE_NAMES).cloned().collect();
        let encoding = files::guess_encoding(&sample.join(&b' '));
        names.iter().map(|name| encoding.decode(name).0.trim().to_owned()).collect()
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
