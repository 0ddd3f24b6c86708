//! Proposes how to read a log, from its columns' names and from what they hold.
//!
//! A proposal is only ever shown to the user. No log is read by one that they have not accepted.

use super::cells::{WrittenKind, is_number_or_time, read_critical, read_kind, read_number};
use super::likeness::{FEWEST_TO_JUDGE, is_clock, runs_like_a_fight, unit_of, vary_like_amounts};
use super::sample::distinct_cells;
use super::spelling::{decode_cell, is_word, plain_name, words_of};
use super::time_formats::formats_of;
use super::time_units::PlainTimes;
use super::times::{LogClock, Stamp};
use super::{AmountForm, LogColumn, LogMapping, LogSample, RowFilter, SampledRow, TimeUnit};
use crate::base::choice::Choice;
use crate::formats::spreadsheet::parse_number_with_clue;

/// A column with more values than this says what a row holds, and not what kind of row it is.
const MOST_KINDS_OF_ROW: usize = 12;

/// Words in a column's name that suggest what it holds, from the surest.
fn hints(column: LogColumn) -> &'static [&'static str] {
    match column {
        LogColumn::Time => &["time", "ts", "t", "date", "elapsed", "时间"],
        LogColumn::Amount => &["damage", "dmg", "dealt", "amount", "伤害", "total", "value"],
        LogColumn::MaxHealth => &["maxhealth", "maxhp"],
        LogColumn::X => &["x"],
        LogColumn::Y => &["y"],
        LogColumn::Z => &["z"],
        LogColumn::Critical => &["crit", "暴击"],
        LogColumn::Kind => &["kind"],
        LogColumn::Source => {
            &["source", "attacker", "instigator", "caster", "actor", "by", "src", "from", "攻击"]
        }
        LogColumn::Target => &["target", "victim", "defender", "dest", "dst", "to", "目标"],
        LogColumn::TargetId => &["targetid", "targetguid", "victimid", "destguid"],
    }
}

/// Words in a name that say that its numbers are neither times nor amounts.
const OTHER_NUMBERS: [&str; 22] = [
    "id", "guid", "uid", "index", "seq", "type", "flag", "flags", "x", "y", "z", "pos", "position",
    "location", "health", "hp", "level", "tick", "frame", "distance", "duration", "overkill",
];

pub(super) fn is_named_as(column: LogColumn, name: &str) -> bool {
    hints(column).iter().any(|hint| has_hint(name, hint))
}

/// A short hint must be a whole word of the name, or `t` would be found in nearly any.
fn has_hint(name: &str, hint: &str) -> bool {
    const SHORTEST_PART_BYTES: usize = 4;
    if hint.len() >= SHORTEST_PART_BYTES {
        return plain_name(name).contains(hint);
    }
    words_of(name).iter().any(|word| word == hint)
}

fn can_hold(column: LogColumn, cell: &str) -> bool {
    let cell = &*decode_cell(cell.as_bytes());
    let is_number = || read_number(cell, column, TimeUnit::Milliseconds).is_ok();
    match column {
        LogColumn::Time => is_number() || is_number_or_time(cell),
        LogColumn::Amount => is_number() || is_word(cell),
        LogColumn::MaxHealth | LogColumn::X | LogColumn::Y | LogColumn::Z => is_number(),
        LogColumn::Critical => read_critical(cell).is_ok(),
        LogColumn::Kind => read_kind(cell).is_ok(),
        LogColumn::Source | LogColumn::Target | LogColumn::TargetId => true,
    }
}

impl LogSample {
    /// `own`, without what does not suit this log, and with a guess at what it leaves open.
    pub fn guess(&self, own: &LogMapping) -> LogMapping {
        let mut mapping = self.parts_that_suit(own);
        if self.is_open(&mapping, LogColumn::Time) {
            let found = self.guess_time(&mapping);
            mapping.set_column(LogColumn::Time, found.map(|index| self.columns[index].clone()));
        }
        self.guess_column(&mut mapping, LogColumn::Amount);
        if mapping.filters.is_empty() {
            mapping.filters.extend(self.guess_filter(&mapping));
        }
        // The id goes before the target, whose hints would match it too.
        let optional = LogColumn::ALL.iter().copied().filter(|column| !column.is_required());
        for column in [LogColumn::TargetId].into_iter().chain(optional) {
            self.guess_column(&mut mapping, column);
        }
        self.guess_forms(&mut mapping);
        mapping
    }

    fn is_open(&self, mapping: &LogMapping, column: LogColumn) -> bool {
        self.columns_read(mapping)[column.index()].is_none() && mapping.column(column).is_none()
    }

