//! What a log's times count, where they are plain numbers.

use std::ops::Range;

use super::TimeUnit;
use crate::base::language::text;
use crate::base::problem::{Problem, Result};
use crate::base::time::Ticks;

/// Both start in 2001.
const UNIX_SECS: Range<f64> = 1e9..1e10;
const UNIX_MILLIS: Range<f64> = 1e12..1e13;
/// A spreadsheet counts days, and these are the years from 2000 to 2099.
const DATE_SERIALS: Range<f64> = 36_526.0..73_051.0;
/// In days this is under two minutes, and in seconds it is too fast for a fight.
const LONGEST_SERIAL_STEP: f64 = 0.001;
/// Fewer whole times than this may well have been typed by hand.
const FEWEST_TO_DOUBT: usize = 20;
const SHORTEST_DOUBTFUL_STEP: f64 = 5.0;

#[derive(Clone, Copy, PartialEq)]
pub enum PlainTimes {
    In(TimeUnit),
    DateSerials,
    /// They could be seconds or milliseconds.
    Doubtful,
}

impl PlainTimes {
    /// `times` are in order.
    pub fn of(header: &str, times: impl ExactSizeIterator<Item = f64> + Clone) -> Self {
        let first = times.clone().next().unwrap_or_default();
        let pairs = times.clone().zip(times.clone().skip(1));
        let steps = pairs.map(|(before, after)| after - before).filter(|&step| step > 0.0);
        let share_from = |least: f64| {
            steps.clone().filter(|&step| step >= least).count() as f64
                / steps.clone().count() as f64
        };
        if let Some(unit) = TimeUnit::named_in(header) {
            Self::In(unit)
        } else if UNIX_MILLIS.contains(&first) {
            Self::In(TimeUnit::Milliseconds)
        } else if DATE_SERIALS.contains(&first) && share_from(LONGEST_SERIAL_STEP) <= 0.5 {
            Self::DateSerials
        } else if !UNIX_SECS.contains(&first)
            && times.len() >= FEWEST_TO_DOUBT
            && times.clone().all(|time| time.fract() == 0.0)
            && share_from(SHORTEST_DOUBTFUL_STEP) >= 0.5
        {
            Self::Doubtful
        } else {
            Self::In(TimeUnit::Seconds)
        }
    }

    /// Dates count from the `first` time, and other numbers stay where they are.
    pub fn in_secs(self, time: f64, first: f64) -> f64 {
        const MILLIS_PER_DAY: f64 = 86_400_000.0;
        match self {
            Self::In(unit) => time / unit.per_second(),
            // A spreadsheet keeps no more than milliseconds.
            Self::DateSerials => ((time - first) * MILLIS_PER_DAY).round() / 1e3,
            Self::Doubtful => time,
        }
    }

    /// Refuses times that would be misread.
    pub fn check(self, first: f64, last: f64) -> Result<()> {
        let largest = self.in_secs(first, first).abs().max(self.in_secs(last, first).abs());
        let message = if self == Self::Doubtful {
            text!(
                "the times could be seconds, and the fight {secs} s long, or milliseconds, and the fight {short} s long; set hits.time_unit to s or ms",
                secs = last - first,
                short = (last - first) / 1e3
            )
        } else if largest > Ticks::LIMIT_SECS {
            text!(
                "the times are too large for seconds; if they are milliseconds, set hits.time_unit to ms"
            )
        } else {
            return Ok(());
        };
        Err(Problem::new(message).in_field("hits.time_unit"))
    }
}
