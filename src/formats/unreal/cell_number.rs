//! The number in a table's cell, however it is spelt.

use serde_json::Value;

use super::struct_text::bare_value;

/// Past this, a float no longer tells neighbouring whole numbers apart.
const LARGEST_EXACT_FLOAT: f64 = (1_u64 << f64::MANTISSA_DIGITS) as f64;

/// JSON may hold a number as a string, to keep its spelling.
pub fn number_in(cell: &Value) -> Option<f64> {
    cell.as_f64().or_else(|| bare_value(cell.as_str()?.trim()).as_f64())
}

/// Spreadsheets and scripts often write an id as `1.0`.
pub fn whole_number_in(cell: &Value) -> Option<i64> {
    cell.as_i64().or_else(|| cell.as_str()?.trim().parse().ok()).or_else(|| {
        let number = number_in(cell)?;
        (number.fract() == 0.0 && number.abs() < LARGEST_EXACT_FLOAT).then_some(number as i64)
    })
}
