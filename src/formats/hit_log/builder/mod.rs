//! Decides which rows are hits, and gathers them into a log.

mod categories;
mod hits;
mod layouts;

use categories::HitCategories;
use hits::GatheredHits;
use layouts::KnownLayouts;

use super::layout::RowLayout;
use super::row::{CellNames, LogKind, LogRow};
use super::spelling::{decode_cell, is_word};
use super::{HitLog, LogColumn, LogMapping, MAX_HITS};
use crate::base::language::{Text, grouped, text};
use crate::base::problem::{Problem, Result};

/// Some rows that gave no hit for one reason.
#[derive(Default)]
struct PassedRows {
    count: u64,
    first_lines: Vec<u64>,
}

impl PassedRows {
    fn add(&mut self, line: u64) {
        const LINES_NAMED: usize = 5;
        self.count += 1;
        if self.first_lines.len() < LINES_NAMED {
            self.first_lines.push(line);
        }
    }

    fn lines(&self) -> Text {
        let more = (self.count > self.first_lines.len() as u64).then(|| "…".to_owned());
        Text::join(self.first_lines.iter().map(u64::to_string).chain(more), ", ")
    }
}

pub struct HitLogBuilder<'a> {
    kind: LogKind,
    mapping: &'a LogMapping,
    layouts: KnownLayouts<'a>,
    hits: GatheredHits<'a>,
    /// It is there for Unreal's log, unless a filter chooses the category.
    categories: Option<HitCategories>,
    rows_filtered: u64,
    /// Lines of Unreal's log that say nothing of an amount, as most of its lines do.
    other_lines: PassedRows,
    bad_rows: PassedRows,
    first_bad_row: Option<Problem>,
}

impl<'a> HitLogBuilder<'a> {
    /// `header` has a table's names.
    pub fn new(kind: LogKind, header: &CellNames, mapping: &'a LogMapping) -> Result<Self> {
        Ok(Self {
            kind,
            mapping,
            layouts: KnownLayouts::new(kind, header, mapping)?,
            hits: GatheredHits::new(kind, mapping),
            categories: HitCategories::unless_chosen(kind, mapping),
            rows_filtered: 0,
            other_lines: PassedRows::default(),
            bad_rows: PassedRows::default(),
            first_bad_row: None,
        })
    }

    /// Adds the hit in this row, if it holds one.
    pub fn push(&mut self, row: &LogRow) -> Result<()> {
        if row.is_blank() {
            return Ok(());
        }
        if let Some(fault) = &row.fault {
            return self.note_bad_row(Problem::new(fault), row.line);
        }
        let known = self.layouts.of(row);
        let layout = &known.layout;
        if repeats_header(row, layout, self.kind) {
            return Ok(());
        }
        if !layout.keeps(row, self.mapping) {
            self.rows_filtered += 1;
            return Ok(());
        }
        let lacking = lacking_column(row, layout);
        if self.kind == LogKind::Unreal && lacking == Some(LogColumn::Amount) {
            self.other_lines.add(row.line);
            return Ok(());
        }
        if let Some(categories) = &mut self.categories {
            categories.note(row);
        }
        if self.hits.count() >= MAX_HITS {
            let problem = Problem::new(text!("passes the limit of 10 million hits; split the log"));
            return Err(problem.at_line(row.line));
        }
        let pushed = match lacking {
            Some(column) => Err(not_a_hit(column, layout, self.mapping)),
            None => check_width(row, layout, self.kind).and_then(|()| self.hits.push(row, known)),
        };
        pushed.or_else(|problem| self.note_bad_row(problem, row.line))
    }

    pub fn hit_count(&self) -> usize {
        self.hits.count()
    }

    /// Whether no row has yet been a hit, good or bad.
    pub fn is_waiting(&self) -> bool {
        self.hits.count() == 0 && self.first_bad_row.is_none()
    }

