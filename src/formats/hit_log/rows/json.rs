//! The rows of JSON Lines or of a JSON array. Each object is a row, and a nested value is named by
//! its path, as in `result.total` or `place.0`.

use std::borrow::Cow;
use std::fmt;
use std::io::BufRead;

use serde::de::{DeserializeSeed, Deserializer, Error, MapAccess, SeqAccess, Visitor};

use super::text::{LogInput, LogLines, MAX_ROW_BYTES, cannot_read};
use crate::base::language::text;
use crate::base::problem::{Problem, Result};
use crate::formats::hit_log::row::{LogRow, RowReader};
use crate::formats::json_nesting::JsonNesting;

/// How one object is told from the next.
#[derive(Clone, Copy, PartialEq)]
pub enum JsonFraming {
    /// A damaged line spoils only itself.
    Lines,
    /// An array, or objects that each take several lines.
    Braces,
}

/// It is `None` for a text that does not start like JSON.
pub fn framing_of(head: &str) -> Option<JsonFraming> {
    // A comment on the first line is then told of as a bad row, and not taken for a table's header.
    framing_at(head).or_else(|| framing_at(head.trim_start().split_once('\n')?.1))
}

fn framing_at(head: &str) -> Option<JsonFraming> {
    let head = head.trim_start();
    let mut signs = head.chars().filter(|sign| !sign.is_whitespace());
    let is_closed = |line: &str| line.trim_end().ends_with('}');
    match (signs.next()?, signs.next()?) {
        ('{', '"') if head.lines().next().is_some_and(is_closed) => Some(JsonFraming::Lines),
        ('{', '"') | ('[', '{' | ']') => Some(JsonFraming::Braces),
        _ => None,
    }
}

impl JsonFraming {
    pub fn reader<'a>(self, input: LogInput<'a>) -> Box<dyn RowReader + 'a> {
        let path = Vec::new();
        match self {
            Self::Lines => Box::new(JsonLines { lines: LogLines::new(input), path }),
            Self::Braces => {
                Box::new(BracedObjects { input, text: Vec::new(), line: 1, open_arrays: 0, path })
            }
        }
    }
}

/// `path` is scratch space for each value's path.
fn fill_row(row: &mut LogRow, object: &[u8], path: &mut Vec<u8>) {
    path.clear();
    let mut parser = serde_json::Deserializer::from_slice(object);
    let parsed = parser.deserialize_map(Flattener { path, row });
    if let Err(error) = parsed.and_then(|()| parser.end()) {
        row.line += error.line().saturating_sub(1) as u64;
        row.fault = Some(text!(
            "is not a whole JSON object, from character {place} on; mend the row or delete it",
            place = error.column()
        ));
    }
}

struct JsonLines<'a> {
    lines: LogLines<'a>,
    path: Vec<u8>,
}

impl RowReader for JsonLines<'_> {
    fn read(&mut self, row: &mut LogRow) -> Result<bool> {
        let is_read = self.lines.advance()?;
        if self.lines.is_cut() {
            return Err(too_long(self.lines.number));
        }
        row.start_at(self.lines.number);
        let object = self.lines.text.trim_ascii();
        if !object.is_empty() {
            fill_row(row, object, &mut self.path);
        }
        Ok(is_read)
    }
}

fn too_long(line: u64) -> Problem {
    let advice = text!(
        "one row is longer than 1 MB; if the hits are a list inside it, save that list alone"
    );
    Problem::new(advice).at_line(line)
}

/// Finds each outermost object by counting braces, so that an array of any length is streamed.
struct BracedObjects<'a> {
    input: LogInput<'a>,
    /// The last object that was read.
    text: Vec<u8>,
    line: u64,
    open_arrays: usize,
    path: Vec<u8>,
}

