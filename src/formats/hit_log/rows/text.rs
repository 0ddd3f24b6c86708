//! A log's bytes as UTF-8 with plain line ends, and its first lines to recognise it by.

use std::io::{self, BufRead, BufReader, Cursor, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::base::files;
use crate::base::language::text;
use crate::base::problem::{Problem, Result};

/// A file with no line breaks must not fill the memory.
pub const MAX_ROW_BYTES: usize = 1 << 20;
const BUFFER_BYTES: usize = 1 << 16;
/// An `.xlsx` workbook is a ZIP archive.
const ZIP_SIGNATURE: &[u8] = b"PK\x03\x04";

pub type LogInput<'a> = BufReader<Box<dyn Read + 'a>>;

pub struct LogText<'a> {
    /// Up to [`MAX_ROW_BYTES`] of its start.
    pub head: String,
    /// All of it, the head included.
    pub input: LogInput<'a>,
}

impl<'a> LogText<'a> {
    pub fn open(input: impl Read + 'a) -> Result<Self> {
        // UTF-16 becomes UTF-8 here. Every other encoding leaves line ends alone.
        let input =
            DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(input);
        let mut input = PlainLineEnds { input, after_cr: false };
        let mut head = Vec::new();
        input.by_ref().take(MAX_ROW_BYTES as u64).read_to_end(&mut head).map_err(cannot_read)?;
        let first_line = head.split(|&byte| byte == b'\n').next().unwrap_or_default();
        if head.starts_with(ZIP_SIGNATURE) || first_line.contains(&0) {
            return Err(Problem::new(text!(
                "is a workbook or other binary file; save it as CSV UTF-8"
            )));
        }

        // The head may end in the middle of a character, which is no sign of another encoding.
        let is_utf8 = str::from_utf8(&head).map_or_else(|it| it.error_len().is_none(), |_| true);
        let whole_lines = &head[..memchr::memrchr(b'\n', &head).map_or(head.len(), |end| end + 1)];
        let sample = if head.len() < MAX_ROW_BYTES { &head } else { whole_lines };
        let encoding = (!is_utf8).then(|| files::guess_encoding(sample));
        let text = encoding.unwrap_or(encoding_rs::UTF_8).decode(&head).0.into_owned();
        let whole = Cursor::new(head).chain(input);
        let decoded = DecodeReaderBytesBuilder::new().encoding(encoding).build(whole);
        Ok(Self { head: text, input: BufReader::with_capacity(BUFFER_BYTES, Box::new(decoded)) })
    }
}

pub fn cannot_read(error: impl ToString) -> Problem {
    Problem::new(text!("cannot be read: {error}", error = error.to_string()))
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
