//! A popup's text, as indices into a small alphabet, so that writing one never allocates.

use serde::{Deserialize, Serialize};

/// Every character a number can have. A digit's index is its value.
pub const ALPHABET: [char; 19] = [
    '0', '1', '2', '3', '4', '5', '6', '7', '8', '9', ',', '.', '-', 'K', 'M', 'B', 'T', '万', '亿',
];
const COMMA: u8 = glyph_of(',');
const POINT: u8 = glyph_of('.');
const MINUS: u8 = glyph_of('-');

/// How many zeros a letter stands for, and its glyph.
type NumberUnit = (usize, u8);

// Both lists have the smallest unit first.
const SHORT_UNITS: &[NumberUnit] =
    &[(3, glyph_of('K')), (6, glyph_of('M')), (9, glyph_of('B')), (12, glyph_of('T'))];
const WAN_UNITS: &[NumberUnit] = &[(4, glyph_of('万')), (8, glyph_of('亿'))];

const fn glyph_of(character: char) -> u8 {
    let mut index = 0;
    while ALPHABET[index] != character {
        index += 1;
    }
    index as u8
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Format {
    Plain,
    Grouped,
    Short,
    Wan,
}

/// How numbers are written.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Notation {
    pub format: Format,
    /// Smaller numbers are written out, even in a format that has units.
    pub shorten_from: f32,
}

impl Notation {
    /// The characters besides digits and the minus sign that it can write.
    pub fn marks(self) -> &'static str {
        match self.format {
            Format::Plain => "",
            Format::Grouped => ",",
            Format::Short => ".KMBT",
            Format::Wan => ".万亿",
        }
    }

    /// A value as a popup shows it, rounded to a whole number.
    pub fn write(self, value: f32) -> String {
        let mut text = String::new();
        self.for_each_glyph(value, |glyph| text.push(ALPHABET[usize::from(glyph)]));
        text
    }

    /// Hands `put` each glyph of that, as an index into [`ALPHABET`]. A list would take longer to copy
    /// than to make.
    #[inline]
    pub fn for_each_glyph(self, value: f32, mut put: impl FnMut(u8)) {
        let whole = value.round();
        let mut buffer = itoa::Buffer::new();
        // Every finite f32 fits a u128, but u64 is far quicker and nearly always enough.
        let digits = match whole.abs() {
            size if size < 1e19 => buffer.format(size as u64).as_bytes(),
            size => buffer.format(size as u128).as_bytes(),
        };
        if whole < 0.0 {
            put(MINUS);
        }
        match self.format {
            Format::Plain => put_digits(digits, &mut put),
            Format::Grouped => put_grouped(digits, &mut put),
            _ if whole.abs() < self.shorten_from => put_digits(digits, &mut put),
            Format::Short => put_with_unit(digits, SHORT_UNITS, &mut put),
            Format::Wan => put_with_unit(digits, WAN_UNITS, &mut put),
        }
    }
}

fn put_digits(digits: &[u8], put: &mut impl FnMut(u8)) {
    digits.iter().for_each(|digit| put(digit - b'0'));
}

fn put_grouped(digits: &[u8], put: &mut impl FnMut(u8)) {
    for (index, group) in digits.rchunks(3).rev().enumerate() {
        if index > 0 {
            put(COMMA);
        }
        put_digits(group, put);
    }
}

/// The one decimal is cut, not rounded, so 999,999 never claims to be 1000K.
fn put_with_unit(digits: &[u8], units: &[NumberUnit], put: &mut impl FnMut(u8)) {
    let Some(&(zeros, letter)) = units.iter().rfind(|&&(zeros, _)| digits.len() > zeros) else {
        return put_digits(digits, put);
    };
    let (whole, fraction) = digits.split_at(digits.len() - zeros);
    put_digits(whole, put);
    if fraction[0] != b'0' {
        put(POINT);
        put_digits(&fraction[..1], put);
    }
    put(letter);
}
