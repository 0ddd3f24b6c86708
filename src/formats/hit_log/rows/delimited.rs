//! The rows of CSV and its relatives, with the line that each starts on.

use std::io::{BufRead, Chain, Read};

use super::text::{LogInput, cannot_read};
use crate::base::language::text;
use crate::base::problem::{Problem, Result};
use crate::formats::hit_log::row::{LogRow, RowReader};
use crate::formats::spreadsheet::Separator;

/// Added after the last byte of the file. The first line break ends the last row. Both turn up in
/// a cell only if its quote was never closed, which the `csv` crate does not report.
const END_OF_FILE: &[u8] = b"\n\n";

pub struct DelimitedRows<'a> {
    reader: csv::Reader<Chain<LogInput<'a>, &'static [u8]>>,
    lines_skipped: u64,
}

impl<'a> DelimitedRows<'a> {
    /// The rows after the first `lines_skipped` lines.
    pub fn below(
        lines_skipped: u64,
        separator: Separator,
        mut input: LogInput<'a>,
    ) -> Result<Self> {
        for _ in 0..lines_skipped {
            input.skip_until(b'\n').map_err(cannot_read)?;
        }
        let reader = csv::ReaderBuilder::new()
            .delimiter(separator.byte())
            .has_headers(false)
            .flexible(true)
            .from_reader(input.chain(END_OF_FILE));
        Ok(Self { reader, lines_skipped })
    }

    fn has_ended(&self) -> bool {
        let (_, ending_left) = self.reader.get_ref().get_ref();
        ending_left.is_empty()
    }
}

impl RowReader for DelimitedRows<'_> {
    fn read(&mut self, row: &mut LogRow) -> Result<bool> {
        if !self.reader.read_byte_record(&mut row.cells).map_err(cannot_read)? {
            return Ok(false);
        }
        // The record's own position is before any blank lines, so count back from its end.
        let bytes = row.cells.as_slice();
        let breaks_in_cells = memchr::memchr_iter(b'\n', bytes).count() as u64;
        row.line = self.lines_skipped + self.reader.position().line() - 1 - breaks_in_cells;
        if bytes.ends_with(END_OF_FILE) && self.has_ended() {
            // No line break follows this record, so the count went back one line too far.
            let problem = Problem::new(text!("a quote is never closed; add the missing \""));
            return Err(problem.at_line(row.line + 1));
        }
        Ok(true)
    }
}
