//! Hit logs, as spreadsheets and telemetry write them. The file is streamed, never held whole.

mod header;
mod numbers;
mod rows;

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

use encoding_rs_io::DecodeReaderBytesBuilder;
use header::Header;
use rows::RowReader;

use crate::base::files;
use crate::base::language::text;
use crate::base::problem::{Problem, Result};
use crate::base::progress::Progress;

pub const MAX_HITS: usize = 10_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HitKind {
    Damage,
    Critical,
    Heal,
}

/// Kept to 40 bytes, since there may be ten million. NaN stands for an empty cell.
#[derive(Clone, Copy, Debug)]
pub struct Row {
    pub time: f64,
    pub amount: f64,
    max_health: f64,
    /// Places in the log's names.
    pub target: u32,
    pub source: u32,
    /// The row's place in the file.
    place: u32,
    /// Which cells could be read two ways.
    doubts: u16,
    pub kind: HitKind,
}

#[derive(Debug)]
pub struct HitLog {
    /// In time order.
    pub rows: Vec<Row>,
    /// In file order, and empty if the log has no places.
    locations: Vec<[f64; 3]>,
    /// The first is empty, for cells that are.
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

    /// The target's health, if the row with this number gives it.
    pub fn max_health(&self, number: usize) -> Option<f64> {
        given(self.rows[number].max_health)
    }

    /// Each of X, Y and Z that the row with this number gives.
    pub fn location(&self, number: usize) -> [Option<f64>; 3] {
        self.locations.get(self.rows[number].place as usize).map_or([None; 3], |xyz| xyz.map(given))
    }

    pub fn has_header(path: &Path) -> bool {
        File::open(path).is_ok_and(|file| Header::find(&mut as_bytes(file)).is_ok())
    }

    pub fn read(input: impl Read) -> Result<Self> {
        let mut input = as_bytes(input);
        let header = Header::find(&mut input)?;
        let first_line = header.line;
        let mut records = csv::ReaderBuilder::new()
            .delimiter(header.delimiter)
            .has_headers(false)
            .flexible(true)
            .from_reader(PlainLineEnds { input, after_cr: false, ended: false });
        let mut rows = RowReader::new(header);
        let mut record = csv::ByteRecord::new();
        let unreadable = |error: csv::Error| {
            Problem::new(text!("cannot be read: {error}", error = error.to_string()))
        };
        while records.read_byte_record(&mut record).map_err(unreadable)? {
            // Counted back from its end, as the record's own position is before any blank lines.
            let breaks = record.as_slice().iter().filter(|&&byte| byte == b'\n').count() as u64;
            let line = first_line + records.position().line() - 1 - breaks;
            if breaks > 0 && record.as_slice().ends_with(b"\n\n") && records.get_ref().ended {
                return Err(Problem::new(text!("a quote is never closed; add the missing \""))
                    .at_line(line + 1));
            }
            rows.read(&record, line)?;
        }
        rows.finish()
    }
}

/// UTF-16 becomes UTF-8. UTF-8 and GBK pass as they are: both leave ASCII alone.
fn as_bytes(input: impl Read) -> impl BufRead {
    BufReader::with_capacity(
        1 << 16,
        DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(input),
    )
}

/// Ends every line with one LF and the text with two more, so that lines can be counted and a
/// quote that swallowed the rest of the file can be told.
struct PlainLineEnds<R> {
    input: R,
    after_cr: bool,
    ended: bool,
}

impl<R: BufRead> Read for PlainLineEnds<R> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        let mut kept = 0;
        while kept == 0 && !self.ended {
            let count = self.input.read(out)?;
            if count == 0 {
                self.ended = true;
                return b"\n\n".as_slice().read(out);
            }
            for index in 0..count {
                let byte = out[index];
                out[kept] = if byte == b'\r' { b'\n' } else { byte };
                kept += usize::from(!(self.after_cr && byte == b'\n'));
                self.after_cr = byte == b'\r';
            }
        }
        Ok(kept)
    }
}

fn given(cell: f64) -> Option<f64> {
    (!cell.is_nan()).then_some(cell)
}

/// Whether the game, which packs amounts as f32, shows other digits than were dealt.
pub fn loses_digits(amount: f64) -> bool {
    amount.abs() > 16_777_216.0 && f64::from(amount as f32) != amount.round()
}
