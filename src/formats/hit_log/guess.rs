//! Proposes how to read a log, from its columns' names and from what they hold.
//!
//! A proposal is only ever shown to the user. No log is read by one that they have not accepted.

use super::cells::{is_number_or_time, read_critical, read_kind, read_number};
use super::sample::distinct_cells;
use super::spelling::{decode_cell, is_word, plain_name};
use super::times::Stamp;
use super::{LogColumn, LogMapping, LogSample, RowFilter, SampledRow, TimeUnit};
use crate::base::choice::Choice;

/// A column with more values than this says what a row holds, and not what kind of row it is.
const MOST_KINDS_OF_ROW: usize = 12;

/// Words in a column's name that suggest what it holds, from the surest.
fn hints(column: LogColumn) -> &'static [&'static str] {
    match column {
        LogColumn::Time => &["time", "ts", "t", "date", "tick", "elapsed", "时间"],
        LogColumn::Amount => &["amount", "dealt", "total", "damage", "dmg", "value", "伤害"],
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

/// A short hint must be a whole word of the name, or `t` would be found in nearly any.
fn has_hint(name: &str, hint: &str) -> bool {
    const SHORTEST_PART_BYTES: usize = 4;
    if hint.len() >= SHORTEST_PART_BYTES {
        return plain_name(name).contains(hint);
    }
    name.split(|letter: char| !letter.is_alphanumeric()).any(|word| word.eq_ignore_ascii_case(hint))
}

fn can_hold(column: LogColumn, cell: &str) -> bool {
    let cell = &*decode_cell(cell.as_bytes());
    let is_number = || read_number(cell, column, TimeUnit::Milliseconds).is_ok();
    match column {
        LogColumn::Time => is_number() || Stamp::parse(cell).is_some(),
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
        // The id goes before the target, whose hints would match it too.
        let order =
            [LogColumn::Time, LogColumn::TargetId].into_iter().chain(LogColumn::ALL.to_vec());
        for column in order {
            let read = self.columns_read(&mapping);
            if read[column.index()].is_some() || mapping.column(column).is_some() {
                continue;
            }
            let rows = self.rows_kept(&mapping);
            let free = (0..self.columns.len()).filter(|index| !read.contains(&Some(*index)));
            let able: Vec<_> = free.filter(|&index| mostly_holds(&rows, index, column)).collect();
            let found = self.by_name(column, &able).or_else(|| self.by_cells(column, &able, &rows));
            mapping.set_column(column, found.map(|index| self.columns[index].clone()));
        }
        if let Some(time) = self.columns_read(&mapping)[LogColumn::Time.index()]
            && self.counts_milliseconds(time)
        {
            mapping.time_unit = TimeUnit::Milliseconds;
        }
        if mapping.filters.is_empty() {
            mapping.filters.extend(self.guess_filter(&mapping));
        }
        mapping
    }

    /// If a required column is gone, the mapping was made for another game's log.
    fn parts_that_suit(&self, own: &LogMapping) -> LogMapping {
        let mut mapping = own.clone();
        for (&column, read) in LogColumn::ALL.iter().zip(self.columns_read(own)) {
            if read.is_none() && own.column(column).is_some_and(|name| !name.is_empty()) {
                if column.is_required() {
                    return LogMapping::default();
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

    /// A required column is always looked for. The others are only where names say nothing.
    fn by_cells(&self, column: LogColumn, able: &[usize], rows: &[&SampledRow]) -> Option<usize> {
        let values = |index: usize| distinct_cells(rows.iter().copied(), index, usize::MAX);
        let is_wordy = |&index: &usize| !values(index).iter().all(|it| is_number_or_time(it));
        let mut able = able.iter().copied();
        match column {
            LogColumn::Time => {
                let is_stamped =
                    |&index: &usize| values(index).iter().any(|it| Stamp::parse(it).is_some());
                able.clone().find(is_stamped).or_else(|| able.find(|&it| rises(&values(it))))
            }
            LogColumn::Amount => able.min_by_key(|&index| {
                let values = values(index);
                let largest =
                    values.iter().filter_map(|it| it.parse::<f64>().ok()).fold(0.0, f64::max);
                std::cmp::Reverse((values.len(), largest as u64))
            }),
            _ if self.has_names => None,
            LogColumn::Critical => able.find(|&index| values(index).len() == 2),
            // Logs name who hits before who is hit, and one name alone is the target.
            LogColumn::Source => able.clone().filter(is_wordy).nth(1).and(able.find(is_wordy)),
            LogColumn::Target => able.find(is_wordy),
            _ => None,
        }
    }

    fn counts_milliseconds(&self, time: usize) -> bool {
        let is_too_large_for_seconds = |cell: &&str| {
            let read_in = |unit| read_number(cell, LogColumn::Time, unit);
            read_in(TimeUnit::Seconds).is_err() && read_in(TimeUnit::Milliseconds).is_ok()
        };
        TimeUnit::is_named_milliseconds(&self.columns[time])
            || self.values_in(time, 1).iter().any(is_too_large_for_seconds)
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

/// Whether numbers grow from row to row, but for a few that are out of order.
fn rises(cells: &[&str]) -> bool {
    let numbers: Vec<f64> =
        cells.iter().filter_map(|it| it.replace(',', ".").parse().ok()).collect();
    let steps_up = numbers.windows(2).filter(|pair| pair[0] < pair[1]).count();
    steps_up > 0 && 4 * steps_up >= 3 * (numbers.len() - 1)
}
