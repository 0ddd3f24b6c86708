//! What each cell of a hit may say.

use super::spelling::is_word;
use super::time_formats::formats_of;
use super::times::Stamp;
use super::{AmountForm, LogColumn, TimeUnit};
use crate::base::language::{Text, text};
use crate::base::time::Ticks;
use crate::formats::spreadsheet::{MarkClue, parse_number_with_clue};

const MAX_COORDINATE_CM: f64 = 1e9;

pub fn is_number_or_time(cell: &str) -> bool {
    let cell = cell.trim();
    parse_number_with_clue(cell).is_some()
        || Stamp::parse(cell).is_some()
        || !formats_of(cell).is_empty()
}

/// The error says what to write instead.
pub fn read_number(cell: &str, column: LogColumn, unit: TimeUnit) -> Result<(f64, MarkClue), Text> {
    let Some((number, clue)) = parse_number_with_clue(cell) else {
        return Err(match column {
            LogColumn::Time => not_a_time(),
            LogColumn::Amount => {
                text!("is not a number, or a word such as Miss; write digits only, with no unit")
            }
            _ => text!("is not a number; write digits only, with no unit"),
        });
    };
    match column {
        LogColumn::Time if number.abs() / unit.per_second() > Ticks::LIMIT_SECS => {
            Err(text!("is out of range; write times in seconds, or set hits.time_unit to ms"))
        }
        LogColumn::Amount if !(number as f32).is_finite() => {
            Err(text!("is not an amount the game can hold"))
        }
        LogColumn::MaxHealth if number <= 0.0 || !number.is_finite() => {
            Err(text!("must be above 0, or left empty"))
        }
        LogColumn::X | LogColumn::Y | LogColumn::Z if number.abs() > MAX_COORDINATE_CM => {
            Err(text!("is outside the world; write places in cm"))
        }
        _ => Ok((number, clue)),
    }
}

/// A signed amount keeps its sign.
pub fn read_amount(cell: &str, form: AmountForm) -> Result<(f64, MarkClue), Text> {
    if form == AmountForm::Hex {
        let digits = cell.strip_prefix("0x").or(cell.strip_prefix("0X")).unwrap_or(cell);
        let amount = u64::from_str_radix(digits, 16).map_err(|_| {
            text!("is not hexadecimal; write 0 to 9 and A to F, or change hits.amount_form")
        })?;
        return Ok((amount as f64, MarkClue::Neutral));
    }
    let (amount, clue) = read_number(cell, LogColumn::Amount, TimeUnit::Seconds)?;
    if amount < 0.0 && form == AmountForm::Plain {
        return Err(text!(
            "is negative; if minus is damage and plus is healing, set hits.amount_form to signed, or else set hits.skip_bad_rows to leave such rows out"
        ));
    }
    Ok((amount, clue))
}

pub fn not_a_time() -> Text {
    text!(
        "is not a time; write all times in one form, like 1.5, 10:15:30.250 or 2026-03-01T10:15:30.250, or set hits.time_format"
    )
}

fn is_among(cell: &str, words: &[&str]) -> bool {
    words.iter().any(|word| word.eq_ignore_ascii_case(cell))
}

pub fn read_critical(cell: &str) -> Result<bool, Text> {
    if is_among(cell, &["", "0", "false", "no", "n", "0.0", "否"]) {
        Ok(false)
    } else if is_among(cell, &["1", "true", "yes", "y", "1.0", "是"]) {
        Ok(true)
    } else {
        Err(text!("is neither yes nor no; write 1 or 0, true or false, yes or no"))
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum WrittenKind {
    Damage,
    Heal,
    /// The cell is a word such as Miss.
    Word,
}

pub fn read_kind(cell: &str) -> Result<WrittenKind, Text> {
    if is_among(cell, &["", "damage", "伤害", "傷害"]) {
        Ok(WrittenKind::Damage)
    } else if is_among(cell, &["heal", "healing", "治疗", "治療"]) {
        Ok(WrittenKind::Heal)
    } else if is_word(cell) {
        Ok(WrittenKind::Word)
    } else {
        Err(text!("is not a kind; write damage, heal, or a word such as miss"))
    }
}
