//! Colours and curves, as the data has them.

use std::fmt;
use std::ops::{Add, Mul, Sub};

use glam::Vec3;
use serde::{Deserialize, Serialize};

/// A popup follows its curves in this many straight pieces.
pub const CURVE_SEGMENTS: usize = 64;

/// An sRGB colour, which is written as `#ffd84a`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Rgb(pub [u8; 3]);

impl Rgb {
    pub fn linear(self) -> Vec3 {
        let decoded = |level: u8| match f64::from(level) / 255.0 {
            dark if dark <= 0.04045 => dark / 12.92,
            encoded => ((encoded + 0.055) / 1.055).powf(2.4),
        };
        Vec3::from_array(self.0.map(|level| decoded(level) as f32))
    }
}

impl fmt::Display for Rgb {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [red, green, blue] = self.0;
        write!(f, "#{red:02x}{green:02x}{blue:02x}")
    }
}

impl From<Rgb> for String {
    fn from(color: Rgb) -> Self {
        color.to_string()
    }
}

impl TryFrom<String> for Rgb {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        let digits = text.strip_prefix('#').filter(|it| it.len() == 6 && !it.starts_with('+'));
        let number = digits.and_then(|it| u32::from_str_radix(it, 16).ok());
        let [_, channels @ ..] = number.ok_or("a colour must be like #ffd84a")?.to_be_bytes();
        Ok(Self(channels))
    }
}

/// A curve's values at even steps through a popup's life. One that is level is written as one value.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(into = "Vec<f32>", try_from = "Vec<f32>")]
pub struct CurveSamples(pub [f32; CURVE_SEGMENTS + 1]);

impl CurveSamples {
    pub const fn level(value: f32) -> Self {
        Self([value; _])
    }

    pub fn of(value_at: impl Fn(f64) -> f64) -> Self {
        Self(std::array::from_fn(|step| value_at(step as f64 / CURVE_SEGMENTS as f64) as f32))
    }
}

impl From<CurveSamples> for Vec<f32> {
    fn from(CurveSamples(values): CurveSamples) -> Self {
        if values.iter().all(|&it| it == values[0]) { vec![values[0]] } else { values.into() }
    }
}

impl TryFrom<Vec<f32>> for CurveSamples {
    type Error = String;

    fn try_from(values: Vec<f32>) -> Result<Self, String> {
        match values[..] {
            [level] => Ok([level; _]),
            _ => values
                .try_into()
                .map_err(|_| format!("a curve must have 1 or {} values", CURVE_SEGMENTS + 1)),
        }
        .map(Self)
    }
}

/// What lies between some samples, at a share of the way from the first to the last.
#[inline]
pub(super) fn between<T>(samples: &[T; CURVE_SEGMENTS + 1], share: f32) -> T
where
    T: Copy + Add<Output = T> + Sub<Output = T> + Mul<f32, Output = T>,
{
    let along = share.max(0.0) * CURVE_SEGMENTS as f32;
    let index = (along as usize).min(CURVE_SEGMENTS - 1);
    samples[index] + (samples[index + 1] - samples[index]) * (along - index as f32)
}
