//! How the bodies and the HUD show the passing of time.

use crate::base::time::Ticks;

/// How long a like's band of light and line of text last.
pub const LIKE_SECS: f64 = 1.4;

/// `secs` as a share of a duration that the scene sets, and that may therefore be 0.
pub fn share_of_duration(secs: f64, duration_secs: f64) -> f64 {
    const MIN_DURATION_SECS: f64 = 1e-3;
    secs / duration_secs.max(MIN_DURATION_SECS)
}

/// Rounds up, so that a countdown shows 0 only once it has run out.
pub fn whole_secs(time_left: Ticks) -> i64 {
    time_left.secs().ceil().max(0.0) as i64
}

pub fn minutes_and_secs(time_left: Ticks) -> String {
    let secs = whole_secs(time_left);
    format!("{}:{:02}", secs / 60, secs % 60)
}