impl RowReader for BracedObjects<'_> {
    fn read(&mut self, row: &mut LogRow) -> Result<bool> {
        if !self.skip_to_object()? {
            return Ok(false);
        }
        row.start_at(self.line);
        let mut nesting = JsonNesting::default();
        self.text.clear();
        loop {
            let buffer = self.input.fill_buf().map_err(cannot_read)?;
            let end = buffer.iter().position(|&byte| nesting.depth_after(byte, b"{", b"}") == 0);
            let length = end.map_or(buffer.len(), |end| end + 1);
            self.text.extend_from_slice(&buffer[..length]);
            self.input.consume(length);
            if self.text.len() > MAX_ROW_BYTES {
                return Err(too_long(self.line));
            }
            // An object that the file's end cuts short is left for the parser to complain of.
            if end.is_some() || length == 0 {
                self.line += memchr::memchr_iter(b'\n', &self.text).count() as u64;
                fill_row(row, &self.text, &mut self.path);
                return Ok(true);
            }
        }
    }
}

impl BracedObjects<'_> {
    /// Returns false at the end of the file. An array that is never closed has lost no row.
    fn skip_to_object(&mut self) -> Result<bool> {
        while let Some(&byte) = self.input.fill_buf().map_err(cannot_read)?.first() {
            match byte {
                b'{' => return Ok(true),
                b'\n' => self.line += 1,
                b'[' => self.open_arrays += 1,
                b']' if self.open_arrays > 0 => self.open_arrays -= 1,
                b',' | b' ' | b'\t' => {}
                _ => {
                    let advice = text!("holds something that is not a JSON object; delete it");
                    return Err(Problem::new(advice).at_line(self.line));
                }
            }
            self.input.consume(1);
        }
        Ok(false)
    }
}

/// Adds each plain value in some JSON to a row, under its path.
struct Flattener<'a> {
    path: &'a mut Vec<u8>,
    row: &'a mut LogRow,
}

impl Flattener<'_> {
    /// Each value repeats its path, so long paths would make a row far larger than its text.
    const MAX_PATH_BYTES: usize = 1000;

    fn push<E: Error>(self, cell: &[u8]) -> Result<(), E> {
        // A path starts with the dot before its first key.
        let name = self.path.get(1..).filter(|name| name.len() <= Self::MAX_PATH_BYTES);
        self.row.push(name.ok_or_else(|| E::custom("a key is too long"))?, cell);
        Ok(())
    }

    fn inner(&mut self) -> Flattener<'_> {
        Flattener { path: self.path, row: self.row }
    }
}

impl<'de> DeserializeSeed<'de> for Flattener<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, parser: D) -> Result<(), D::Error> {
        parser.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for Flattener<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("JSON")
    }

    fn visit_unit<E: Error>(self) -> Result<(), E> {
        self.push(b"")
    }

    fn visit_bool<E: Error>(self, flag: bool) -> Result<(), E> {
        self.push(if flag { b"true" } else { b"false" })
    }

    fn visit_u64<E: Error>(self, number: u64) -> Result<(), E> {
        self.push(itoa::Buffer::new().format(number).as_bytes())
    }

    fn visit_i64<E: Error>(self, number: i64) -> Result<(), E> {
        self.push(itoa::Buffer::new().format(number).as_bytes())
    }

    fn visit_f64<E: Error>(self, number: f64) -> Result<(), E> {
        self.push(zmij::Buffer::new().format(number).as_bytes())
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<(), E> {
        self.push(text.as_bytes())
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut items: A) -> Result<(), A::Error> {
        let outer_length = self.path.len();
        for index in 0_usize.. {
            self.path.truncate(outer_length);
            self.path.push(b'.');
            self.path.extend_from_slice(itoa::Buffer::new().format(index).as_bytes());
            if items.next_element_seed(self.inner())?.is_none() {
                break;
            }
        }
        Ok(())
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut fields: A) -> Result<(), A::Error> {
        let outer_length = self.path.len();
        while let Some(JsonKey(key)) = fields.next_key()? {
            self.path.push(b'.');
            self.path.extend_from_slice(key.as_bytes());
            fields.next_value_seed(self.inner())?;
            self.path.truncate(outer_length);
        }
        Ok(())
    }
}

/// A bare `Cow` would copy every key, and this copies only one that has an escape.
#[derive(serde::Deserialize)]
struct JsonKey<'a>(#[serde(borrow)] Cow<'a, str>);
