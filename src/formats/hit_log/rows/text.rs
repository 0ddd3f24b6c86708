//! A log's bytes as UTF-8 with plain line ends, and its first lines to recognise it by.

use std::io::{self, BufRead, BufReader, Cursor, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::base::files;
use crate::base::language::{Text, text};
use crate::base::problem::{Problem, Result};
use crate::formats::spreadsheet::Workbook;

/// A file with no line breaks must not fill the memory.
pub const MAX_ROW_BYTES: usize = 1 << 20;
const BUFFER_BYTES: usize = 1 << 16;
/// Guessing is far slower than reading, and this holds thousands of rows.
const ENCODING_SAMPLE_BYTES: u64 = 1 << 17;

pub type LogInput<'a> = BufReader<Box<dyn Read + 'a>>;

/// Returns up to [`MAX_ROW_BYTES`] of its start, and then all of it, that start included.
pub fn open<'a>(input: impl Read + 'a) -> Result<(String, LogInput<'a>)> {
    let input = AsUtf8 { input: Box::new(input), is_decoded: false };
    let mut input = PlainLineEnds { input, after_cr: false };
    let mut head = Vec::new();
    input.by_ref().take(MAX_ROW_BYTES as u64).read_to_end(&mut head).map_err(cannot_read)?;
    let first_line = head.split(|&byte| byte == b'\n').next().unwrap_or_default();
    if Workbook::starts(&head) || first_line.contains(&0) {
        return Err(Problem::new(text!(
            "is a workbook or other binary file; save it as CSV UTF-8"
        )));
    }
    let text = String::from_utf8_lossy(&head).into_owned();
    let whole = Box::new(Cursor::new(head).chain(input));
    Ok((text, BufReader::with_capacity(BUFFER_BYTES, whole)))
}

pub fn cannot_read(error: impl std::fmt::Display) -> Problem {
    Problem::new(text!("cannot be read: {error}", error = Text::foreign(error)))
}

/// Reads a log line by line, and counts the lines.
pub struct LogLines<'a> {
    input: LogInput<'a>,
    /// The last line that was read. One that passes [`MAX_ROW_BYTES`] is cut there.
    pub text: Vec<u8>,
    pub number: u64,
}

impl<'a> LogLines<'a> {
    pub fn new(input: LogInput<'a>) -> Self {
        Self { input, text: Vec::new(), number: 0 }
    }

    /// Returns false at the end of the file.
    pub fn advance(&mut self) -> Result<bool> {
        self.text.clear();
        self.number += 1;
        let mut limited = self.input.by_ref().take(MAX_ROW_BYTES as u64);
        limited.read_until(b'\n', &mut self.text).map_err(cannot_read)?;
        if self.is_cut() {
            self.input.skip_until(b'\n').map_err(cannot_read)?;
        }
        Ok(!self.text.is_empty())
    }

    pub fn is_cut(&self) -> bool {
        self.text.len() == MAX_ROW_BYTES && !self.text.ends_with(b"\n")
    }
}

/// Guesses the encoding where the text stops being ASCII, which in a long log may be far in.
struct AsUtf8<'a> {
    input: Box<dyn Read + 'a>,
    is_decoded: bool,
}

impl Read for AsUtf8<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.input.read(buffer)?;
        if self.is_decoded || buffer[..count].is_ascii() {
            return Ok(count);
        }
        let mut sample = buffer[..count].to_vec();
        let mut rest = std::mem::replace(&mut self.input, Box::new(io::empty()));
        rest.by_ref().take(ENCODING_SAMPLE_BYTES).read_to_end(&mut sample)?;
        let mut decoder = DecodeReaderBytesBuilder::new();
        decoder.encoding(Some(files::guess_encoding(&sample))).bom_override(true).strip_bom(true);
        self.input = Box::new(decoder.build(Cursor::new(sample).chain(rest)));
        self.is_decoded = true;
        self.input.read(buffer)
    }
}

/// Turns CRLF, and the lone CR of old Mac spreadsheets, into LF.
struct PlainLineEnds<R> {
    input: R,
    after_cr: bool,
}

impl<R: Read> Read for PlainLineEnds<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            let count = self.input.read(buffer)?;
            if count == 0 || (!self.after_cr && !buffer[..count].contains(&b'\r')) {
                return Ok(count);
            }
            let mut kept = 0;
            for index in 0..count {
                let byte = buffer[index];
                let completes_crlf = self.after_cr && byte == b'\n';
                buffer[kept] = if byte == b'\r' { b'\n' } else { byte };
                kept += usize::from(!completes_crlf);
                self.after_cr = byte == b'\r';
            }
            // Returning 0 would mean the end, so read on if the only byte was the LF of a CRLF.
            if kept > 0 {
                return Ok(kept);
            }
        }
    }
}
