//! Checks of single values, from a file or from a caller. A failure begins with the value's name.

use std::ops::RangeInclusive;

use glam::DVec3;

use super::{BodyShape, Bounds};

pub const MAX_HULL_CORNERS: usize = 1 << 20;

/// Any place, length or angle. Squares and sums of these are far from overflowing.
pub const ANY: RangeInclusive<f64> = -1e12..=1e12;
pub const NOT_NEGATIVE: RangeInclusive<f64> = 0.0..=1e12;
pub const POSITIVE: RangeInclusive<f64> = 1e-9..=1e12;
pub const SHARE: RangeInclusive<f64> = 0.0..=1.0;

pub type Checked = Result<(), String>;

/// NaN is in no range.
pub fn within(name: &str, value: f64, range: RangeInclusive<f64>) -> Checked {
    let short = |number: f64| match number.abs() {
        0.0 | 1e-4..1e7 => number.to_string(),
        _ => format!("{number:e}"),
    };
    if range.contains(&value) {
        return Ok(());
    }
    let [value, low, high] = [value, *range.start(), *range.end()].map(short);
    Err(format!("{name} is {value}, and must be from {low} to {high}"))
}

pub fn count_within(name: &str, count: usize, range: RangeInclusive<usize>) -> Checked {
    within(name, count as f64, *range.start() as f64..=*range.end() as f64)
}

pub fn point(name: &str, point: DVec3) -> Checked {
    point.to_array().into_iter().try_for_each(|part| within(name, part, ANY))
}

pub fn bounds(Bounds { min, max }: Bounds) -> Checked {
    point("bounds", min)?;
    point("bounds", max)?;
    if min.cmpgt(max).any() {
        return Err("bounds has a negative size".into());
    }
    Ok(())
}

pub fn body(body: &BodyShape) -> Checked {
    within("radius", body.radius, POSITIVE)?;
    // A model that is wholly under its own origin has a negative height.
    within("height", body.height, if body.hull.is_empty() { POSITIVE } else { ANY })?;
    bounds(body.bounds)?;
    count_within("hull's length", body.hull.len(), 0..=MAX_HULL_CORNERS)?;
    body.hull.iter().try_for_each(|&corner| point("hull", corner))
}

/// Checks a list's items, and names the one that fails.
pub fn each<'a, T>(name: &str, items: &'a [T], mut check: impl FnMut(&'a T) -> Checked) -> Checked {
    let mut numbered = items.iter().enumerate();
    numbered
        .try_for_each(|(index, item)| check(item).map_err(|why| format!("{name}[{index}].{why}")))
}