    /// The columns that are not yet read, and whose names and cells allow them to be `column`.
    fn able_columns(&self, mapping: &LogMapping, column: LogColumn) -> Vec<usize> {
        let (read, rows) = (self.columns_read(mapping), self.rows_kept(mapping));
        let is_allowed = |name: &str| match column {
            LogColumn::Time | LogColumn::Amount => {
                !words_of(name).iter().any(|word| OTHER_NUMBERS.contains(&&**word))
            }
            // A popup shows where the victim is, and is compared with the victim's health.
            LogColumn::MaxHealth | LogColumn::X | LogColumn::Y | LogColumn::Z => {
                is_named_as(LogColumn::Target, name)
                    || !(is_named_as(LogColumn::Source, name) || has_hint(name, "camera"))
            }
            _ => true,
        };
        let has_own_form = column == LogColumn::Time && mapping.time_format.is_some();
        let free = (0..self.columns.len()).filter(|index| !read.contains(&Some(*index)));
        let allowed = free.filter(|&index| is_allowed(&self.columns[index]));
        allowed.filter(|&index| has_own_form || mostly_holds(&rows, index, column)).collect()
    }

    fn guess_column(&self, mapping: &mut LogMapping, column: LogColumn) {
        if !self.is_open(mapping, column) {
            return;
        }
        let (mut able, rows) = (self.able_columns(mapping, column), self.rows_kept(mapping));
        match column {
            LogColumn::Amount => able.retain(|&index| {
                let numbers = numbers_in(&rows, index);
                numbers.len() < FEWEST_TO_JUDGE
                    || numbers.iter().any(|it| it.abs() > 1.0 || it.fract() != 0.0)
            }),
            LogColumn::Source | LogColumn::Target => able.sort_by_key(|&index| {
                (!has_hint(&self.columns[index], "name"), !numbers_in(&rows, index).is_empty())
            }),
            _ => able.sort_by_key(|&index| !is_named_as(LogColumn::Target, &self.columns[index])),
        }
        let found = self.by_name(column, &able).or_else(|| self.by_cells(column, &able, &rows));
        mapping.set_column(column, found.map(|index| self.columns[index].clone()));
    }

    /// Whatever its name, a column is the time only if it runs like one.
    fn guess_time(&self, mapping: &LogMapping) -> Option<usize> {
        let rows = self.rows_kept(mapping);
        let is_stamped = |&index: &usize| stamp_format(&rows, index, mapping).is_some();
        let runs_as_numbers = |index: usize| {
            let numbers = numbers_in(&rows, index);
            let unit = match unit_of(&self.columns[index], &numbers) {
                PlainTimes::Doubtful => PlainTimes::In(TimeUnit::Milliseconds),
                unit => unit,
            };
            let secs = |unit: PlainTimes| -> Vec<_> {
                numbers.iter().map(|&it| unit.in_secs(it, numbers[0])).collect()
            };
            runs_like_a_fight(&secs(mapping.time_unit.map_or(unit, PlainTimes::In)))
        };
        let mut able = self.able_columns(mapping, LogColumn::Time);
        able.retain(|index| is_stamped(index) || runs_as_numbers(*index));
        let names_unit = |&index: &usize| TimeUnit::named_in(&self.columns[index]).is_some();
        self.by_name(LogColumn::Time, &able)
            .or_else(|| able.iter().copied().find(names_unit))
            .or_else(|| able.iter().copied().find(is_stamped))
            .or_else(|| only(able.iter().copied().filter(|&it| is_clock(&numbers_in(&rows, it)))))
    }

    /// Guesses how the times and the amounts are written.
    fn guess_forms(&self, mapping: &mut LogMapping) {
        let (read, rows) = (self.columns_read(mapping), self.rows_kept(mapping));
        if let Some(time) = read[LogColumn::Time.index()] {
            if let Some(format) = stamp_format(&rows, time, mapping) {
                mapping.time_format = format;
            } else if unit_of(&self.columns[time], &numbers_in(&rows, time)) == PlainTimes::Doubtful
            {
                mapping.time_unit.get_or_insert(TimeUnit::Milliseconds);
            }
        }
        if let Some(amount) = read[LogColumn::Amount.index()] {
            let amounts = numbers_in(&rows, amount);
            if 2 * amounts.iter().filter(|&&amount| amount < 0.0).count() > amounts.len() {
                mapping.amount_form = AmountForm::Signed;
            }
        }
    }

    /// If a required column is gone, the mapping was made for another game's log.
    pub fn parts_that_suit(&self, own: &LogMapping) -> LogMapping {
        let mut mapping = own.clone();
        for (&column, read) in LogColumn::ALL.iter().zip(self.columns_read(own)) {
            if read.is_none() && own.column(column).is_some_and(|name| !name.is_empty()) {
                if column.is_required() {
                    let (sheet, pattern) = (mapping.sheet, mapping.pattern);
                    return LogMapping { sheet, pattern, ..LogMapping::default() };
                }
                mapping.set_column(column, None);
            }
        }
        if self.rows_kept(own).is_empty() {
            mapping.filters.clear();
        }
        mapping
    }

    fn by_name(&self, column: LogColumn, able: &[usize]) -> Option<usize> {
        let with_hint = |hint| able.iter().copied().find(|&it| has_hint(&self.columns[it], hint));
        hints(column).iter().copied().find_map(with_hint)
    }

