//! The time formats that a stamp's own digits and signs allow.

use super::times::Stamp;

/// What the numbers before the hours may be.
const DATE_ORDERS: [&[&str]; 9] = [
    &[],
    &["%m", "%d"],
    &["%d", "%m"],
    &["%Y", "%m", "%d"],
    &["%m", "%d", "%Y"],
    &["%d", "%m", "%Y"],
    &["%y", "%m", "%d"],
    &["%m", "%d", "%y"],
    &["%d", "%m", "%y"],
];
const LONGEST_STAMP_BYTES: usize = 40;

/// Each of them reads `cell`. A cell with words in it has none.
pub fn formats_of(cell: &str) -> Vec<String> {
    let half_of_day = ["AM", "PM", "am", "pm"].iter().find_map(|half| cell.strip_suffix(half));
    let digits = half_of_day.unwrap_or(cell);
    let is_in_stamp = |byte: u8| byte.is_ascii_digit() || b" :./-_,[]T".contains(&byte);
    if cell.len() > LONGEST_STAMP_BYTES || !digits.bytes().all(is_in_stamp) {
        return Vec::new();
    }
    let runs: Vec<_> =
        digits.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit()).collect();
    let hours = if half_of_day.is_some() { "%I" } else { "%H" };
    let clocks: [&[&str]; 2] = [&[hours, "%M", "%S", "%f"], &[hours, "%M", "%S"]];
    let format_of = |fields: Vec<&str>| {
        let mut fields = fields.into_iter();
        let mut format = String::new();
        for run in &runs {
            let part =
                if run[0].is_ascii_digit() { fields.next()? } else { str::from_utf8(run).ok()? };
            if part == "%Y" && run.len() != 4 {
                return None;
            }
            format.push_str(part);
        }
        format.extend(half_of_day.map(|_| "%p"));
        // This form also reads a stamp whose fraction is left out.
        fields.next().is_none().then(|| format.replace(".%f", "%.f"))
    };
    let orders = clocks.iter().flat_map(|&clock| DATE_ORDERS.map(|date| [date, clock].concat()));
    orders.filter_map(format_of).filter(|format| Stamp::parse_as(format, cell).is_ok()).collect()
}
