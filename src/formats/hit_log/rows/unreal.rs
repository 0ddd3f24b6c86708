//! The rows of Unreal's own log, whose lines look like this:
//!
//! ```text
//! [2026.03.01-10.15.30:250][ 27]LogCombat: Display: Hit Amount=1500 Target="Big Ogre"
//! ```
//!
//! The prefix gives the columns `time`, `category` and `verbosity`. The words after it are the
//! `message`, and each `Key=Value` or `Key: Value` is a column of its own.

use memchr::memchr;

use super::text::LogLines;
use crate::base::problem::Result;
use crate::formats::hit_log::row::{LogRow, RowReader};

const FIRST_WORDS: &str = "Log file open";
const VERBOSITIES: [&str; 6] = ["Fatal", "Error", "Warning", "Display", "Verbose", "VeryVerbose"];
/// Unreal does not print the usual verbosity.
const UNPRINTED_VERBOSITY: &[u8] = b"Log";
/// What may stand between one `Key=Value` and the next.
const BETWEEN_PAIRS: &[u8] = b" \t\n,;|()[]{}";

pub fn is_start_of_log(head: &str) -> bool {
    const LINES_LOOKED_AT: usize = 20;
    let has_prefix = |line: &str| LinePrefix::of(line.as_bytes()).is_some();
    head.starts_with(FIRST_WORDS) || head.lines().take(LINES_LOOKED_AT).any(has_prefix)
}

pub struct UnrealRows<'a>(pub LogLines<'a>);

impl RowReader for UnrealRows<'_> {
    fn read(&mut self, row: &mut LogRow) -> Result<bool> {
        // A line with no prefix is from before the engine's clock started, or goes on with a message.
        while self.0.advance()? {
            if let Some(prefix) = LinePrefix::of(&self.0.text) {
                row.start_at(self.0.number);
                row.push(b"time", prefix.time);
                row.push(b"category", prefix.category);
                row.push(b"verbosity", prefix.verbosity);
                push_message_and_pairs(row, prefix.rest);
                return Ok(true);
            }
        }
        Ok(false)
    }
}

struct LinePrefix<'a> {
    time: &'a [u8],
    category: &'a [u8],
    verbosity: &'a [u8],
    rest: &'a [u8],
}

impl<'a> LinePrefix<'a> {
    fn of(line: &'a [u8]) -> Option<Self> {
        let (time, rest) = split_at(b']', line.strip_prefix(b"[")?)?;
        let (_frame, rest) = split_at(b']', rest.strip_prefix(b"[")?)?;
        let (category, rest) = split_at(b':', rest).filter(|(name, _)| is_key(name))?;
        let is_verbosity = |word: &[u8]| VERBOSITIES.iter().any(|known| known.as_bytes() == word);
        let printed = split_at(b':', rest.trim_ascii_start()).filter(|(it, _)| is_verbosity(it));
        let (verbosity, rest) = printed.unwrap_or((UNPRINTED_VERBOSITY, rest));
        Some(Self { time, category, verbosity, rest })
    }
}

fn split_at(sign: u8, text: &[u8]) -> Option<(&[u8], &[u8])> {
    memchr(sign, text).map(|index| (&text[..index], &text[index + 1..]))
}

fn is_in_key(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || b"_.".contains(&byte) || !byte.is_ascii()
}

fn is_key(text: &[u8]) -> bool {
    !text.is_empty() && text.iter().copied().all(is_in_key)
}

/// What stands before the next key, and that key with what follows its equals sign or colon.
type NextPair<'a> = (&'a [u8], Option<(&'a [u8], &'a [u8])>);

/// The colon of a clock or a path has no space after it, and that of a heading has a key after it.
fn is_value_after_colon(rest: &[u8]) -> bool {
    let value = rest.trim_ascii_start();
    let after_word = &value[value.iter().take_while(|&&byte| is_in_key(byte)).count()..];
    let is_key = after_word.starts_with(b": ") || after_word.trim_ascii_start().starts_with(b"=");
    rest.starts_with(b" ") && !value.is_empty() && !is_key
}

fn next_pair(text: &[u8]) -> NextPair<'_> {
    for sign in memchr::memchr2_iter(b'=', b':', text) {
        if text[sign] == b':' && !is_value_after_colon(&text[sign + 1..]) {
            continue;
        }
        let before = text[..sign].trim_ascii_end();
        let start = before.iter().rposition(|&byte| !is_in_key(byte)).map_or(0, |index| index + 1);
        if start < before.len() {
            return (&text[..start], Some((&before[start..], &text[sign + 1..])));
        }
    }
    (text, None)
}

fn push_message_and_pairs(row: &mut LogRow, text: &[u8]) {
    let (message, mut pair) = next_pair(text);
    row.push(b"message", without_punctuation(message));
    while let Some((key, rest)) = pair {
        let rest = rest.trim_ascii_start();
        let quoted = match rest.split_first() {
            Some((&quote @ (b'"' | b'\''), inside)) => split_at(quote, inside),
            _ => None,
        };
        let (until_next_key, next) = next_pair(quoted.map_or(rest, |(_, after)| after));
        row.push(key, quoted.map_or_else(|| unquoted_value(until_next_key), |(value, _)| value));
        pair = next;
    }
}

/// A name may have spaces in it, and so runs to the next key. A number or a flag is one word.
fn unquoted_value(until_next_key: &[u8]) -> &[u8] {
    let mut value = without_punctuation(until_next_key);
    // A heading such as `Place:` belongs to the keys after it.
    if let Some(text) = value.strip_suffix(b":") {
        let heading = text.iter().rposition(|&byte| !is_in_key(byte));
        value = heading.map_or(value, |start| without_punctuation(&text[..start]));
    }
    let first_word = without_punctuation(split_at(b' ', value).map_or(value, |(word, _)| word));
    let is_number = first_word.iter().all(|byte| b"0123456789+-.,".contains(byte));
    let is_flag = [&b"true"[..], b"false"].iter().any(|it| first_word.eq_ignore_ascii_case(it));
    if is_number || is_flag { first_word } else { value }
}

fn without_punctuation(text: &[u8]) -> &[u8] {
    let end = text.iter().rposition(|byte| !BETWEEN_PAIRS.contains(byte));
    text[..end.map_or(0, |index| index + 1)].trim_ascii_start()
}
