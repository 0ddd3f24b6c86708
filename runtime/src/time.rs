//! Time on the timeline.

use std::ops::{Add, Sub};

/// Whole microseconds, so that reaching a time by any route gives the same number.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Ticks(pub i64);

impl Ticks {
    pub const PER_SECOND: f64 = 1e6;
    /// The furthest time from zero. It leaves room for Unix time stamps.
    pub const LIMIT_SECS: f64 = 1e11;

    pub fn from_secs(secs: f64) -> Self {
        Self((secs.clamp(-Self::LIMIT_SECS, Self::LIMIT_SECS) * Self::PER_SECOND).round() as i64)
    }

    pub fn secs(self) -> f64 {
        self.0 as f64 / Self::PER_SECOND
    }
}

/// As seconds.
impl serde::Serialize for Ticks {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_f64(self.secs())
    }
}

impl Add for Ticks {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

impl Sub for Ticks {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 - other.0)
    }
}
