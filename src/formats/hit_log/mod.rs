//! Hit logs, as spreadsheets and telemetry write them.
//!
//! A log may have ten million rows, so the file is streamed and never held whole. `header` finds
//! the columns, `records` splits the rest into cells, and `rows` turns the cells into hits.

mod decimal_marks;
mod header;
mod records;
mod rows;

use std::fs::File;
use std::io::{BufRead, BufReader, Read};
use std::path::Path;

use decimal_marks::DoubtfulCells;
use encoding_rs_io::DecodeReaderBytesBuilder;
use header::LogHeader;
use records::LogRecords;
use rows::HitLogBuilder;

use crate::base::files;
use crate::base::problem::{Problem, Result};
use crate::base::progress::Progress;

pub const MAX_HITS: usize = 10_000_000;
const READ_BUFFER_BYTES: usize = 1 << 16;
/// An `f32` holds every whole number up to this one exactly.
const F32_EXACT_LIMIT: f64 = 16_777_216.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HitKind {
    Damage,
    Critical,
    Heal,
}

/// One row of a log.
#[derive(Clone, Copy, Debug)]
pub struct LoggedHit {
    /// In seconds.
    pub time: f64,
    pub amount: f64,
    /// NaN for an empty cell, because an `Option` would take another 8 bytes.
    max_health: f64,
    /// An index into [`HitLog::names`].
    pub target: u32,
    /// An index into [`HitLog::names`].
    pub source: u32,
    /// How many hits stand above this one in the file.
    file_index: u32,
    doubtful_cells: DoubtfulCells,
    pub kind: HitKind,
}

// Each byte more would cost the largest log another 10 MB.
const _: () = assert!(size_of::<LoggedHit>() == 40);

#[derive(Debug)]
pub struct HitLog {
    /// In time order.
    pub rows: Vec<LoggedHit>,
    /// In file order, with NaN for an empty cell. A log with no X, Y or Z column has none.
    locations: Vec<[f64; 3]>,
    /// Each source and target once. The first name is empty, and stands for an empty cell.
    pub names: Vec<String>,
    pub warnings: Vec<Problem>,
}

/// A log never changes, so identity stands in for comparing ten million rows.
impl PartialEq for HitLog {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

impl HitLog {
    pub fn open(path: &Path, progress: &Progress) -> Result<Self> {
        let file = File::open(path).map_err(|error| files::cannot_read(path, &error))?;
        progress.begin(file.metadata().map_or(0, |metadata| metadata.len()));
        Self::read(progress.track(file))
    }

    pub fn read(input: impl Read) -> Result<Self> {
        let mut input = ascii_compatible(input);
        let header = LogHeader::find(&mut input)?;
        let mut records = LogRecords::below(&header, input);
        let mut log = HitLogBuilder::new(header);
        let mut record = csv::ByteRecord::new();
        while let Some(line) = records.read(&mut record)? {
            log.push(&record, line)?;
        }
        log.finish()
    }

    /// Whether a file starts like a hit log. Its rows are not read.
    pub fn has_header(path: &Path) -> bool {
        File::open(path).is_ok_and(|file| LogHeader::find(&mut ascii_compatible(file)).is_ok())
    }

    /// The target's health, if the row at this index gives it.
    pub fn max_health(&self, index: usize) -> Option<f64> {
        unless_empty(self.rows[index].max_health)
    }

    /// Each of X, Y and Z that the row at this index gives.
    pub fn location(&self, index: usize) -> [Option<f64>; 3] {
        let location = self.locations.get(self.rows[index].file_index as usize);
        location.map_or([None; 3], |location| location.map(unless_empty))
    }
}

/// UTF-16 becomes UTF-8. UTF-8 and GBK pass as they are, because both leave ASCII alone.
fn ascii_compatible(input: impl Read) -> impl BufRead {
    let decoder = DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(input);
    BufReader::with_capacity(READ_BUFFER_BYTES, decoder)
}

fn unless_empty(cell: f64) -> Option<f64> {
    (!cell.is_nan()).then_some(cell)
}

/// Whether the game, which packs amounts as `f32`, shows other digits than were dealt.
pub fn loses_digits(amount: f64) -> bool {
    amount.abs() > F32_EXACT_LIMIT && f64::from(amount as f32) != amount.round()
}
