//! Rounding, which keeps saved and printed numbers short.

/// Adding zero turns -0 into 0.
pub fn to_decimals(number: f64, decimals: i32) -> f64 {
    let scale = 10_f64.powi(decimals);
    (number * scale).round() / scale + 0.0
}
