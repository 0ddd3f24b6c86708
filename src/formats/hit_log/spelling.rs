//! The many ways in which a log may spell a cell, a column's name, or a word in place of an amount.

pub use curtaincall_runtime::popups::plain_name;
use std::borrow::Cow;

use crate::base::user_text::half_width;

/// The most spellings that one log may have, since each is a glyph of its own.
pub const MAX_WORDS: usize = 24;

const WORDS: [&[&str]; 7] = [
    &["miss", "missed", "未命中", "丢失", "丟失"],
    &["dodge", "dodged", "闪避", "躲闪", "閃避", "躲閃"],
    &["parry", "parried", "招架"],
    &["block", "blocked", "格挡", "格擋"],
    &["immune", "免疫"],
    &["resist", "resisted", "抵抗"],
    &["absorb", "absorbed", "吸收"],
];

pub fn is_word(cell: &str) -> bool {
    WORDS.iter().copied().flatten().any(|word| word.eq_ignore_ascii_case(cell))
}

/// A cell's text, with what a Chinese keyboard types in full width made ordinary.
pub fn decode_cell(cell: &[u8]) -> Cow<'_, str> {
    match str::from_utf8(cell) {
        Ok(text) if text.is_ascii() => text.into(),
        _ => String::from_utf8_lossy(cell).trim().chars().map(half_width).collect(),
    }
}

/// The words of a name such as `victim.posX`, in lower case.
pub fn words_of(name: &str) -> Vec<String> {
    let mut spaced = String::new();
    for letter in name.chars().map(half_width) {
        if letter.is_uppercase() && spaced.ends_with(char::is_lowercase) {
            spaced.push(' ');
        }
        spaced.push(if letter.is_alphanumeric() { letter } else { ' ' });
    }
    spaced.split_whitespace().map(str::to_lowercase).collect()
}
