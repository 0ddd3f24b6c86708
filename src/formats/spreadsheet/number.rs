//! Numbers as spreadsheets write them, where a comma or a point may be the decimal mark.

use super::Separator;
use crate::base::choice::choice;

choice! {
    pub enum DecimalMark {
        Point = "point", "Decimal point";
        Comma = "comma", "Decimal comma";
    }
}

impl DecimalMark {
    pub const BOTH: [Self; 2] = [Self::Point, Self::Comma];
}

/// What one cell reveals about its file's decimal mark.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum MarkClue {
    /// The cell reads the same with either mark, like `12`.
    Neutral,
    /// The cell reads with this mark only, like `12,5`.
    DecimalIs(DecimalMark),
    /// This mark is either the decimal mark or separates thousands, as in `4,970`.
    Doubtful(DecimalMark),
}

/// Reads a cell on its own. Only the file's separator settles a doubt: where commas separate the
/// cells, a comma in a number separates thousands.
pub fn parse_number(cell: &str, separator: Separator) -> Option<f64> {
    let (number, clue) = parse_number_with_clue(cell)?;
    let has_thousands =
        clue == MarkClue::Doubtful(DecimalMark::Comma) && separator == Separator::Comma;
    Some(if has_thousands { undo_decimal(number) } else { number })
}

/// Reads a doubtful mark as the decimal mark. [`undo_decimal`] gives the other reading.
pub fn parse_number_with_clue(cell: &str) -> Option<(f64, MarkClue)> {
    // Nearly every cell is plain, and this path allocates nothing.
    if let Ok(number) = cell.parse::<f64>() {
        let clue = match cell.split_once('.') {
            None => MarkClue::Neutral,
            Some((whole, fraction)) if could_be_thousands(whole, fraction) => {
                MarkClue::Doubtful(DecimalMark::Point)
            }
            Some(_) => MarkClue::DecimalIs(DecimalMark::Point),
        };
        return number.is_finite().then_some((number, clue));
    }
    let cell = cell.replace('−', "-");
    match DecimalMark::BOTH.map(|mark| parse_with_mark(&cell, mark)) {
        [Some(with_point), Some(with_comma)] if with_point == with_comma => {
            Some((with_point, MarkClue::Neutral))
        }
        [Some(_), Some(number)] => Some((number, MarkClue::Doubtful(DecimalMark::Comma))),
        [Some(number), None] => Some((number, MarkClue::DecimalIs(DecimalMark::Point))),
        [None, Some(number)] => Some((number, MarkClue::DecimalIs(DecimalMark::Comma))),
        [None, None] => None,
    }
}

/// Turns 4.97 into 4970, for a doubtful mark that proved to separate thousands.
pub fn undo_decimal(number: f64) -> f64 {
    (number * 1000.0).round()
}

/// Fails unless every other mark, space or apostrophe stands between thousands.
fn parse_with_mark(cell: &str, mark: DecimalMark) -> Option<f64> {
    let (decimal_mark, other_mark) = match mark {
        DecimalMark::Point => ('.', ','),
        DecimalMark::Comma => (',', '.'),
    };
    let grouping = [other_mark, ' ', '\'', '’', '\u{a0}', '\u{202f}'];
    let (whole, fraction) = cell.split_once(decimal_mark).unwrap_or((cell, ""));
    let mut groups = whole.split(grouping);
    let leading = groups.next()?;
    if !groups.all(|group| could_be_thousands(leading, group)) {
        return None;
    }
    format!("{}.{fraction}", whole.replace(grouping, ""))
        .parse()
        .ok()
        .filter(|it: &f64| it.is_finite())
}

/// Whether a number could start with `leading` and have `group` after a thousands separator.
fn could_be_thousands(leading: &str, group: &str) -> bool {
    let leading = leading.trim_start_matches(['-', '+']);
    let is_digits = |text: &str| text.bytes().all(|byte| byte.is_ascii_digit());
    (1..=3).contains(&leading.len())
        && !leading.starts_with('0')
        && group.len() == 3
        && is_digits(leading)
        && is_digits(group)
}
