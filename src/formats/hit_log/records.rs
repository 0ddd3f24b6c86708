//! Splits the rows of a hit log into cells, and tells the line that each row starts on.

use std::io::{self, Read};

use csv::ByteRecord;

use super::header::LogHeader;
use crate::base::language::text;
use crate::base::problem::{Problem, Result};

/// Added after the last byte of the file. The first line break ends the last row. Both turn up in
/// a cell only if its quote was never closed, which the `csv` crate does not report.
const END_OF_FILE: &[u8] = b"\n\n";

pub struct LogRecords<R> {
    reader: csv::Reader<PlainLineEnds<R>>,
    header_line: u64,
}

impl<R: Read> LogRecords<R> {
    /// `input` has been read up to the end of the header's line.
    pub fn below(header: &LogHeader, input: R) -> Self {
        let reader = csv::ReaderBuilder::new()
            .delimiter(header.separator.byte())
            .has_headers(false)
            .flexible(true)
            .from_reader(PlainLineEnds { input, after_cr: false, has_ended: false });
        Self { reader, header_line: header.line }
    }

    /// Fills `record` with the next row and returns its line, or `None` at the end of the file.
    pub fn read(&mut self, record: &mut ByteRecord) -> Result<Option<u64>> {
        let has_row = self.reader.read_byte_record(record).map_err(|error| {
            Problem::new(text!("cannot be read: {error}", error = error.to_string()))
        })?;
        if !has_row {
            return Ok(None);
        }
        // The record's own position is before any blank lines, so count back from its end.
        let bytes = record.as_slice();
        let breaks_in_cells = bytes.iter().filter(|&&byte| byte == b'\n').count() as u64;
        let line = self.header_line + self.reader.position().line() - 1 - breaks_in_cells;
        if breaks_in_cells > 0 && bytes.ends_with(END_OF_FILE) && self.reader.get_ref().has_ended {
            // No line break follows this record, so the count went back one line too far.
            let problem = Problem::new(text!("a quote is never closed; add the missing \""));
            return Err(problem.at_line(line + 1));
        }
        Ok(Some(line))
    }
}

/// Turns CRLF and CR into the LF that the `csv` crate counts lines by, and adds [`END_OF_FILE`].
struct PlainLineEnds<R> {
    input: R,
    after_cr: bool,
    has_ended: bool,
}

impl<R: Read> Read for PlainLineEnds<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let mut kept = 0;
        // Returning 0 would mean the end, so read on if the only byte was the LF of a CRLF.
        while kept == 0 && !self.has_ended {
            let count = self.input.read(buffer)?;
            if count == 0 {
                self.has_ended = true;
                let mut ending = END_OF_FILE;
                return ending.read(buffer);
            }
            for index in 0..count {
                let byte = buffer[index];
                let completes_crlf = self.after_cr && byte == b'\n';
                buffer[kept] = if byte == b'\r' { b'\n' } else { byte };
                kept += usize::from(!completes_crlf);
                self.after_cr = byte == b'\r';
            }
        }
        Ok(kept)
    }
}
