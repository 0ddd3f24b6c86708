//! A popup's text, as indices into a small alphabet, so that writing one never allocates.

use serde::{Deserialize, Serialize};

/// Every character a number can have. A digit's index is its value.
pub const ALPHABET: [char; 19] = [
    '0', '1', '2', '3', '4', '5', '6', '7', '8', '9', ',', '.', '-', 'K', 'M', 'B', 'T', '万', '亿',
];
const COMMA: u8 = glyph_of(',');
const POINT: u8 = glyph_of('.');
pub(super) const MINUS: u8 = glyph_of('-');

pub const MAX_DECIMALS: u8 = 4;
/// An `f32` has no more true digits than this.
const TRUE_DIGITS: u32 = 7;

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
    /// The most that are shown. Trailing zeros are dropped.
    #[serde(default)]
    pub decimals: u8,
}

impl Notation {
    /// The characters besides digits and the minus sign that it can write.
    pub fn marks(self) -> &'static str {
        match self.format {
            Format::Plain if self.decimals > 0 => ".",
            Format::Grouped if self.decimals > 0 => ",.",
            Format::Plain => "",
            Format::Grouped => ",",
            Format::Short => ".KMBT",
            Format::Wan => ".万亿",
        }
    }

    pub fn shows_as_zero(self, value: f32) -> bool {
        matches!(self.rounded(value), (0.0, 0, _))
    }

    /// The size of its whole part, and its decimals as a number with how many of those there are.
    #[inline]
    fn rounded(self, value: f32) -> (f32, u32, u32) {
        let size = value.abs();
        if self.decimals == 0 {
            return (size.round(), 0, 0);
        }
        let whole_digits = (size as u32).checked_ilog10().map_or(0, |log| log + 1);
        let count = u32::from(self.decimals).min(TRUE_DIGITS.saturating_sub(whole_digits));
        let unit = 10_u32.pow(count) as f32;
        let in_units = (size * unit).round();
        let decimals = in_units % unit;
        ((in_units - decimals) / unit, decimals as u32, count)
    }

    /// A value as a popup shows it.
    pub fn write(self, value: f32) -> String {
        let mut text = String::new();
        self.for_each_glyph(value, |glyph| text.push(ALPHABET[usize::from(glyph)]));
        text
    }

    /// Hands `put` each glyph of that, as an index into [`ALPHABET`]. A list would take longer to copy
    /// than to make.
    #[inline]
    pub fn for_each_glyph(self, value: f32, mut put: impl FnMut(u8)) {
        let (whole, decimals, decimal_count) = self.rounded(value);
        let mut buffer = itoa::Buffer::new();
        // Every finite f32 fits a u128, but u64 is far quicker and nearly always enough.
        let digits = match whole {
            size if size < 1e19 => buffer.format(size as u64).as_bytes(),
            size => buffer.format(size as u128).as_bytes(),
        };
        if value < 0.0 && (whole > 0.0 || decimals > 0) {
            put(MINUS);
        }
        let units = match self.format {
            Format::Short if whole >= self.shorten_from => SHORT_UNITS,
            Format::Wan if whole >= self.shorten_from => WAN_UNITS,
            _ => &[],
        };
        if let Some(&unit) = units.iter().rfind(|&&(zeros, _)| digits.len() > zeros) {
            return put_with_unit(digits, unit, self.decimals.max(1).into(), &mut put);
        }
        match self.format {
            Format::Grouped => put_grouped(digits, &mut put),
            _ => put_digits(digits, &mut put),
        }
        if decimals > 0 {
            // A 1 in front keeps the zeros that the decimals start with.
            let padded = buffer.format(10_u32.pow(decimal_count) + decimals);
            put_decimals(&padded.as_bytes()[1..], &mut put);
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

fn put_decimals(digits: &[u8], put: &mut impl FnMut(u8)) {
    if let Some(last) = digits.iter().rposition(|&digit| digit != b'0') {
        put(POINT);
        put_digits(&digits[..=last], put);
    }
}

/// The decimals are cut, not rounded, so 999,999 never claims to be 1000K.
fn put_with_unit(
    digits: &[u8],
    (zeros, letter): NumberUnit,
    decimals: usize,
    put: &mut impl FnMut(u8),
) {
    let (whole, fraction) = digits.split_at(digits.len() - zeros);
    put_digits(whole, put);
    put_decimals(&fraction[..decimals.min(zeros)], put);
    put(letter);
}
