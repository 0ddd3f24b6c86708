//! Writes a curve as CSV. Unreal makes every imported key linear, so each bend is cut in half again
//! and again until its pieces are straight enough.

use super::CurveAsset;
use crate::base::language::text;
use crate::base::problem::{Problem, Result};

/// How far a baked curve's value may be from the true one, unless the user says otherwise.
pub const DEFAULT_TOLERANCE: f64 = 0.001;
/// Nothing shorter is cut in half, so a step becomes a ramp of about this length.
const SHORTEST_PIECE: f64 = 1e-5;
/// A piece's error is measured between this many equal parts of it.
const PROBES: u32 = 16;
/// The share of the tolerance that a probe may show. The rest covers the error between probes.
const PROBED_SHARE: f64 = 0.9;
const MIN_DECIMALS: f64 = 6.0;
const MAX_ROWS: usize = 100_000;

impl CurveAsset {
    /// Covers the keys and the times 0 to 1. Outside the curve's steps, the result is within
    /// `tolerance` of it.
    pub fn bake(&self, tolerance: f64) -> Result<String> {
        // With this many decimals, rounding costs at most a twentieth of the tolerance.
        let decimals = (10.0 / tolerance).log10().ceil().max(MIN_DECIMALS);
        let scale = 10f64.powf(decimals);
        let mut text = String::new();
        for time in self.baked_times(tolerance)? {
            // Twelve decimals hide the noise that halving leaves in a time.
            text += &((time * 1e12).round() / 1e12).to_string();
            for channel in &self.channels {
                // Adding 0 turns -0 into 0.
                let value = (channel.value_at(time) * scale).round() / scale + 0.0;
                text += &format!(",{value}");
            }
            text.push('\n');
        }
        Ok(text)
    }

    fn baked_times(&self, tolerance: f64) -> Result<Vec<f64>> {
        // A stack of the times still to reach, with the earliest on top.
        let keys = self.channels.iter().flat_map(|channel| &channel.keys);
        let mut pending: Vec<_> = keys.map(|key| key.time).chain([0.0, 1.0]).collect();
        pending.sort_by(|a, b| b.total_cmp(a));
        pending.dedup();

        let mut times = Vec::from_iter(pending.pop());
        while let (Some(&from), Some(&to)) = (times.last(), pending.last()) {
            let middle = from.midpoint(to);
            let can_halve = to - from > SHORTEST_PIECE && from < middle && middle < to;
            if can_halve && self.error_of_line(from, to) > PROBED_SHARE * tolerance {
                pending.push(middle);
            } else {
                times.extend(pending.pop());
            }
            if times.len() > MAX_ROWS {
                return Err(Problem::new(text!(
                    "needs more than {limit} rows to stay within {tolerance}; allow a larger error",
                    limit = MAX_ROWS,
                    tolerance
                )));
            }
        }
        Ok(times)
    }

    /// How far any channel gets from the straight line between two times.
    fn error_of_line(&self, from: f64, to: f64) -> f64 {
        let mut worst = 0.0_f64;
        for channel in &self.channels {
            let (start, end) = (channel.value_at(from), channel.value_at(to));
            for probe in 1..PROBES {
                let fraction = f64::from(probe) / f64::from(PROBES);
                let value = channel.value_at(from + (to - from) * fraction);
                worst = worst.max((value - start - (end - start) * fraction).abs());
            }
        }
        worst
    }
}
