//! A popup's text, as indices into a small alphabet, so that writing one never allocates.

use std::fmt::{self, Write};

use smallvec::SmallVec;

use crate::scene::{NumberFormat, PopupSettings};

/// Every character a number can have. A digit's index is its value.
pub const ALPHABET: [char; 19] = [
    '0', '1', '2', '3', '4', '5', '6', '7', '8', '9', ',', '.', '-', 'K', 'M', 'B', 'T', '万', '亿',
];
const COMMA: u8 = glyph_of(',');
const POINT: u8 = glyph_of('.');
const MINUS: u8 = glyph_of('-');

/// A letter that stands for a power of ten.
struct NumberUnit {
    zeros: usize,
    glyph: u8,
}

// Both lists have the smallest unit first.
const SHORT_UNITS: &[NumberUnit] = &[unit(3, 'K'), unit(6, 'M'), unit(9, 'B'), unit(12, 'T')];
const WAN_UNITS: &[NumberUnit] = &[unit(4, '万'), unit(8, '亿')];

const fn unit(zeros: usize, letter: char) -> NumberUnit {
    NumberUnit { zeros, glyph: glyph_of(letter) }
}

const fn glyph_of(character: char) -> u8 {
    let mut index = 0;
    while ALPHABET[index] != character {
        index += 1;
    }
    index as u8
}

/// How numbers are written.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Notation {
    pub format: NumberFormat,
    /// Smaller numbers are written out, even in a format that has units.
    pub shorten_from: f32,
}

impl Notation {
    pub fn new(settings: &PopupSettings) -> Self {
        Self { format: settings.number, shorten_from: settings.shorten_from as f32 }
    }

    /// The characters besides digits and the minus sign that it can write.
    pub fn marks(self) -> &'static str {
        match self.format {
            NumberFormat::Plain => "",
            NumberFormat::Grouped => ",",
            NumberFormat::Short => ".KMBT",
            NumberFormat::Wan => ".万亿",
        }
    }
}

/// A value as a popup shows it, rounded to a whole number.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct NumberText(SmallVec<[u8; 32]>);

impl NumberText {
    pub fn new(value: f32, notation: Notation) -> Self {
        let whole = value.round();
        let mut buffer = itoa::Buffer::new();
        // Every finite f32 fits a u128, but u64 is far quicker and nearly always enough.
        let digits = match whole.abs() {
            size if size < 1e19 => buffer.format(size as u64).as_bytes(),
            size => buffer.format(size as u128).as_bytes(),
        };
        let mut text = Self::default();
        if whole < 0.0 {
            text.0.push(MINUS);
        }
        match notation.format {
            NumberFormat::Plain => text.push_digits(digits),
            NumberFormat::Grouped => text.push_grouped(digits),
            _ if whole.abs() < notation.shorten_from => text.push_digits(digits),
            NumberFormat::Short => text.push_with_unit(digits, SHORT_UNITS),
            NumberFormat::Wan => text.push_with_unit(digits, WAN_UNITS),
        }
        text
    }

    /// Indices into [`ALPHABET`].
    pub fn glyphs(&self) -> &[u8] {
        &self.0
    }

    fn push_digits(&mut self, digits: &[u8]) {
        self.0.extend(digits.iter().map(|digit| digit - b'0'));
    }

    fn push_grouped(&mut self, digits: &[u8]) {
        for (index, group) in digits.rchunks(3).rev().enumerate() {
            if index > 0 {
                self.0.push(COMMA);
            }
            self.push_digits(group);
        }
    }

    /// The one decimal is cut, not rounded, so 999,999 never claims to be 1000K.
    fn push_with_unit(&mut self, digits: &[u8], units: &[NumberUnit]) {
        let Some(unit) = units.iter().rfind(|unit| digits.len() > unit.zeros) else {
            return self.push_digits(digits);
        };
        let (whole, fraction) = digits.split_at(digits.len() - unit.zeros);
        self.push_digits(whole);
        if fraction[0] != b'0' {
            self.0.push(POINT);
            self.push_digits(&fraction[..1]);
        }
        self.0.push(unit.glyph);
    }
}

impl fmt::Display for NumberText {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|&glyph| f.write_char(ALPHABET[usize::from(glyph)]))
    }
}