    /// The amount is always looked for. So is the kind. The others are only where names say nothing.
    fn by_cells(&self, column: LogColumn, able: &[usize], rows: &[&SampledRow]) -> Option<usize> {
        let values = |index: usize| distinct_cells(rows.iter().copied(), index, usize::MAX);
        let is_wordy = |&index: &usize| !values(index).iter().all(|it| is_number_or_time(it));
        let mut able = able.iter().copied();
        match column {
            // Of two columns that both vary as amounts do, either could be the wrong one.
            LogColumn::Amount => only(able.filter(|&it| vary_like_amounts(&numbers_in(rows, it)))),
            // Whatever it is called, heals would otherwise be played as damage.
            LogColumn::Kind => able.find(|&index| {
                let count =
                    |kind| rows.iter().filter(|row| read_kind(row.cell(index)) == Ok(kind)).count();
                count(WrittenKind::Heal) > 0
                    && count(WrittenKind::Heal) + count(WrittenKind::Damage) == rows.len()
            }),
            _ if self.has_names => None,
            LogColumn::Critical => only(able.filter(|&index| values(index).len() == 2)),
            // Logs name who hits before who is hit, and one name alone is the target.
            LogColumn::Source => able.clone().filter(is_wordy).nth(1).and(able.find(is_wordy)),
            LogColumn::Target => able.find(is_wordy),
            _ => None,
        }
    }

    /// Looks for a column that says what kind of row each is, and so tells the hits from the rest.
    fn guess_filter(&self, mapping: &LogMapping) -> Option<RowFilter> {
        let read = self.columns_read(mapping);
        let cell = |row: &SampledRow, column: LogColumn| {
            read[column.index()].map_or(String::new(), |index| row.cell(index).to_owned())
        };
        let is_hit = |row: &&SampledRow| {
            let has = |column| can_hold(column, &cell(row, column));
            has(LogColumn::Time) && (has(LogColumn::Amount) || is_word(&cell(row, LogColumn::Kind)))
        };
        let (hits, others): (Vec<_>, Vec<_>) = self.rows.iter().partition(is_hit);
        if hits.is_empty() || others.is_empty() {
            return None;
        }
        (0..self.columns.len()).filter(|index| !read.contains(&Some(*index))).find_map(|index| {
            let values = distinct_cells(hits.iter().copied(), index, MOST_KINDS_OF_ROW + 1);
            let is_few = values.len() <= MOST_KINDS_OF_ROW.min(hits.len().div_ceil(2));
            let values = values.into_iter().map(String::from).collect();
            let filter = RowFilter { column: self.columns[index].clone(), values };
            let keeps = |row: &&SampledRow| filter.keeps(row.cell(index).as_bytes());
            (is_few && hits.iter().all(keeps) && !others.iter().any(keeps)).then_some(filter)
        })
    }
}

/// Rows that are not hits may have anything in the column, so half of its cells are enough.
fn mostly_holds(rows: &[&SampledRow], index: usize, column: LogColumn) -> bool {
    let filled = rows.iter().map(|row| row.cell(index)).filter(|cell| !cell.is_empty());
    let holding = filled.clone().filter(|cell| can_hold(column, cell)).count();
    holding > 0 && 2 * holding >= filled.count()
}

fn only(mut columns: impl Iterator<Item = usize>) -> Option<usize> {
    columns.next().filter(|_| columns.next().is_none())
}

fn numbers_in(rows: &[&SampledRow], index: usize) -> Vec<f64> {
    rows.iter().filter_map(|row| Some(parse_number_with_clue(row.cell(index))?.0)).collect()
}

/// The time format by which a column's stamps run like a fight. It is `Some(None)` if they need none.
///
/// Neighbouring rows are close in time. That settles whether `2/3` follows `1/3` by a day or a month.
fn stamp_format(
    rows: &[&SampledRow],
    index: usize,
    mapping: &LogMapping,
) -> Option<Option<String>> {
    let cells: Vec<_> =
        rows.iter().map(|row| row.cell(index)).filter(|it| !it.is_empty()).collect();
    let length_by = |format: &Option<String>| {
        let read = |cell: &&str| match format {
            Some(format) => Stamp::parse_as(format, cell).ok(),
            None => Stamp::parse(cell),
        };
        let stamps: Vec<_> = cells.iter().filter_map(read).collect();
        let mut clock = LogClock::starting_at(*stamps.first()?);
        let mut secs = Vec::new();
        for stamp in stamps {
            clock = clock.at(stamp)?;
            secs.push(clock.secs());
        }
        (2 * secs.len() > cells.len() && runs_like_a_fight(&secs))
            .then(|| (cells.len() - secs.len(), clock.secs().abs() as u64))
    };
    if length_by(&mapping.time_format).is_some() {
        return Some(mapping.time_format.clone());
    }
    let formats = formats_of(cells.get(cells.len() / 2)?).into_iter().map(Some);
    let fitting = formats.filter_map(|format| Some((length_by(&format)?, format)));
    fitting.min_by_key(|(length, _)| *length).map(|(_, format)| format)
}
