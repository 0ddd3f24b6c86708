//! Unreal's rich curve.

use glam::DVec2;

use crate::base::choice::choice;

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
    /// Of the segment that starts here.
    pub interpolation: Interpolation,
    /// Whether an edit works the tangents out again. Evaluation always uses the stored ones.
    pub auto: bool,
    /// Arriving and leaving, in value per unit of time.
    pub tangents: [f64; 2],
    /// Each handle's length in the time-value plane. Without one it spans a third of its segment.
    pub weights: [Option<f64>; 2],
}

impl Key {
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

    /// The end of the arriving (0) or leaving (1) handle, beside a segment this long.
    pub fn handle(&self, side: usize, duration: f64) -> DVec2 {
        let along = DVec2::new(1.0, self.tangents[side]);
        let reach =
            self.weights[side].map_or(along * duration / 3.0, |weight| along.normalize() * weight);
        if side == 0 { self.point() - reach } else { self.point() + reach }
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

    pub fn through(points: &[(f64, f64)]) -> Self {
        Self::new(points.iter().map(|&(time, value)| Key::linear(time, value)).collect())
    }

    pub fn value_at(&self, time: f64) -> f64 {
        let ([first, second, ..], [.., last_but_one, last]) = (&self.keys[..], &self.keys[..])
        else {
            return self.keys.first().map_or(self.default_value, |only| only.value);
        };
        let (mode, end, inner) = match time {
            _ if time < first.time => (self.before, first, second),
            _ if time > last.time => (self.after, last, last_but_one),
            _ => return self.within_keys(time),
        };
        let duration = last.time - first.time;
        // Unreal counts a whole number of cycles toward the keys, so a cycle's end is not the next one's start.
        let cycles = ((time - end.time).abs() / duration).ceil().copysign(time - end.time);
        let wrapped = (time - cycles * duration).clamp(first.time, last.time);
        match mode {
            Extrapolation::Linear if inner.time != end.time => {
                end.value + (time - end.time) * (inner.value - end.value) / (inner.time - end.time)
            }
            Extrapolation::Constant | Extrapolation::Linear => end.value,
            _ if duration == 0.0 => end.value,
            Extrapolation::CycleWithOffset => {
                self.within_keys(wrapped) + cycles * (last.value - first.value)
            }
            Extrapolation::Oscillate if cycles % 2.0 != 0.0 => {
                self.within_keys(first.time + last.time - wrapped)
            }
            Extrapolation::Cycle | Extrapolation::Oscillate => self.within_keys(wrapped),
        }
    }

    fn within_keys(&self, time: f64) -> f64 {
        let next = self.keys.partition_point(|key| key.time <= time).max(1);
        let from = &self.keys[next - 1];
        self.keys.get(next).map_or(from.value, |to| between(from, to, time))
    }

    /// What Unreal's editor does after each edit.
    pub fn update_auto_tangents(&mut self) {
        for index in 0..self.keys.len() {
            let neighbours =
                index.checked_sub(1).map(|before| self.keys[before]).zip(self.keys.get(index + 1));
            let slope = neighbours.map_or(0.0, |(before, after)| {
                (after.value - before.value) / (after.time - before.time).max(1e-9)
            });
            if self.keys[index].auto {
                self.keys[index].tangents = [slope; 2];
            }
        }
    }
}

fn between(from: &Key, to: &Key, time: f64) -> f64 {
    let duration = to.time - from.time;
    let share = (time - from.time) / duration;
    match from.interpolation {
        Interpolation::Constant => from.value,
        Interpolation::Linear => from.value + (to.value - from.value) * share,
        Interpolation::Cubic => {
            let controls =
                [from.point(), from.handle(1, duration), to.handle(0, duration), to.point()];
            let weighted = from.weights[1].or(to.weights[0]).is_some();
            bezier(
                controls,
                if weighted && share > 0.0 { parameter_at(controls, time) } else { share },
            )
            .y
        }
    }
}

fn bezier([a, b, c, d]: [DVec2; 4], t: f64) -> DVec2 {
    let s = 1.0 - t;
    a * (s * s * s) + b * (3.0 * s * s * t) + c * (3.0 * s * t * t) + d * (t * t * t)
}

/// By bisection, which finds an answer even where long handles fold the curve back on itself.
fn parameter_at(controls: [DVec2; 4], time: f64) -> f64 {
    let (mut low, mut high) = (0.0_f64, 1.0);
    for _ in 0..f64::MANTISSA_DIGITS {
        let middle = low.midpoint(high);
        if bezier(controls, middle).x <= time { low = middle } else { high = middle }
    }
    low
}
