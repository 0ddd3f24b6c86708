//! The finished lines of a file that is still being written.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::ops::Range;

use super::rows::MAX_ROW_BYTES;

/// It holds any titles, the header and the first hits.
const HEAD_BYTES: u64 = 1 << 16;

pub struct WholeLines {
    file: File,
    /// As it is in the file's encoding.
    line_end: &'static [u8],
    /// The whole lines at the file's start.
    pub head: Vec<u8>,
    /// Where the last finished line ends. What is appended after opening is not read.
    pub end: u64,
}

impl WholeLines {
    pub fn new(file: File) -> io::Result<Self> {
        let length = file.metadata()?.len();
        let mut lines = Self { file, line_end: b"\n", head: Vec::new(), end: 0 };
        let mut head = lines.bytes(0..length.min(HEAD_BYTES))?;
        lines.line_end = match head[..] {
            [0xff, 0xfe, ..] => b"\n\0",
            [0xfe, 0xff, ..] => b"\0\n",
            _ => b"\n",
        };
        lines.cut_unfinished(&mut head);
        lines.head = head;
        lines.end = lines.start_of_line_at(length)?;
        Ok(lines)
    }

    /// The place after each line's end. `bytes` start with a whole character.
    fn ends_in<'a>(&self, bytes: &'a [u8]) -> impl DoubleEndedIterator<Item = usize> + use<'a> {
        let line_end = self.line_end;
        let units = bytes.chunks_exact(line_end.len()).enumerate();
        units
            .filter(move |(_, unit)| *unit == line_end)
            .map(move |(at, _)| (at + 1) * line_end.len())
    }

    fn cut_unfinished(&self, bytes: &mut Vec<u8>) {
        let end = self.ends_in(bytes).next_back();
        bytes.truncate(end.unwrap_or(0));
    }

    pub fn count_in(&self, bytes: &[u8]) -> u64 {
        self.ends_in(bytes).count() as u64
    }

    /// Where the line starts that this place is in. One that is too long is left to the reader to refuse.
    pub fn start_of_line_at(&self, place: u64) -> io::Result<u64> {
        for reach in [HEAD_BYTES, 2 * MAX_ROW_BYTES as u64] {
            let from = place.saturating_sub(reach) & !1;
            match self.ends_in(&self.bytes(from..place)?).next_back() {
                Some(end) => return Ok(from + end as u64),
                None if from == 0 => return Ok(0),
                None => {}
            }
        }
        Ok(place)
    }

    pub fn count_between(&self, part: Range<u64>) -> io::Result<u64> {
        let starts = part.clone().step_by(HEAD_BYTES as usize);
        starts
            .map(|from| Ok(self.count_in(&self.bytes(from..part.end.min(from + HEAD_BYTES))?)))
            .sum()
    }

    /// Only one part can be streamed at a time.
    pub fn stream(&self, part: Range<u64>) -> io::Result<impl Read> {
        (&self.file).seek(SeekFrom::Start(part.start))?;
        Ok((&self.file).take(part.end.saturating_sub(part.start)))
    }

    /// The lines in this part. If the file is cut short meanwhile, they are still whole.
    pub fn lines(&self, part: Range<u64>) -> io::Result<Vec<u8>> {
        let mut bytes = self.bytes(part.clone())?;
        if (bytes.len() as u64) < part.end.saturating_sub(part.start) {
            self.cut_unfinished(&mut bytes);
        }
        Ok(bytes)
    }

    fn bytes(&self, part: Range<u64>) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::with_capacity(part.end.saturating_sub(part.start) as usize);
        self.stream(part)?.read_to_end(&mut bytes)?;
        Ok(bytes)
    }
}