    fn note_bad_row(&mut self, problem: Problem, line: u64) -> Result<()> {
        if !self.mapping.skips_bad_rows {
            return Err(problem.at_line(line));
        }
        self.bad_rows.add(line);
        self.first_bad_row.get_or_insert(problem.at_line(line));
        Ok(())
    }

    pub fn finish(mut self) -> Result<HitLog> {
        self.categories.as_ref().map_or(Ok(()), HitCategories::check)?;
        let mut warnings = Vec::new();
        if self.hits.count() == 0 {
            self.explain_no_hits()?;
            warnings.push(Problem::new(text!("has a header but no hits")));
        } else {
            warnings.extend(self.layouts.mapped_but_unseen());
        }
        if let Some(first) = self.first_bad_row.take() {
            warnings.push(Problem::new(text!(
                "bad rows that were skipped: {count}, on lines {lines}. The first: {first}",
                count = grouped(self.bad_rows.count),
                lines = self.bad_rows.lines(),
                first
            )));
        }
        if self.other_lines.count > 0 {
            warnings.push(Problem::new(text!(
                "lines with no amount, which are not hits: {count}, on lines {lines}. A row filter (hits.keep) leaves them out",
                count = grouped(self.other_lines.count),
                lines = self.other_lines.lines()
            )));
        }
        Ok(HitLog { skipped_rows: self.bad_rows.count, ..self.hits.finish(warnings)? })
    }

    /// A log that has rows, but no hit among them, was not read as it was meant.
    fn explain_no_hits(&mut self) -> Result<()> {
        if let Some(problem) = self.first_bad_row.take() {
            return Err(problem);
        }
        let seen = self.layouts.seen_names();
        if self.other_lines.count > 0 || (self.kind == LogKind::Unreal && self.rows_filtered == 0) {
            return Err(seen.lacks(LogColumn::Amount, self.mapping));
        }
        if self.rows_filtered == 0 {
            return Ok(());
        }
        let advice = text!(
            "none of the {count} rows passes the row filter; check its column and values. The log's columns are {columns}",
            count = grouped(self.rows_filtered),
            columns = seen.list()
        );
        Err(Problem::new(advice).in_field("hits.keep"))
    }
}

/// Several logs may have been joined end to end.
fn repeats_header(row: &LogRow, layout: &RowLayout, kind: LogKind) -> bool {
    let cell = row.cell(layout.cell_of(LogColumn::Time));
    let is_name = |name: &str| !name.is_empty() && cell.eq_ignore_ascii_case(name.as_bytes());
    kind.header_line().is_some() && layout.name_of(LogColumn::Time).is_some_and(is_name)
}

/// A row with names of its own may lack a required column. A miss needs no amount.
fn lacking_column(row: &LogRow, layout: &RowLayout) -> Option<LogColumn> {
    let is_miss = || is_word(&decode_cell(row.cell(layout.cell_of(LogColumn::Kind))));
    if layout.cell_of(LogColumn::Amount).is_none() && !is_miss() {
        return Some(LogColumn::Amount);
    }
    layout.cell_of(LogColumn::Time).is_none().then_some(LogColumn::Time)
}

fn not_a_hit(lacking: LogColumn, layout: &RowLayout, mapping: &LogMapping) -> Problem {
    Problem::new(text!(
        "this row has no \"{name}\", only {columns}; set hits.columns.{key}, or leave out such rows with a row filter (hits.keep)",
        name = mapping.column(lacking).unwrap_or(lacking.key()),
        columns = layout.names.list(),
        key = lacking.key()
    ))
}

fn check_width(row: &LogRow, layout: &RowLayout, kind: LogKind) -> Result<()> {
    let mut surplus = layout.names.written.len()..row.cells.len();
    if kind.header_line().is_none() || surplus.all(|index| row.cell(Some(index)).is_empty()) {
        return Ok(());
    }
    Err(Problem::new(text!(
        "has more cells than the header; put quotes around a cell that holds the separator"
    )))
}
