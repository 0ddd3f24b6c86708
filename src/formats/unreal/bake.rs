//! Curves as CSV. Unreal makes every imported key linear, so bends are cut into short straight pieces.

use std::fmt::Write;

use super::CurveAsset;
use crate::base::language::text;
use crate::base::problem::{Problem, Result};

pub const DEFAULT_TOLERANCE: f64 = 0.001;
/// A step becomes a ramp this short. Nothing shorter is cut in two.
const SHORTEST: f64 = 1e-5;
const PROBES: u32 = 16;
const MAX_ROWS: usize = 100_000;

impl CurveAsset {
    /// Covers the keys and the times 0 to 1, and is within `tolerance` of the curve outside its steps.
    pub fn bake(&self, tolerance: f64) -> Result<String> {
        let keys = self.channels.iter().flat_map(|channel| &channel.keys);
        let mut ahead: Vec<_> = keys.map(|key| key.time).chain([0.0, 1.0]).collect();
        ahead.sort_by(|a, b| b.total_cmp(a));
        ahead.dedup();

        let mut times: Vec<_> = ahead.pop().into_iter().collect();
        while let (Some(&from), Some(&to)) = (times.last(), ahead.last()) {
            let middle = from.midpoint(to);
            // The error between probes is a little more than at them.
            if to - from > SHORTEST
                && middle > from
                && middle < to
                && self.straying(from, to) > 0.9 * tolerance
            {
                ahead.push(middle);
            } else {
                times.extend(ahead.pop());
            }
            if times.len() > MAX_ROWS {
                return Err(Problem::new(text!(
                    "needs more than {limit} rows to stay within {tolerance}; allow a larger error",
                    limit = MAX_ROWS,
                    tolerance
                )));
            }
        }
        Ok(self.rows(&times, tolerance))
    }

    /// How far any channel gets from the straight line between two times.
    fn straying(&self, from: f64, to: f64) -> f64 {
        let probes = (1..PROBES).map(|probe| f64::from(probe) / f64::from(PROBES));
        let errors = self.channels.iter().flat_map(|channel| {
            let (start, end) = (channel.value_at(from), channel.value_at(to));
            probes.clone().map(move |share| {
                (channel.value_at(from + (to - from) * share) - start - (end - start) * share).abs()
            })
        });
        errors.fold(0.0, f64::max)
    }

    fn rows(&self, times: &[f64], tolerance: f64) -> String {
        // Rounding gets a twentieth of the error that is allowed.
        let scale = 10f64.powf((10.0 / tolerance).log10().ceil().max(6.0));
        let mut text = String::new();
        for &time in times {
            let values: Vec<_> = self
                .channels
                .iter()
                .map(|channel| ((channel.value_at(time) * scale).round() / scale + 0.0).to_string())
                .collect();
            _ = writeln!(text, "{},{}", (time * 1e12).round() / 1e12, values.join(","));
        }
        text
    }
}
