//! Unreal's rich curve (`FRichCurve`), evaluated as the engine evaluates it.

mod asset;
mod bake;
mod csv;
mod folder;
mod json;
mod table;

pub use asset::CurveAsset;
pub use bake::DEFAULT_TOLERANCE;
pub use folder::CurveFolder;
use glam::DVec2;

use crate::base::choice::choice;

const CHANNEL_NAMES: [&str; 4] = ["X", "Y", "Z", "W"];
/// Keeps an automatic tangent finite between keys that share a time.
const MIN_TANGENT_SPAN: f64 = 1e-9;

choice! {
    /// How a curve goes from one key to the next.
    pub enum Interpolation {
        Linear = "linear", "Linear";
        Constant = "constant", "Constant";
        Cubic = "cubic", "Cubic";
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Key {
    pub time: f64,
    pub value: f64,
    /// The shape of the segment that starts at this key.
    pub interpolation: Interpolation,
    /// Whether an edit works the tangents out again. Evaluation always uses the stored ones.
    pub auto: bool,
    /// The slopes on the [`Self::ARRIVE`] and [`Self::LEAVE`] sides, in value per unit of time.
    pub tangents: [f64; 2],
    /// Each handle's length in the time-value plane. Without one it spans a third of its segment.
    pub weights: [Option<f64>; 2],
}

impl Key {
    /// The side of a key that faces earlier times, as an index into its tangents and weights.
    pub const ARRIVE: usize = 0;
    /// The side that faces later times.
    pub const LEAVE: usize = 1;

    pub const fn linear(time: f64, value: f64) -> Self {
        Self {
            time,
            value,
            interpolation: Interpolation::Linear,
            auto: true,
            tangents: [0.0; 2],
            weights: [None; 2],
        }
    }

    pub fn point(&self) -> DVec2 {
        DVec2::new(self.time, self.value)
    }

    /// The Bézier control point on one side of the key, where the segment is this long.
    pub fn handle(&self, side: usize, segment_duration: f64) -> DVec2 {
        let direction = DVec2::new(1.0, self.tangents[side]);
        let offset = match self.weights[side] {
            Some(length) => direction.normalize() * length,
            None => direction * segment_duration / 3.0,
        };
        if side == Self::ARRIVE { self.point() - offset } else { self.point() + offset }
    }
}

/// What a curve does beyond its keys.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Extrapolation {
    #[default]
    Constant,
    /// Along the line through the two outermost keys, whatever their tangents.
    Linear,
    Cycle,
    /// Each cycle starts where the last one ended.
    CycleWithOffset,
    Oscillate,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Curve {
    /// In time order.
    pub keys: Vec<Key>,
    /// The value when there are no keys.
    pub default_value: f64,
    pub before: Extrapolation,
    pub after: Extrapolation,
}

impl Curve {
    pub fn new(keys: Vec<Key>) -> Self {
        Self { keys, ..Self::default() }
    }

    /// Straight lines through these times and values.
    pub fn through(points: &[(f64, f64)]) -> Self {
        Self::new(points.iter().map(|&(time, value)| Key::linear(time, value)).collect())
    }

    pub fn value_at(&self, time: f64) -> f64 {
        match self.keys.as_slice() {
            [] => self.default_value,
            [only] => only.value,
            [first, second, ..] if time < first.time => {
                self.extrapolate(time, self.before, first, second)
            }
            [.., last_but_one, last] if time > last.time => {
                self.extrapolate(time, self.after, last, last_but_one)
            }
            _ => self.interpolate(time),
        }
    }

    /// `time` lies beyond the key `end`, whose neighbour is `inner`.
    fn extrapolate(&self, time: f64, mode: Extrapolation, end: &Key, inner: &Key) -> f64 {
        let first = &self.keys[0];
        let last = &self.keys[self.keys.len() - 1];
        let duration = last.time - first.time;
        let overshoot = time - end.time;
        // As in Unreal, a time exactly between two cycles belongs to the one nearer the keys.
        let cycles = (overshoot.abs() / duration).ceil().copysign(overshoot);
        let wrapped = (time - cycles * duration).clamp(first.time, last.time);
        match mode {
            Extrapolation::Linear if inner.time != end.time => {
                end.value + overshoot * (inner.value - end.value) / (inner.time - end.time)
            }
            Extrapolation::Constant | Extrapolation::Linear => end.value,
            _ if duration == 0.0 => end.value,
            Extrapolation::CycleWithOffset => {
                self.interpolate(wrapped) + cycles * (last.value - first.value)
            }
            Extrapolation::Oscillate if cycles % 2.0 != 0.0 => {
                self.interpolate(first.time + last.time - wrapped)
            }
            Extrapolation::Cycle | Extrapolation::Oscillate => self.interpolate(wrapped),
        }
    }

    fn interpolate(&self, time: f64) -> f64 {
        let next = self.keys.partition_point(|key| key.time <= time).max(1);
        let from = &self.keys[next - 1];
        self.keys.get(next).map_or(from.value, |to| segment_value(from, to, time))
    }

    /// Does what Unreal's editor does after each edit: an automatic tangent is parallel to the line
    /// through its key's neighbours, and flat at the curve's ends.
    pub fn update_auto_tangents(&mut self) {
        for index in 0..self.keys.len() {
            if !self.keys[index].auto {
                continue;
            }
            let slope = match (self.keys[..index].last(), self.keys.get(index + 1)) {
                (Some(before), Some(after)) => {
                    (after.value - before.value) / (after.time - before.time).max(MIN_TANGENT_SPAN)
                }
                _ => 0.0,
            };
            self.keys[index].tangents = [slope; 2];
        }
    }
}

fn segment_value(from: &Key, to: &Key, time: f64) -> f64 {
    let duration = to.time - from.time;
    let fraction = (time - from.time) / duration;
    match from.interpolation {
        Interpolation::Constant => from.value,
        Interpolation::Linear => from.value + (to.value - from.value) * fraction,
        Interpolation::Cubic => {
            let controls = [
                from.point(),
                from.handle(Key::LEAVE, duration),
                to.handle(Key::ARRIVE, duration),
                to.point(),
            ];
            // Without weights the control points are evenly spaced in time, so the curve's
            // parameter is the fraction itself.
            let is_weighted = from.weights[Key::LEAVE].or(to.weights[Key::ARRIVE]).is_some();
            let t =
                if is_weighted && fraction > 0.0 { parameter_at(controls, time) } else { fraction };
            bezier(controls, t).y
        }
    }
}

fn bezier([p0, p1, p2, p3]: [DVec2; 4], t: f64) -> DVec2 {
    let s = 1.0 - t;
    p0 * (s * s * s) + p1 * (3.0 * s * s * t) + p2 * (3.0 * s * t * t) + p3 * (t * t * t)
}

/// The parameter at which the Bézier curve reaches `time`. Bisection finds one even where long
/// handles fold the curve back on itself.
fn parameter_at(controls: [DVec2; 4], time: f64) -> f64 {
    let (mut low, mut high) = (0.0_f64, 1.0);
    for _ in 0..f64::MANTISSA_DIGITS {
        let middle = low.midpoint(high);
        if bezier(controls, middle).x <= time { low = middle } else { high = middle }
    }
    low
}
